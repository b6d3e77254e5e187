//! When a scene may keep its checksum.
//!
//! A save whose checksum matches is loaded by raw offsets and by rank. That is sound only while
//! the instruction boundaries, the patched bytes, the actors and the zones are what they were.

use lba2_formats::scene::Scene;
use lba2_formats::script;

use super::LANGUAGES;

/// A hash of everything that a save relies on.
pub(super) fn layout(scene: &Scene) -> u32 {
    let mut facts = Vec::new();
    for (index, actor) in scene.actors.iter().enumerate() {
        if index > 0 {
            facts.extend(actor.attributes.to_bytes());
        }
        for language in LANGUAGES {
            let bytes = actor.script(language);
            facts.extend((bytes.len() as u16).to_le_bytes());
            for (offset, opcode) in script::starts(language, bytes) {
                let row = language.opcodes().get(usize::from(opcode));
                let patched = row.filter(|row| row.patch.is_some()).map_or(0, |row| row.number);
                facts.extend([offset as u8, (offset >> 8) as u8, patched]);
            }
        }
    }
    scene.zones.iter().for_each(|zone| facts.extend(zone.to_bytes()));
    crc32fast::hash(&facts)
}

/// The checksum of a scene whose layout has changed. Builds repeat, and it is never the old one.
pub(super) fn renewed(layout: u32, old: u32) -> u32 {
    if layout == old { !layout } else { layout }
}
