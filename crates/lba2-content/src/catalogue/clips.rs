//! The runs of frames that sprite actors play.

use lba2_formats::Namespace;
use lba2_formats::scene::{Attributes, Scene};
use lba2_formats::sprite::Clip;
use lba2_formats::vocabulary::ActorFlags;
use lba2_lang::{Part, Spot};

use crate::kinds::image::clips::LIST;
use crate::record::RecordId;
use crate::refs::Reference;
use crate::{Content, Location, Use};

impl Content {
    /// The clips, in the order that gives them their numbers.
    pub fn clips(&self) -> Vec<Clip> {
        Clip::read_list(&self.game.record(&LIST).ok().flatten().unwrap_or_default())
    }

    /// Where a clip is defined.
    pub fn locate_clip(&self, number: usize) -> Option<Location> {
        self.locate(&LIST, &[Spot::item(number).with_field("clip.first")]).pop()
    }

    /// The actors that play a clip.
    pub fn uses_of_clip(&self, number: usize) -> Vec<Use> {
        let plays = |Attributes { flags, film, .. }: &Attributes| {
            flags.contains(ActorFlags::FILM) && *film as usize == number
        };
        let reference = |actor| {
            let spot = Spot::field("film").within(Part::Actor(actor));
            Reference::to(Namespace::Frame, 0, spot, "film")
        };
        let of_scene = |scene| {
            let record = RecordId::of(Namespace::Scene, scene)?;
            let actors = self.scene_in(&record)?.actors;
            let players = (0..actors.len()).filter(|&actor| plays(&actors[actor].attributes));
            let references: Vec<_> = players.map(reference).collect();
            (!references.is_empty()).then(|| self.uses_by(&record, &references))
        };
        (0..self.game.count(Namespace::Scene).unwrap_or(0)).filter_map(of_scene).flatten().collect()
    }

    pub(super) fn scene_in(&self, record: &RecordId) -> Option<Scene> {
        record.number_in(Namespace::Scene)?;
        Scene::read(&self.game.record(record).ok()??).ok()
    }
}
