//! A blob of impacts as text: each after a header, as in the listing of `impact_disasm.py`.

use lba2_formats::Namespace;

use super::assemble::assemble;
use super::parser;
use super::syntax::{Kind, Statement};
use crate::blob::{Item, Pieces, Slot, SlotTable, Source};
use crate::diagnostic::Errors;
use crate::{Diagnostic, Names, Severity};

pub(crate) fn print(pieces: &Pieces<'_>, names: &Names) -> String {
    let table = pieces.table.iter().map(|slots| {
        let slots: String = slots.iter().map(|slot| format!(" {slot}")).collect();
        format!("; {}\ntable{slots}\n", Slot::EXPLANATION)
    });
    let impacts = pieces.items.iter().map(|&(number, bytes)| {
        let name = names.name(Namespace::Impact, number as i64).map(|name| format!(" {name}"));
        format!("impact {number}{}:\n{}", name.unwrap_or_default(), super::decompile(bytes, names))
    });
    table.chain(impacts).collect::<Vec<_>>().join("\n")
}

pub(crate) fn read<'a>(text: &'a str, names: &Names) -> (Source<'a>, Errors) {
    let (statements, mut syntax_errors) = parser::parse(text);
    let mut errors = Errors::default();
    let mut source = Source { table: read_table(&statements, &mut errors), ..Source::default() };
    let first_header = statements.iter().position(|statement| statement.header().is_some());
    let (lead, impacts) = statements.split_at(first_header.unwrap_or(statements.len()));
    let stray = lead.iter().find(|statement| !statement.is_remark());
    if first_header.is_none() && (stray.is_some() || source.table.is_none()) {
        let bytes = assemble(lead, None, names, &mut errors);
        source.items.push(Item { number: 0, name: None, span: 0..0, bytes });
    } else if let Some(stray) = stray {
        let help = "put a header such as `impact 0:` before it";
        errors.add(stray.span.clone(), "this belongs to no impact", help);
    }
    for impact in impacts.chunk_by(|_, next| next.header().is_none()) {
        read_impact(impact, names, &mut source, &mut errors);
    }
    read_closing_slot(&statements, &mut source);
    syntax_errors.merge(errors);
    (source, syntax_errors)
}

fn read_impact<'a>(
    statements: &[Statement<'a>],
    names: &Names,
    source: &mut Source<'a>,
    errors: &mut Errors,
) {
    let Statement { kind: Kind::Header(header), span, .. } = &statements[0] else { return };
    let bytes = assemble(statements, Some(header), names, errors);
    if let Some(listed) = header.listed_size.filter(|&size| size != 0 && size != bytes.len()) {
        let message = format!("this impact is listed with {listed} bytes and has {}", bytes.len());
        let help = "if you did not edit it, the listing is inexact: decompile the blob itself";
        source.notes.push(Diagnostic::new(Severity::Note, span.clone(), message).with_help(help));
    }
    let next = source.items.last().map_or(0, |item| item.number.saturating_add(1));
    let number = header.number.unwrap_or(next);
    source.items.push(Item { number, name: header.name, span: span.clone(), bytes });
}

fn read_table(statements: &[Statement<'_>], errors: &mut Errors) -> Option<SlotTable> {
    let mut tables = statements.iter().filter_map(|statement| match &statement.kind {
        Kind::Table(words) => Some((statement.span.clone(), words)),
        _ => None,
    });
    let (span, words) = tables.next()?;
    for (again, _) in tables {
        errors.add(again, "the table is given twice", "keep only one of them");
    }
    Some(SlotTable::read(span, words.iter().map(|word| (word.text, word.span())), errors))
}

/// The listing shows the closing slot as one more impact, marked `(empty)`.
fn read_closing_slot(statements: &[Statement<'_>], source: &mut Source<'_>) {
    let last_header = statements.iter().rev().find_map(Statement::header);
    let Some(listed_size) = last_header.and_then(|header| header.listed_size) else { return };
    if source.items.pop_if(|item| listed_size == 0 && item.bytes.is_empty()).is_some() {
        return;
    }
    // Only the first line's exact totals tell a table with no closing slot from an edited listing.
    let count = source.items.len();
    let size = source.items.iter().map(|item| size_of::<u32>() + item.bytes.len()).sum();
    let summary = statements.iter().find(
        |each| matches!(each.kind, Kind::Summary { bytes, slots } if (bytes, slots) == (size, count)),
    );
    if let (Some(summary), None) = (summary, &source.table) {
        let slots = (0..count).map(Slot::Item).collect();
        source.table = Some(SlotTable { span: summary.span.clone(), slots });
    }
}
