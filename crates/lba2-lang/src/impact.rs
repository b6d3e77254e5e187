//! One effect script: a command on each line, such as `flow_obj flow=sparks body=62 force=0`.
//!
//! The compiler also takes the positional form of 1997, and one impact from the listing of the
//! community's `impact_disasm.py`.

pub(crate) mod blob_form;

mod assemble;
mod layout;
mod parser;
mod scanner;
mod survey;
mod syntax;

use lba2_formats::impact::{Command, Ending, Impact};

use crate::diagnostic::Errors;
use crate::{Diagnostic, Names, Span, Spot, raw, value};
pub use survey::{complete, survey};
use syntax::{Kind, RAW, RAW_END, Statement};

/// The text of any bytes. It compiles back to them.
pub fn decompile(bytes: &[u8], names: &Names) -> String {
    let text = print(&Impact::read(bytes), names);
    if compile(&text, names).is_ok_and(|again| again == bytes) {
        return text;
    }
    print_raw_end(bytes, "Not a script.")
}

/// Whether the text of `bytes` needs no hexadecimal.
pub fn is_readable(bytes: &[u8]) -> bool {
    let Impact { commands, ending } = Impact::read(bytes);
    ending == Ending::default() && commands.iter().all(|command| command.spec().is_some())
}

/// The bytes of `text`, or all its errors.
pub fn compile(text: &str, names: &Names) -> Result<Vec<u8>, Vec<Diagnostic>> {
    let (statements, mut errors) = parser::parse(text);
    let first = statements.iter().find(|statement| !statement.is_remark());
    let header = first.and_then(Statement::header);
    let is_misplaced = |statement: &&Statement| match statement.kind {
        Kind::Header(_) => first.is_some_and(|first| first.span != statement.span),
        Kind::Table(_) => true,
        _ => false,
    };
    for other in statements.iter().filter(is_misplaced) {
        errors.add(other.span.clone(), "this file holds one impact", "give each its own file");
    }
    let mut value_errors = Errors::default();
    let bytes = assemble::assemble(&statements, header, names, &mut value_errors);
    errors.merge(value_errors);
    errors.finish(bytes)
}

/// `text` with one command on each line and every operand named.
///
/// Comments stay, and values stay as they are written. Only syntax errors are reported.
pub fn format(text: &str) -> Result<String, Vec<Diagnostic>> {
    let (statements, errors) = parser::parse(text);
    errors.finish(()).map(|()| layout::lay_out(text, &statements))
}

/// Where `text` gives the command or the operand that each spot names.
pub fn locate(text: &str, spots: &[Spot]) -> Vec<Option<Span>> {
    let (statements, _) = parser::parse(text);
    // A raw line may hold any number of commands, so they are counted in the bytes.
    let (mut bytes, mut statement_ends) = (Vec::new(), Vec::new());
    for statement in &statements {
        bytes.extend(assemble::outline(statement));
        statement_ends.push(bytes.len());
    }
    let size = |command: Command| 1 + command.spec().map_or(0, assemble::operand_size);
    let starts = Impact::commands_in(&bytes)
        .scan(0, |next, command| Some(std::mem::replace(next, *next + size(command))));
    let starts: Vec<_> = starts.collect();
    let find = |spot: &Spot| {
        let start = *starts.get(spot.index?)?;
        let statement = statements.get(statement_ends.partition_point(|&end| end <= start))?;
        let operand = match &statement.kind {
            Kind::Command(call) => call.operands().find(|each| Some(each.field.name) == spot.field),
            _ => None,
        };
        Some(operand.map_or(&statement.span, |operand| &operand.span).clone())
    };
    spots.iter().map(find).collect()
}

fn print(impact: &Impact, names: &Names) -> String {
    let keywords = impact.commands.iter().filter_map(Command::spec);
    let width = keywords.map(|spec| spec.keyword.len()).max().unwrap_or(0);
    let mut out = String::new();
    for command in &impact.commands {
        match command.spec() {
            Some(spec) => out += &format!("{:width$}", spec.keyword),
            None => out += &format!("{RAW} {:02x}  ; unknown opcode", command.opcode()),
        }
        for (field, value) in command.operands() {
            out += &format!(" {}={}", field.name, value::print(field, value, names));
        }
        out.push('\n');
    }
    match &impact.ending {
        Ending::Closed { spare } if !spare.is_empty() => {
            let bytes = Impact { commands: Vec::new(), ending: impact.ending.clone() }.to_bytes();
            out + &print_raw_end(&bytes, "The end opcode, then bytes that never run.")
        }
        Ending::Closed { .. } if out.is_empty() => "; This impact does nothing.\n".into(),
        Ending::Closed { .. } => out,
        Ending::Open { partial } => {
            out + &print_raw_end(partial, "No end opcode: the engine runs on into what follows.")
        }
    }
}

fn print_raw_end(bytes: &[u8], comment: &str) -> String {
    let rows: String = raw::rows(bytes).map(|row| format!("{RAW_END} {row}\n")).collect();
    if rows.is_empty() {
        format!("; {comment}\n{RAW_END}\n")
    } else {
        format!("; {comment}\n{rows}")
    }
}
