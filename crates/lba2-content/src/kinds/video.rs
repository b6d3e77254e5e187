//! Videos and their names.

use lba2_formats::video::{Header, VideoNames};
use lba2_formats::{Entries, EntryId, Namespace, VideoId};
use lba2_lang::Spot;
use serde::Deserialize;
use toml::{Spanned, Value};

use super::{Kind, Layout};
use crate::asset::{Asset, Compiled, Context, Decompiled, Sources};
use crate::check::{At, rules};
use crate::game::StandIns;
use crate::project::Stem;
use crate::record::RecordId;
use crate::{Cause, Detail, Finding, Game, Rule};

pub(super) const KINDS: &[&dyn Kind] = &[&Videos, &Names];

rules! {
    "Videos"
    NOT_SMACKER: Error "video-format",
        "A video that is not a Smacker file.",
        "It cannot play the video.",
        "Convert it to Smacker. Bink and other formats do not work.";
    WRONG_SIZE: Error "video-size",
        "A video that is not 320 × 200.",
        "It shows garbage, or reads past the frame.",
        "Scale it to 320 × 200.";
    UNNAMED: Warning "video-unnamed",
        "A video past the end of the list of names.",
        "No script can play it.",
        "Add a name to video/names.toml. The first is that of video 0.";
    LONG_NAME: Error "video-name-length",
        "A video's name of more than 14 characters.",
        "It overruns the buffer for a name.",
        "Shorten the name.";
    OPEN_LIST: Warning "video-list-end",
        "A list of videos with nothing after its last name.",
        "It does not find that video.",
        "Edit video/names.toml, which ends every name.";
    SAME_NAME: Warning "video-name-twice",
        "Two videos whose names differ only in letter case or extension.",
        "It always plays the first.",
        "Rename one of the two.";
    TOO_MANY: Warning "video-count",
        "More than 48 names of videos.",
        "It marks a later one as seen in a game variable from 238 up, which has another use.",
        "Replace a video instead of adding one.";
}

fn names_in(game: &Game) -> Option<VideoNames> {
    Some(VideoNames::read(&game.read(&EntryId::VIDEO_NAMES).ok()??))
}

/// Their records are [`StandIns`], which start as the file does.
struct Videos;

impl Kind for Videos {
    fn layout(&self) -> Layout {
        Layout::new("videos", "video", &["smk"]).of(Namespace::Video).exact()
    }

    fn name(&self, asset: Asset<'_>) -> Option<String> {
        let (names, slot) = (names_in(asset.game)?, asset.id.number_in(Namespace::Video)?);
        let name = names.0.get(slot)?;
        let stem = str::from_utf8(VideoNames::stem(name)).ok()?.to_ascii_lowercase();
        let is_first = names.find(name) == Some(VideoId(slot.try_into().ok()?));
        let is_plain = stem.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let is_usable = lba2_lang::Names::default().insert(Namespace::Video, 0, &stem).is_ok();
        (is_first && is_plain && is_usable && stem.len() <= VideoNames::MAX_LENGTH).then_some(stem)
    }

    fn decompile(&self, asset: Asset<'_>, _: &Context<'_>) -> Result<Decompiled, Cause> {
        Ok(Decompiled::default().with("smk", asset.content()?))
    }

    fn compile(&self, sources: &Sources, _: &Context<'_>) -> Result<Compiled, Vec<Finding>> {
        Ok(Compiled::default().with(sources.id.clone(), sources.file("smk")?.content.clone()))
    }

    fn rules(&self) -> &'static [&'static Rule] {
        RULES
    }

    fn check(&self, asset: Asset<'_>, at: &mut At<'_, '_>) -> Result<(), Cause> {
        match Header::read(&asset.content()?) {
            Ok(Header { size: size @ [width, height], .. }) => {
                let message = format_args!("the video has {width} × {height} pixels");
                at.raise_if(size != Header::SCREEN, WRONG_SIZE, Spot::whole(), message);
            }
            Err(error) => at.raise(NOT_SMACKER, Spot::whole(), error),
        }
        let is_unnamed = names_in(asset.game).is_some_and(|names| names.0.len() <= at.number());
        at.raise_if(is_unnamed, UNNAMED, Spot::whole(), "the list has no name for this video");
        Ok(())
    }

    fn compare(&self, sides: [(Asset<'_>, &Context<'_>); 2]) -> Vec<Detail> {
        let [Ok(old), Ok(new)] = sides.map(|(asset, _)| asset.content()) else { return Vec::new() };
        let summaries = [old, new].map(|stand_in| {
            let (size, hash) = StandIns::summary(&stand_in);
            let frames =
                Header::read(&stand_in).map(|header| format!("{} frames, ", header.frames));
            format!(
                "{}{size} bytes, SHA-256 {}",
                frames.unwrap_or_default(),
                hex::encode(&hash[..4])
            )
        });
        vec![Detail::changed("", "file", summaries)]
    }
}

struct Names;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NamesFile {
    names: Vec<Spanned<String>>,
}

impl Kind for Names {
    fn layout(&self) -> Layout {
        Layout::new("video lists", "video", &["toml"])
    }

    fn owner(&self, record: &RecordId) -> Option<RecordId> {
        Some(RecordId::entry(EntryId::VIDEO_NAMES)).filter(|list| list == record)
    }

    fn stem(&self, _: &RecordId) -> String {
        "names".into()
    }

    fn recognise(&self, stem: &Stem) -> Option<RecordId> {
        (stem.word == "names").then_some(RecordId::entry(EntryId::VIDEO_NAMES))
    }

    fn decompile(&self, asset: Asset<'_>, _: &Context<'_>) -> Result<Decompiled, Cause> {
        let mut text = "# What scripts call each video, from video 0 on.\nnames = [\n".to_owned();
        for name in VideoNames::read(&asset.content()?).0 {
            text += &format!("  {},\n", Value::from(String::from_utf8(name)?));
        }
        Ok(Decompiled::default().with("toml", text + "]\n"))
    }

    fn compile(&self, sources: &Sources, _: &Context<'_>) -> Result<Compiled, Vec<Finding>> {
        let (NamesFile { names }, text) = sources.toml("toml")?;
        let name = |written: Spanned<String>| match written.get_ref() {
            name if name.is_empty() || !name.bytes().all(|byte| byte.is_ascii_graphic()) => {
                Err(text.error(Some(written.span()), "a name is one word, in ASCII"))
            }
            _ => Ok(written.into_inner().into_bytes()),
        };
        let names = VideoNames(names.into_iter().map(name).collect::<Result<_, _>>()?);
        Ok(Compiled::default().with(sources.id.clone(), names.to_bytes()))
    }

    fn describe(&self, spot: &Spot) -> String {
        spot.index.map(|index| format!("name {index}")).unwrap_or_default()
    }

    fn check(&self, asset: Asset<'_>, at: &mut At<'_, '_>) -> Result<(), Cause> {
        let content = asset.content()?;
        let names = VideoNames::read(&content);
        for (index, name) in names.0.iter().enumerate() {
            let (spot, shown) = (Spot::item(index).with_field("names"), name.escape_ascii());
            let message = format_args!("`{shown}` has {} characters", name.len());
            at.raise_if(name.len() > VideoNames::MAX_LENGTH, LONG_NAME, spot, message);
            let message = format_args!("there are {} names", names.0.len());
            at.raise_if(index == VideoNames::MAX_REMEMBERED, TOO_MANY, spot, message);
            if let Some(first) = names.find(name).filter(|first| usize::from(first.0) < index) {
                at.raise(SAME_NAME, spot, format_args!("`{shown}` is also the name of {first}"));
            }
        }
        let is_open = content.last().is_some_and(|&last| !VideoNames::separates(last));
        at.raise_if(is_open, OPEN_LIST, Spot::whole(), "nothing ends the last name");
        Ok(())
    }
}
