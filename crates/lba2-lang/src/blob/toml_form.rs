//! A blob of flows or shapes as TOML: a table `[flow.0]` or `[shape.0]` for each.

use super::{Item, Kind, Pieces, Slot, SlotTable, Source};
use crate::diagnostic::Errors;
use crate::toml_text::{self, Table, Value};
use crate::words::quote;
use crate::{Names, Span, flow, shape};

pub(super) fn print(kind: Kind, pieces: &Pieces<'_>, names: &Names) -> String {
    let noun = kind.namespace();
    let mut out = String::new();
    if let Some(slots) = &pieces.table {
        let slots: Vec<_> = slots.iter().map(Slot::to_string).collect();
        out += &format!("# {}\ntable = \"{}\"\n", Slot::EXPLANATION, slots.join(" "));
    }
    let print_item = if kind == Kind::Flows { flow::print } else { shape::print };
    for (position, &(number, bytes)) in pieces.items.iter().enumerate() {
        out += &format!("\n[{noun}.{number}]\n");
        if let Some(name) = names.name(noun, number as i64) {
            out += &format!("name = \"{name}\"\n");
        }
        out += print_item(bytes, position == 0).trim_start();
    }
    toml_text::lay_out(&out)
}

pub(super) fn read<'a>(kind: Kind, mut root: Table<'a>, errors: &mut Errors) -> Source<'a> {
    let noun = kind.namespace().noun();
    let has_offsets = kind == Kind::Shapes;
    let groups = root.take_all(noun, if has_offsets { &["pof"] } else { &[] });
    let table = if has_offsets { root.take_rare("table", errors) } else { None };
    if groups.is_empty() && table.is_none() {
        return Source { items: vec![read_item(kind, 0, 0..0, root, errors)], ..Source::default() };
    }
    root.finish(&format!("text of several {noun}s"), errors);

    let mut source =
        Source { table: table.and_then(|t| read_table(&t, errors)), ..Source::default() };
    let header = format!("[{noun}.0]");
    let groups: Vec<_> = groups.iter().map(|group| group.value.table(noun, &header)).collect();
    let mut entries = Vec::new();
    for group in groups {
        entries.extend(errors.keep(group).into_iter().flat_map(Table::into_entries));
    }
    for entry in entries {
        let Ok(number) = entry.key.parse() else {
            let message = format!("{} is not the number of a {noun}", quote(entry.key));
            errors.add(entry.span, message, format!("write `{header}`, then `name = \"...\"`"));
            continue;
        };
        if let Some(table) = errors.keep(entry.value.table(noun, &header)) {
            source.items.push(read_item(kind, number, entry.value.span, table, errors));
        }
    }
    source.items.sort_by_key(|item| item.span.start);
    source
}

fn read_item<'a>(
    kind: Kind,
    number: usize,
    span: Span,
    mut table: Table<'a>,
    errors: &mut Errors,
) -> Item<'a> {
    let name = table.take("name", &[], errors).and_then(|name| errors.keep(name.string("name")));
    let read = if kind == Kind::Flows { flow::read } else { shape::read };
    Item { number, name, span, bytes: read(table, errors) }
}

fn read_table(value: &Value<'_>, errors: &mut Errors) -> Option<SlotTable> {
    let words = errors.keep(value.string("table"))?.split_whitespace();
    Some(SlotTable::read(value.span.clone(), words.map(|word| (word, value.span.clone())), errors))
}
