//! Dialogue and menus: a gettext PO file for each bank of each language.

mod catalogue;
pub(crate) mod glyphs;
mod label;
mod po;
mod rules;

use std::collections::BTreeMap;

use lba2_formats::text::{BankId, CodePage, LANGUAGES, Line};
use lba2_lang::Spot;

use self::glyphs::Font;
use super::{Kind, Layout};
use crate::asset::{Asset, Compiled, Context, Decompiled, Sources};
use crate::check::At;
use crate::diff::{Outline, Row, compare_rows};
use crate::project::{Stem, Text};
use crate::record::RecordId;
use crate::table::Table;
use crate::{Cause, Detail, Finding, Game, Location, Rule};

pub(super) const KINDS: &[&dyn Kind] = &[&Banks];

const SUFFIX: &str = "po";

/// The words that the engine shows for `id`.
pub(crate) fn line(game: &Game, page: &CodePage, bank: BankId, id: u16) -> Option<String> {
    let items = game.items(Table::Lines(bank)).ok()?;
    let item = items.iter().find(|item| item.starts_with(&id.to_le_bytes()))?;
    Some(page.decode(&Line::from_item(item).ok()?.text))
}

/// A line of an island's dialogue in the base, in the first language that has it.
pub(super) fn dialogue(context: &Context<'_>, island: u8, id: u16) -> Option<String> {
    let banks = (0..LANGUAGES).filter_map(|language| BankId::of_island(language, island.into()));
    let mut banks = banks.filter(|&bank| context.base.has(&record(bank, 0)));
    banks.find_map(|bank| line(context.base, &Font::of(context).page, bank, id))
}

/// All of an island's dialogue by id, each line in the first language that has it.
pub(crate) fn island_lines(context: &Context<'_>, island: u8) -> BTreeMap<u16, String> {
    let banks = (0..LANGUAGES).filter_map(|language| BankId::of_island(language, island.into()));
    let all = banks.flat_map(|bank| lines(context.game, bank).unwrap_or_default());
    let page = &Font::of(context).page;
    all.rev().map(|line| (line.id, page.decode(&line.text))).collect()
}

pub(crate) fn record(bank: BankId, position: usize) -> RecordId {
    RecordId::Item { table: Table::Lines(bank), index: position }
}

fn bank_of(record: &RecordId) -> Option<BankId> {
    match *record {
        RecordId::Item { table: Table::Lines(bank), .. } => Some(bank),
        _ => None,
    }
}

pub(crate) fn lines(game: &Game, bank: BankId) -> Result<Vec<Line>, Cause> {
    game.items(Table::Lines(bank))?.iter().map(|item| Ok(Line::from_item(item)?)).collect()
}

/// A language's ISO code and its name in English.
pub(crate) fn language(bank: BankId) -> [&'static str; 2] {
    match bank.language() {
        "en" => ["en", "English"],
        "fr" => ["fr", "French"],
        "de" => ["de", "German"],
        "sp" => ["es", "Spanish"],
        "it" => ["it", "Italian"],
        _ => ["pt", "Portuguese"],
    }
}

struct Banks;

impl Kind for Banks {
    fn layout(&self) -> Layout {
        Layout::new("text banks", "text", &[SUFFIX])
    }

    fn owner(&self, line: &RecordId) -> Option<RecordId> {
        bank_of(line).map(|bank| record(bank, 0))
    }

    fn records(&self, asset: Asset<'_>) -> Vec<RecordId> {
        let Some(bank) = bank_of(asset.id) else { return Vec::new() };
        let count = asset.game.len(Table::Lines(bank)).unwrap_or(0);
        (0..count).map(|position| record(bank, position)).collect()
    }

    fn stem(&self, asset: &RecordId) -> String {
        bank_of(asset)
            .map(|bank| format!("{}/{}", bank.language(), bank.name()))
            .unwrap_or_default()
    }

    fn recognise(&self, stem: &Stem) -> Option<RecordId> {
        let [folder] = &stem.folders[..] else { return None };
        let name = stem.number.map_or_else(|| stem.word.clone(), |island| format!("{island:03}"));
        let in_folder = |bank: BankId| {
            bank.language() == folder
                || language(bank).iter().any(|l| l.eq_ignore_ascii_case(folder))
        };
        BankId::all().find(|&bank| bank.name() == name && in_folder(bank)).map(|it| record(it, 0))
    }

    fn is_companion(&self, lower_case_path: &str) -> bool {
        lower_case_path == glyphs::TABLE_PATH || lower_case_path.ends_with(".pot")
    }

    fn decompile(&self, asset: Asset<'_>, context: &Context<'_>) -> Result<Decompiled, Cause> {
        let bank = bank_of(asset.id).ok_or("it is no bank")?;
        let english = bank.translations().next().and_then(|it| lines(context.base, it).ok());
        let page = &Font::of(context).page;
        let po =
            catalogue::print(bank, &lines(asset.game, bank)?, &english.unwrap_or_default(), page);
        Ok(Decompiled::default().with(SUFFIX, po))
    }

    fn compile(&self, sources: &Sources, context: &Context<'_>) -> Result<Compiled, Vec<Finding>> {
        let Some(bank) = bank_of(&sources.id) else { return Ok(Compiled::default()) };
        let font = Font::of(context);
        let (lines, warnings) = catalogue::compile(&sources.text(SUFFIX)?, font.usable()?)?;
        let item = |(position, line): (_, &Line)| (record(bank, position), line.to_item().into());
        Ok(Compiled { records: lines.iter().enumerate().map(item).collect(), warnings })
    }

    fn format(&self, _: &str, text: &Text) -> Result<String, Vec<Finding>> {
        catalogue::pin_positions(text).map_err(|errors| text.findings(errors))
    }

    fn locate(
        &self,
        sources: &Sources,
        record: &RecordId,
        spots: &[Spot],
        _: &Context<'_>,
    ) -> Vec<Option<Location>> {
        let (Ok(text), &RecordId::Item { index, .. }) = (sources.text(SUFFIX), record) else {
            return Vec::new();
        };
        let entries = catalogue::entries(&text).unwrap_or_default();
        vec![entries.get(index).map(|(_, entry)| text.location(entry.span())); spots.len()]
    }

    fn rules(&self) -> &'static [&'static Rule] {
        rules::RULES
    }

    fn check(&self, asset: Asset<'_>, at: &mut At<'_, '_>) -> Result<(), Cause> {
        rules::check(bank_of(asset.id).ok_or("it is no bank")?, at)
    }

    fn compare(&self, sides: [(Asset<'_>, &Context<'_>); 2]) -> Vec<Detail> {
        let [old, new] = sides.map(|(asset, _)| bank_of(asset.id).map(|it| lines(asset.game, it)));
        // One table for both sides, or a new font would show as a change in every line.
        let page = &Font::of(sides[1].1).page;
        let row = |(position, line): (usize, Line)| {
            let (style, words) = (label::style_name(line.style()), page.decode(&line.text));
            let fields = [("box", style), ("text", format!("\"{words}\""))];
            (format!("position {position}"), Row::new(format!("id {}", line.id), fields))
        };
        let [old, new]: [Outline; 2] = [old, new]
            .map(|lines| lines.into_iter().flatten().flatten().enumerate().map(row).collect());
        compare_rows(&old, &new)
    }
}
