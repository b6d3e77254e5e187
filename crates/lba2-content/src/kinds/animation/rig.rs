//! Writing glTF: a body or a bare skeleton, and the clips that move it.

use std::collections::BTreeMap;

use glam::{DVec3, Vec3};
use lba2_formats::animation::Animation;
use lba2_formats::body::Body;
use lba2_formats::entity::{Entity, Record};
use lba2_formats::palette::Palette;
use lba2_formats::{Entries, EntryId, Namespace};
use serde_json::{Value, json};

use super::motion::{LONGEST, Motion};
use crate::export::stored;
use crate::forms::gltf::{Document, UNITS_PER_METRE};
use crate::kinds::body::model::{self, Look};
use crate::table::Table;
use crate::{Cause, Game};

pub(super) fn bone_name(bone: usize) -> String {
    format!("bone_{bone:02}")
}

/// For each animation, the characters that entities pair it with.
pub(super) struct Cast(BTreeMap<usize, Vec<i16>>);

impl Cast {
    pub(super) fn of(game: &Game) -> Self {
        let mut cast = BTreeMap::<_, Vec<_>>::new();
        for entity in game.items(Table::Entities).unwrap_or_default() {
            let entity = Entity::read(entity);
            for record in &entity.records {
                if let &Record::Animation { entry: entry @ 0.., .. } = record {
                    cast.entry(entry as usize).or_default().extend(characters(&entity));
                }
            }
        }
        Self(cast)
    }

    /// The first character that has the bones to show an animation.
    pub(super) fn body_for(&self, game: &Game, animation: usize, bones: usize) -> Option<Body> {
        let read = |&n: &i16| Body::read(&stored(game, Namespace::Character, n.into()).ok()?).ok();
        let mut bodies = self.0.get(&animation)?.iter().filter_map(read);
        bodies.find(|body| body.flags & Body::ANIMATED != 0 && body.bones.len() >= bones)
    }
}

/// The entries of `body.hqr` that an entity lists.
pub(crate) fn characters(entity: &Entity) -> impl Iterator<Item = i16> {
    entity.records.iter().filter_map(|record| match record {
        Record::Body { entry, .. } => Some(*entry),
        _ => None,
    })
}

/// A glTF file in the making. One without a body takes the skeleton that its first clip needs.
#[derive(Default)]
pub(crate) struct Rig {
    document: Document,
    bones: Vec<usize>,
    scene: Vec<usize>,
}

impl Rig {
    /// A body in the colours of `game`, or in greys if that has no palette.
    pub(crate) fn of(body: &Body, game: &Game) -> Self {
        let entry = |entry| game.read(&entry).ok().flatten().unwrap_or_default();
        let greys: Vec<_> = (0..=u8::MAX).flat_map(|index| [index % 16 * 17; 3]).collect();
        let palette = Palette::read(&entry(EntryId::PALETTE)).or_else(|_| Palette::read(&greys));
        let palette = &palette.expect("there are 256 greys");
        let look = Look { palette, page: &entry(EntryId::BODY_TEXTURES) };
        let mut document = Document::default();
        let nodes = model::add(&mut document, body, look);
        // A rigid body can still be carried about.
        let bones = if nodes.bones.is_empty() { vec![nodes.root] } else { nodes.bones };
        Self { document, bones, scene: nodes.scene }
    }

    /// A column of bones on bone 0. An animation does not say how its bones are joined.
    fn add_skeleton(&mut self, count: usize) {
        for bone in 0..count {
            let node = json!({"name": bone_name(bone), "translation": [0, bone as f32 / 16.0, 0]});
            self.bones.push(self.document.push("nodes", node));
        }
        if count > 1 {
            self.document.get_mut("nodes", self.bones[0])["children"] = self.bones[1..].into();
        }
        self.document.push("skins", json!({"joints": self.bones}));
        self.scene.push(self.bones[0]);
    }

    /// Adds a clip. Keys for bones that the body lacks are left out, as the engine leaves them.
    pub(crate) fn add_clip(&mut self, name: &str, animation: &Animation) -> Result<(), Cause> {
        let motion = Motion::of(animation);
        let times = motion.times();
        if times.last().is_none_or(|&end| end > LONGEST) || motion.bones.len() > u8::MAX.into() {
            return Err("it has no frames, has over 255 bones, or lasts over an hour".into());
        }
        if self.bones.is_empty() {
            self.add_skeleton(motion.bones.len());
        }
        let document = &mut self.document;
        let seconds: Vec<_> = times.iter().map(|time| [(time / 1000.0) as f32]).collect();
        let input = document.series(&seconds);
        let mut outputs = Vec::new();
        for (index, (bone, &node)) in motion.bones.iter().zip(&self.bones).enumerate() {
            let turns: Vec<_> = bone.turn.0.iter().map(|key| key.1.as_quat().to_array()).collect();
            outputs.push((node, "rotation", document.series(&turns)));
            if index == 0 || !bone.shift.stays_at(DVec3::ZERO) {
                let rest = document.get_mut("nodes", node).get("translation").cloned();
                let rest = rest.map_or(Ok([0.0; 3]), serde_json::from_value)?;
                let place = |shift: DVec3| Vec3::from(rest) + shift.as_vec3() / UNITS_PER_METRE;
                let places: Vec<_> =
                    bone.shift.0.iter().map(|key| place(key.1).to_array()).collect();
                outputs.push((node, "translation", document.series(&places)));
            }
        }
        let channel = |(sampler, (node, path, output))| {
            let channel = json!({"sampler": sampler, "target": {"node": node, "path": path}});
            (channel, json!({"input": input, "output": output}))
        };
        let (channels, samplers): (Vec<Value>, Vec<Value>) =
            outputs.into_iter().enumerate().map(channel).unzip();
        document
            .push("animations", json!({"name": name, "channels": channels, "samplers": samplers}));
        Ok(())
    }

    pub(crate) fn into_glb(self) -> Vec<u8> {
        self.document.into_glb(&self.scene)
    }
}
