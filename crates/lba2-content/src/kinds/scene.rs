//! Scenes: actors with their scripts, zones and points.

mod flow;
mod limits;
mod listing;
mod operands;
mod references;
pub(crate) mod rules;

use lba2_formats::scene::Scene;
use lba2_formats::{ArchiveName, EntryId, Namespace};
use lba2_lang::{Names, Part, Span, Spot};

use super::{Layout, TextKind, text_form};
use crate::Rule;
use crate::asset::Context;
use crate::check::At;
use crate::diff::{Outline, Row};
use crate::refs::References;
pub(crate) use limits::PENGUIN;
use listing::Listings;

pub(super) struct Scenes;

impl TextKind for Scenes {
    fn layout(&self) -> Layout {
        Layout::new("scenes", "scenes", &["scene"]).of(Namespace::Scene)
    }

    text_form!(scene without context);

    fn decompile(&self, bytes: &[u8], context: &Context<'_>) -> String {
        let dialogue = |island, id| super::text::dialogue(context, island, id);
        lba2_lang::scene::decompile_quoting(bytes, context.names, &dialogue)
    }

    fn derived(&self) -> Vec<EntryId> {
        vec![ArchiveName::SCENE.entry(0)]
    }

    fn locate(&self, text: &str, names: &Names, spots: &[Spot]) -> Vec<Option<Span>> {
        lba2_lang::scene::locate(text, names, spots)
    }

    fn describe(&self, spot: &Spot) -> String {
        match (spot.part, spot.index) {
            (Some(Part::Script(actor, language)), Some(index)) => {
                format!("actor {actor}, {} instruction {}", language.name(), index + 1)
            }
            (Some(Part::Script(actor, language)), _) => {
                format!("actor {actor}, {}", language.name())
            }
            (Some(Part::Actor(actor)), _) => format!("actor {actor}"),
            (Some(Part::Zone(zone)), _) => format!("zone {zone}"),
            (Some(Part::Point(point)), _) => format!("point {point}"),
            (Some(Part::Ambient(sound)), _) => format!("ambient sound {sound}"),
            _ => String::new(),
        }
    }

    fn references(&self, bytes: &[u8]) -> References {
        references::of(bytes)
    }

    fn rules(&self) -> &'static [&'static Rule] {
        rules::RULES
    }

    fn check(&self, bytes: &[u8], at: &mut At<'_, '_>) {
        match Scene::read(bytes) {
            Ok(scene) => {
                let listings = Listings::of(&scene);
                limits::check(&scene, at);
                operands::check(&scene, &listings, at);
                flow::check(&listings, at);
            }
            // The engine cannot tell an empty entry from a blank slot.
            Err(error) => at.raise_if(!bytes.is_empty(), rules::MALFORMED, Spot::whole(), error),
        }
    }

    fn outline(&self, bytes: &[u8]) -> Outline {
        let row = |(place, head, values): (String, String, String)| {
            (place, Row::new(head, [(Row::VALUES, values)]))
        };
        lba2_lang::scene::outline(bytes).into_iter().map(row).collect()
    }
}
