//! The one sound that an actor can keep going, which both of its scripts control.

use lba2_formats::SampleId;

use crate::world::{ActorId, Happening, World};

pub(super) fn start_looping(world: &mut World, id: ActorId, sample: SampleId) {
    match world.actors[id].cursors.looped_sample.replace(sample) {
        Some(old) if old == sample => return,
        Some(old) => world.emit(Happening::SoundStopped(old)),
        None => {}
    }
    world.emit(Happening::Sound { sample, position: Some(world.actors[id].position) });
}

pub(super) fn stop(world: &mut World, id: ActorId, sample: SampleId) {
    world.actors[id].cursors.looped_sample.take_if(|looped| *looped == sample);
    world.emit(Happening::SoundStopped(sample));
}
