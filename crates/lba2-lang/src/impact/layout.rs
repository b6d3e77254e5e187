//! The standard layout of an impact text.

use super::scanner::{END_OF_TEXT, Gap};
use super::syntax::{Call, Kind, Operand, Part, Statement};

pub(super) fn lay_out(text: &str, statements: &[Statement<'_>]) -> String {
    let mut out = String::new();
    for impact in statements.chunk_by(|_, next| next.header().is_none()) {
        let keyword_length = |statement: &Statement| match &statement.kind {
            Kind::Command(call) => call.spec.keyword.len(),
            _ => 0,
        };
        let width = impact.iter().map(keyword_length).max().unwrap_or(0);
        for Statement { kind, span, gap } in impact {
            out += match (gap, kind) {
                _ if out.is_empty() => "",
                (Gap::Space, Kind::Comment | Kind::End) => "  ",
                (Gap::BlankLine, _) => "\n\n",
                _ => "\n",
            };
            match kind {
                Kind::Command(call) => lay_out_call(call, width, &mut out),
                _ => out += &text[span.clone()],
            }
        }
    }
    if !out.is_empty() {
        out.push('\n');
    }
    // Whatever follows the end-of-file mark is a comment of sorts.
    let unread = text.find(END_OF_TEXT).map_or("", |at| &text[at..]);
    if unread.contains(|c| c > ' ') { out + unread } else { out }
}

fn lay_out_call(call: &Call<'_>, width: usize, out: &mut String) {
    let written = |operand: &Operand| format!(" {}={}", operand.field.name, operand.value.text);
    if call.operands().count() == call.parts.len() {
        *out += &format!("{:width$}", call.spec.keyword);
        out.extend(call.spec.operands.iter().filter_map(|field| call.operand(field)).map(written));
        return;
    }
    // Comments among the operands speak of their neighbours, so the order and the breaks stay.
    *out += call.spec.keyword;
    let mut indent = " ".repeat(width - call.spec.keyword.len());
    let next_line = format!("\n{:width$}", "");
    for part in &call.parts {
        match part {
            Part::Operand(operand) => *out += &(std::mem::take(&mut indent) + &written(operand)),
            Part::Comment(comment) => {
                let lead = if comment.starts_line() { &next_line } else { " " };
                *out += &format!("{lead} {}", comment.text);
                indent.clone_from(&next_line);
            }
        }
    }
}
