//! The list of clips: runs of frames that actors play.

use lba2_formats::sprite::Clip;
use lba2_formats::{FrameId, Namespace};
use lba2_lang::Spot;
use serde::Deserialize;
use toml::Spanned;

use crate::asset::{Asset, Compiled, Context, Decompiled, Sources};
use crate::forms::toml::{NumberOrName, resolve};
use crate::kinds::{Kind, Layout};
use crate::project::Stem;
use crate::record::RecordId;
use crate::refs::{Reference, References};
use crate::table::{Section, Table};
use crate::{Cause, Finding};

pub(crate) const LIST: RecordId =
    RecordId::Item { table: Table::Section(Section::Clips), index: 0 };
const STEM: &str = "clips";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Form {
    #[serde(default)]
    clip: Vec<ClipForm>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ClipForm {
    name: Option<Spanned<String>>,
    first: Spanned<NumberOrName>,
    last: Spanned<NumberOrName>,
}

pub(super) struct Clips;

impl Kind for Clips {
    fn layout(&self) -> Layout {
        Layout::new("clip lists", "sprites/frames", &["toml"]).exact()
    }

    fn owner(&self, record: &RecordId) -> Option<RecordId> {
        (*record == LIST).then_some(LIST)
    }

    fn stem(&self, _: &RecordId) -> String {
        STEM.into()
    }

    fn recognise(&self, stem: &Stem) -> Option<RecordId> {
        (stem.word == STEM).then_some(LIST)
    }

    fn decompile(&self, asset: Asset<'_>, _: &Context<'_>) -> Result<Decompiled, Cause> {
        let mut text = String::from("# Scenes refer to a clip by its place in this list.\n");
        for (number, Clip { name, first, last }) in
            Clip::read_list(&asset.content()?).iter().enumerate()
        {
            let name = String::from_iter(name.map(char::from));
            let (name, first, last) =
                (toml::Value::from(name.trim_end_matches('\0')), first.0, last.0);
            text +=
                &format!("\n[[clip]] # {number}\nname = {name}\nfirst = {first}\nlast = {last}\n");
        }
        Ok(Decompiled::default().with("toml", text))
    }

    fn compile(&self, sources: &Sources, context: &Context<'_>) -> Result<Compiled, Vec<Finding>> {
        let (form, text) = sources.toml::<Form>("toml")?;
        let frame = |written| resolve(written, Namespace::Frame, context.names, &text).map(FrameId);
        let mut list = Vec::new();
        for ClipForm { name, first, last } in &form.clip {
            let name = name.as_ref().map_or(Ok([0; 4]), |name| {
                let fail = || text.error(Some(name.span()), "a name has up to four Latin letters");
                stored_name(name.get_ref()).ok_or_else(fail)
            })?;
            list.extend(Clip { name, first: frame(first)?, last: frame(last)? }.to_bytes());
        }
        Ok(Compiled::default().with(LIST, list))
    }

    fn describe(&self, spot: &Spot) -> String {
        spot.index.map(|index| format!("clip {index}")).unwrap_or_default()
    }

    fn references(&self, asset: Asset<'_>) -> References {
        // A last slot that is no list has a rule of its own.
        let list = asset.content().ok().filter(|list| list.len().is_multiple_of(Clip::SIZE));
        let Some(list) = list else { return References::UNKNOWN };
        let reference = |(index, Clip { first, last, .. })| Reference {
            numbers: first.min(last).0.into()..=first.max(last).0.into(),
            ..Reference::to(Namespace::Frame, 0, Spot::item(index).with_field("clip.last"), "clip")
        };
        let found = Clip::read_list(&list).into_iter().enumerate().map(reference).collect();
        References { found, partial: false }
    }
}

fn stored_name(name: &str) -> Option<[u8; 4]> {
    let bytes: Vec<u8> = name.chars().map(|c| c.try_into().ok()).collect::<Option<_>>()?;
    let mut stored = [0; 4];
    stored.get_mut(..bytes.len())?.copy_from_slice(&bytes);
    Some(stored)
}
