//! From the statements of one impact to its bytes.

use lba2_formats::impact::{Ending, Impact, Spec};

use super::syntax::{Call, Header, Kind, RAW_END, Statement};
use crate::diagnostic::Errors;
use crate::{Names, value};

const END_OPCODE: u8 = 0;

pub(super) fn assemble(
    statements: &[Statement<'_>],
    header: Option<&Header<'_>>,
    names: &Names,
    errors: &mut Errors,
) -> Vec<u8> {
    let listed_size = header.and_then(|header| header.listed_size);
    let mut bytes = Vec::new();
    let (mut has_raw_end, mut has_end_line) = (false, false);
    for Statement { kind, span, .. } in statements {
        if errors.is_full() {
            break;
        }
        if has_raw_end && matches!(kind, Kind::Command(_) | Kind::Raw(_)) {
            let message = format!("this comes after `{RAW_END}`, which ends the impact");
            errors.add(span.clone(), message, format!("move it up, or remove `{RAW_END}`"));
        }
        match kind {
            Kind::Command(call) => bytes.extend(encode(call, names, errors)),
            Kind::Raw(raw) | Kind::RawEnd(raw) => bytes.extend(raw),
            Kind::Unlisted(opcode) => {
                bytes.push(*opcode);
                // One byte more is the end opcode. What any more were cannot be known.
                if let Some(lost @ 2..) = listed_size.map(|size| size.saturating_sub(bytes.len())) {
                    let message = format!("the listing stops here and leaves out {lost} bytes");
                    let help = "decompile the blob itself, which loses nothing";
                    errors.add(span.clone(), message, help);
                }
            }
            _ => {}
        }
        has_raw_end |= matches!(kind, Kind::RawEnd(_));
        has_end_line |= matches!(kind, Kind::End);
    }
    let is_listed_open = !has_end_line && listed_size == Some(bytes.len());
    if !has_raw_end && !is_listed_open {
        bytes.push(END_OPCODE);
    }
    bytes
}

fn encode(call: &Call<'_>, names: &Names, errors: &mut Errors) -> Vec<u8> {
    let resolve = |field| {
        let word = call.operand(field).map(|operand| operand.value);
        word.and_then(|word| errors.keep(value::resolve(field, word.text, word.span(), names)))
    };
    // A missing or faulty operand has been reported; 0 stands in so that sizes stay right.
    let values: Vec<_> = call.spec.operands.iter().map(resolve).map(|v| v.unwrap_or(0)).collect();
    let command = call.spec.command(&values).expect("each value fits its operand");
    Impact { commands: vec![command], ending: Ending::Open { partial: Vec::new() } }.to_bytes()
}

/// The bytes of `statement` with every operand 0, which needs no names.
pub(super) fn outline(statement: &Statement<'_>) -> Vec<u8> {
    match &statement.kind {
        Kind::Command(call) => [vec![call.spec.opcode], vec![0; operand_size(call.spec)]].concat(),
        Kind::Raw(raw) | Kind::RawEnd(raw) => raw.clone(),
        Kind::Unlisted(opcode) => vec![*opcode],
        _ => Vec::new(),
    }
}

pub(super) fn operand_size(spec: &Spec) -> usize {
    spec.operands.iter().map(|field| field.width.size()).sum()
}
