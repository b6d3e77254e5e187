//! The hero, the other actors and the doors.

use super::layout::{Layout, layouts};
use crate::{Millis, Vec3};

layouts! {
    /// An object of the scene.
    Object {
        /// Its body, as its entity numbers them.
        generic_body: u8,
        /// The shape of the brick that it touches.
        brick_collision: u8,
        /// Its animation, as its entity numbers them.
        generic_animation: u16,
        /// The one that follows.
        next_generic_animation: u16,
        /// Where it was a frame earlier.
        previous_position: Vec3,
        /// Values that depend on its move mode.
        info: [i32; 4],
        /// The state of a hit, a push or a sprite animation.
        action: [i32; 3],
        /// The size of its super-hit.
        super_hit_size: i16,
        /// The object that hit it.
        hit_by: u8,
        /// The damage that its own hit does.
        hit_force: u8,
        /// Its life points.
        life: i16,
        /// What it drops.
        option_flags: u16,
        /// Its sprite.
        sprite: i16,
        /// Where its Track script's current label is.
        track_label_offset: i16,
        /// Its entity.
        entity: i32,
        /// Its armour.
        armour: u8,
        /// The least and the greatest offset of its box, for x, y and z.
        bounds: [[i16; 2]; 3],
        /// Its heading a frame earlier.
        previous_beta: i32,
        /// The turn in progress.
        turn: Turn,
        /// Where its Track script goes on, or -1.
        track_offset: i16,
        /// How fast it turns.
        turn_speed: i16,
        /// Where its Life script starts, or -1.
        life_offset: i16,
        /// Its animation while it speaks.
        dialogue_animation: u16,
        /// The object that carries it, or -1.
        carrier: i16,
        /// How it is steered.
        move_mode: u8,
        /// The object that it touches.
        touched_object: u8,
        /// The script zone that it is in, or -1.
        zone: i16,
        /// Its Track script's current label.
        label: i16,
        /// The label that its Life script remembered.
        remembered_label: i16,
        /// The behaviour that its Life script remembered.
        remembered_behaviour: i16,
        /// The flags that the scene gave it.
        flags: u32,
        /// The flags that the engine keeps for it.
        work_flags: u32,
        /// How far a door opens.
        door_width: i16,
        /// What happens when its animation ends.
        animation_mode: u8,
        /// The code of the ground under it.
        floor_code: u8,
        /// Its Life script's switch in progress.
        switch: Switch,
        /// The sound that it keeps making.
        looping_sample: i32,
        /// That sound's volume.
        sample_volume: u8,
        /// Where it is.
        position: Vec3,
        /// Its pitch.
        alpha: i32,
        /// Its heading.
        beta: i32,
        /// Its roll.
        gamma: i32,
        /// Its entry of `body.hqr`.
        body: i32,
        /// The one that it is changing to.
        next_body: i32,
        /// Its animation.
        animation: Animation,
    }

    /// An angle on its way to a target.
    Turn {
        /// How fast it changes.
        speed: i32,
        /// The fraction of a step carried over.
        remainder: i32,
        /// When it last changed.
        time: Millis<u32>,
        /// The angle.
        current: i32,
        /// Where it stops.
        target: i32,
    }

    /// A `switch` of a Life script.
    Switch {
        /// The function that is tested.
        function: u8,
        /// The type of its result.
        result_type: u8,
        /// Its result.
        value: i16,
    }

    /// The state of an object's animation.
    Animation {
        /// Its entry of `anim.hqr`.
        entry: i32,
        /// Pointers to the body's texture and to the next body's.
        texture_pointers: [u32; 2],
        /// Non-zero if the offset of [`Self::last`] is a pointer.
        last_is_pointer: u32,
        /// The frame that it is leaving.
        last: Keyframe,
        /// The frame that it is approaching.
        next: Keyframe,
        /// The frame that follows the final one.
        loop_frame: i32,
        /// Where that frame is in the animation.
        loop_offset: u32,
        /// How many frames there are.
        frame_count: u32,
        /// The movement applied since the last frame.
        moved: Vec3,
        /// The alpha, beta and gamma applied since the last frame.
        turned: [i32; 3],
        /// How far it is between the two frames.
        interpolator: u32,
        /// When it was last updated.
        time: Millis<u32>,
        /// What that update did.
        status: u32,
        /// How the root bone moves the object.
        master_flags: u32,
        /// How many bones there are.
        bone_count: u32,
    }

    /// One of the two frames between which an animation stands.
    Keyframe {
        /// Its number.
        frame: i32,
        /// Where it is in the animation.
        offset: u32,
        /// When it is reached.
        time: Millis<u32>,
        /// How many bones it has.
        bone_count: u32,
    }
}
