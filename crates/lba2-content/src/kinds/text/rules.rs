//! What the engine would not show as written. A bank's size is among the rules on archives.

use std::collections::BTreeMap;

use lba2_formats::text::{BankId, BoxStyle};
use lba2_lang::Spot;

use super::{language, lines, record};
use crate::Cause;
use crate::check::{At, rules};

rules! {
    "Text"
    CUT: Warning "text-cut",
        "A menu line or a floating line of more than 255 characters.",
        "It shows only the first 255.",
        "Shorten the line, or give it a box.";
    REPEATED: Note "text-id-repeated",
        "Two lines of a bank with the same id.",
        "It shows the first, and never the second.",
        "Give the later line an id of its own.";
    ORDER: Warning "text-order",
        "A position that holds one id in one language and another in the next.",
        "Voices go by position, so with text in one language and voices in the other it speaks the wrong line.",
        "Give each id the same position in every language.";
}

const MOST_UNBOXED: usize = 255;

pub(super) fn check(bank: BankId, at: &mut At<'_, '_>) -> Result<(), Cause> {
    let own = lines(at.game, bank)?;
    let mut firsts = BTreeMap::new();
    for (position, line) in own.iter().enumerate() {
        let (mut at, id, length) = (at.on(record(bank, position)), line.id, line.text.len());
        let unboxed = bank.is_menus() || line.style().contains(BoxStyle::FLOATING);
        let message = format_args!("text {id} has {length} characters, and {MOST_UNBOXED} fit");
        at.raise_if(unboxed && length > MOST_UNBOXED, CUT, Spot::whole(), message);
        let first = *firsts.entry(id).or_insert(position);
        let message = format_args!("text {id} is already at position {first}");
        at.raise_if(first != position, REPEATED, Spot::whole(), message);
    }

    let Some(model) = bank.translations().find(|&it| at.game.has(&record(it, 0))) else {
        return Ok(());
    };
    let mut pairs = own.iter().zip(lines(at.game, model)?).enumerate();
    if let Some((position, (line, other))) = pairs.find(|(_, (line, other))| line.id != other.id) {
        let (id, other, [_, name]) = (line.id, other.id, language(model));
        let message = format!("position {position} has text {id} here, but text {other} in {name}");
        at.on(record(bank, position)).raise(ORDER, Spot::whole(), message);
    }
    Ok(())
}
