//! The end credits: TOML, and a side file for each thing that they embed.

mod source;

use lba2_formats::credits::{Credits, ENTRY, Line};
use lba2_lang::Spot;

use super::text::glyphs::Font;
use super::{Kind, Layout};
use crate::asset::{Asset, Compiled, Context, Decompiled, Sources};
use crate::check::{At, rules};
use crate::project::Stem;
use crate::record::RecordId;
use crate::{Cause, Finding, Rule};

pub(super) const KINDS: &[&dyn Kind] = &[&EndCredits];

rules! {
    "Credits"
    UNPLAYABLE: Warning "credits-unplayable",
        "An entry in `lba2.hqr` that is neither credits nor a short note.",
        "The file still marks an install, but the credits do not play.",
        "Restore the file, or write `credits/credits.toml`.";
    FIGURES: Error "credits-figures",
        "Credits with fewer than 2 figures or more than 64.",
        "It refuses more than 64, and the happy ending draws the first two whether or not they exist.",
        "Add or remove figures.";
    ENDLESS: Error "credits-endless",
        "Credits with no line that starts with a full stop.",
        "It scrolls on through whatever follows the text.",
        "End the lines with `\".\"`.";
    TOO_LARGE: Error "credits-too-large",
        "Credits of more than 614400 bytes.",
        "It refuses them.",
        "Let figures share bodies and animations.";
}

const NAME: &str = "credits";
const MOST_FIGURES: usize = 64;
const MOST_BYTES: usize = 614_400;

/// The words of an entry that is there only to mark its folder as an install.
fn note(entry: &[u8]) -> Option<&[u8]> {
    entry.strip_suffix(&[0]).filter(|words| words.iter().all(|&byte| byte >= b' '))
}

struct EndCredits;

impl Kind for EndCredits {
    fn layout(&self) -> Layout {
        Layout::new(NAME, NAME, &["toml"])
    }

    fn owner(&self, record: &RecordId) -> Option<RecordId> {
        (*record == RecordId::entry(ENTRY)).then(|| record.clone())
    }

    fn stem(&self, _: &RecordId) -> String {
        NAME.into()
    }

    fn recognise(&self, stem: &Stem) -> Option<RecordId> {
        (stem.folders.is_empty() && stem.word == NAME).then(|| RecordId::entry(ENTRY))
    }

    fn takes_suffix(&self, suffix: &str) -> bool {
        suffix == "toml" || suffix.ends_with(".bin")
    }

    fn decompile(&self, asset: Asset<'_>, context: &Context<'_>) -> Result<Decompiled, Cause> {
        let (entry, page) = (asset.content()?, &Font::of(context).page);
        Ok(match note(&entry) {
            Some(words) => source::of_note(&page.decode(words)),
            None => source::of_credits(Credits::read(&entry)?, page),
        })
    }

    fn compile(&self, sources: &Sources, context: &Context<'_>) -> Result<Compiled, Vec<Finding>> {
        source::compile(sources, Font::of(context).usable()?)
    }

    fn rules(&self) -> &'static [&'static Rule] {
        RULES
    }

    fn check(&self, asset: Asset<'_>, at: &mut At<'_, '_>) -> Result<(), Cause> {
        let entry = asset.content()?;
        match Credits::read(&entry) {
            Ok(Credits { figures, lines, .. }) => {
                let (count, size) = (figures.len(), entry.len());
                let message =
                    format_args!("there must be 2 to {MOST_FIGURES} figures, not {count}");
                let odd = !(2..=MOST_FIGURES).contains(&count);
                at.raise_if(odd, FIGURES, Spot::field("figure"), message);
                let endless = !lines.iter().any(Line::stops);
                at.raise_if(endless, ENDLESS, Spot::field("lines"), "no line stops the credits");
                let message = format_args!("the credits take {size} bytes, and {MOST_BYTES} fit");
                at.raise_if(size > MOST_BYTES, TOO_LARGE, Spot::whole(), message);
            }
            Err(error) => at.raise_if(note(&entry).is_none(), UNPLAYABLE, Spot::whole(), error),
        }
        Ok(())
    }
}
