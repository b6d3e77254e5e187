//! The bytes of a scene's scripts that its patch table lists. Only those go back to an earlier
//! moment, which leaves out the count of a Track's `loop`.

use std::ops::Range;

use lba2_formats::scene::{Patch, Scene};
use lba2_formats::script::Language;

use crate::Error;
use crate::world::script::Scripts;
use crate::world::{ActorId, Outcome};

/// The values of the patches, end to end.
pub(super) fn read(scene: &Scene, scripts: &Scripts) -> Outcome<Vec<u8>> {
    let (record, mut values) = (record(scene, scripts)?, Vec::new());
    for patch in &scene.patches {
        values.extend(record.get(range(patch)).ok_or_else(stray)?);
    }
    Ok(values)
}

/// `scripts` with such values, for as many patches as they cover.
pub(super) fn write(scene: &Scene, scripts: &Scripts, mut values: &[u8]) -> Outcome<Scripts> {
    let mut record = record(scene, scripts)?;
    for patch in &scene.patches {
        let place = record.get_mut(range(patch)).ok_or_else(stray)?;
        let Some(value) = values.split_off(..place.len()) else { break };
        place.copy_from_slice(value);
    }
    let patched = Scene::read(&record).ok().filter(|it| it.actors.len() == scene.actors.len());
    patched.as_ref().map(Scripts::of).ok_or_else(stray)
}

/// The scene as it is stored, which is what the table's offsets count in.
fn record(scene: &Scene, scripts: &Scripts) -> Outcome<Vec<u8>> {
    let mut scene = scene.clone();
    for (actor, id) in scene.actors.iter_mut().zip((0..=u8::MAX).map(ActorId)) {
        actor.life = scripts.get(id, Language::Life).into();
        actor.track = scripts.get(id, Language::Track).into();
    }
    scene.to_bytes().map_err(Error::new)
}

fn range(patch: &Patch) -> Range<usize> {
    let [start, size] = [patch.offset, patch.size].map(|n| usize::from(n as u16));
    start..start + size
}

fn stray() -> Error {
    Error::new("its patch table points outside its scripts")
}
