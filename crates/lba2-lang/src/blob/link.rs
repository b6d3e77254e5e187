//! From compiled items to a blob: their numbers, their names and the offset table.

use std::collections::BTreeMap;

use lba2_formats::flow::Flow;
use lba2_formats::{Namespace, offset_table};

use super::split::SLOT_SIZE;
use super::{Compiled, Kind, Slot};
use crate::diagnostic::Errors;
use crate::words::quote;
use crate::{Diagnostic, Names, Span};

/// What a text holds, in its own order.
#[derive(Default)]
pub(crate) struct Source<'a> {
    pub(crate) items: Vec<Item<'a>>,
    pub(crate) table: Option<SlotTable>,
    pub(crate) notes: Vec<Diagnostic>,
}

pub(crate) struct Item<'a> {
    pub(crate) number: usize,
    pub(crate) name: Option<&'a str>,
    /// Its header.
    pub(crate) span: Span,
    pub(crate) bytes: Vec<u8>,
}

/// An offset table that the text spells out.
pub(crate) struct SlotTable {
    pub(crate) span: Span,
    pub(crate) slots: Vec<Slot>,
}

impl SlotTable {
    pub(crate) fn read<'a>(
        span: Span,
        words: impl Iterator<Item = (&'a str, Span)>,
        errors: &mut Errors,
    ) -> Self {
        let slot = |(word, span)| {
            Slot::parse(word).unwrap_or_else(|| {
                let help = "write an item's number, `end`, or `@` and an offset";
                errors.add(span, format!("{} is not a slot", quote(word)), help);
                Slot::End
            })
        };
        Self { span, slots: words.map(slot).collect() }
    }

    /// The table, then `items` in the order of the text.
    fn write(&self, items: &[Item<'_>], noun: Namespace, errors: &mut Errors) -> Vec<u8> {
        let mut starts = BTreeMap::new();
        let mut end = self.slots.len() * SLOT_SIZE;
        for Item { number, span, bytes, .. } in items {
            if self.slots.get(*number) != Some(&Slot::Item(*number)) {
                let message = format!("slot {number} of the table does not point at this {noun}");
                errors.add(span.clone(), message, "add it to the table, or remove the table");
            }
            starts.insert(*number, end);
            end += bytes.len();
        }
        if self.slots.first() != Some(&items.first().map_or(Slot::End, |i| Slot::Item(i.number))) {
            let message = format!("slot 0 must point at the first {noun} of the text");
            errors.add(self.span.clone(), message, format!("start with {noun} 0"));
        }
        let mut out = Vec::with_capacity(end);
        for slot in &self.slots {
            let offset = match *slot {
                Slot::Item(number) => starts.get(&number).and_then(|&at| at.try_into().ok()),
                Slot::End => end.try_into().ok(),
                Slot::Fixed(offset) => Some(offset),
            };
            if offset.is_none() {
                let message = format!("the table points at {noun} {slot}, which is missing");
                errors.add(self.span.clone(), message, "add it, or change the table");
            }
            out.extend(offset.unwrap_or(0u32).to_le_bytes());
        }
        out.extend(items.iter().flat_map(|item| &item.bytes));
        out
    }
}

impl Source<'_> {
    pub(super) fn link(mut self, kind: Kind, errors: &mut Errors) -> Compiled {
        let noun = kind.namespace();
        let mut own_errors = Errors::default();
        let mut sorted: Vec<_> = self.items.iter().collect();
        sorted.sort_by_key(|item| item.number);
        check_labels(&sorted, noun, self.table.is_some(), &mut own_errors);
        let bytes = match (&self.table, kind) {
            (Some(table), _) => table.write(&self.items, noun, &mut own_errors),
            (None, Kind::Flows) => write_records(&sorted, &mut own_errors),
            (None, _) => {
                let items: Vec<_> = sorted.iter().map(|item| &item.bytes).collect();
                let written = offset_table::write(&items);
                let written = written.map_err(|error| Diagnostic::error(0..0, error.cause()));
                own_errors.keep(written).unwrap_or_default()
            }
        };
        errors.merge(own_errors);
        self.notes.truncate(crate::MAX_DIAGNOSTICS);
        Compiled { bytes, items: self.items.len(), notes: self.notes }
    }
}

fn check_labels(sorted: &[&Item<'_>], noun: Namespace, may_skip: bool, errors: &mut Errors) {
    let mut names = Names::default();
    let mut next = 0;
    for &Item { number, name, span, .. } in sorted {
        if *number < next {
            let help = "give each its own number";
            errors.add(span.clone(), format!("{noun} {number} is given twice"), help);
        } else if *number > next && !may_skip {
            let help = "the game finds each by its number, so they run from 0 with no gap";
            errors.add(span.clone(), format!("{noun} {next} is missing before this"), help);
        }
        next = number.saturating_add(1);
        if let Some(Err(error)) = name.map(|name| names.insert(noun, *number as i64, name)) {
            errors.add(span.clone(), error.to_string(), "choose another name");
        }
    }
}

fn write_records(sorted: &[&Item<'_>], errors: &mut Errors) -> Vec<u8> {
    for item in sorted.iter().filter(|item| item.bytes.len() != Flow::SIZE) {
        let message = format!("this flow has {} bytes, not {}", item.bytes.len(), Flow::SIZE);
        errors.add(item.span.clone(), message, "give every field, and no `spare` or `cut`");
    }
    sorted.iter().flat_map(|item| &item.bytes).copied().collect()
}
