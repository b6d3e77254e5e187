//! The state of the game, apart from its objects and effects.

use super::layout::{Layout, layouts};
use super::{Extra, Flow, Object};
use crate::{Millis, Vec3};

impl Context {
    /// The chapter of the story.
    pub fn chapter(&self) -> i16 {
        self.game_vars[253]
    }

    /// Object 0.
    pub fn hero(&self) -> Option<&Object> {
        self.objects.first()
    }

    /// The time at which the saved positions hold: the latest animation time of any object.
    pub fn frame_timer(&self) -> Option<Millis<u32>> {
        self.objects.iter().map(|object| object.animation.time).max()
    }
}

layouts! {
    /// One whole state of the game.
    Context {
        /// Variables that outlive a scene. 0 to 39 are the inventory, and 251 is the clovers.
        game_vars: [i16; 256],
        /// The scene's variables.
        cube_vars: [u8; 80],
        /// 0 normal, 1 athletic, 2 aggressive, 3 discreet, 4 to 13 vehicles and outfits.
        behaviour: u8,
        /// Twinsun's money.
        kashes: u16,
        /// Zeelich's money.
        zlitos: u16,
        /// The level of magic.
        magic_level: u8,
        /// The magic that is left.
        magic_points: u8,
        /// Small keys.
        keys: u8,
        /// How many clovers can be carried.
        clover_boxes: i16,
        /// Where the hero entered the scene. An x of -1 makes the engine restart it.
        scene_start: Vec3,
        /// The cell on which the camera is centred.
        camera_cell: Vec3,
        /// The inventory item in hand.
        weapon: u8,
        /// The game timer, which is ahead of [`Self::frame_timer`].
        timer: Millis<u32>,
        /// The object that the camera follows.
        followed_object: u8,
        /// The behaviour that the hero goes back to.
        remembered_behaviour: u8,
        /// The body that the hero goes back to.
        remembered_body: u8,
        /// Each holomap marker's flags. Loading uses the low two bits.
        holomap: [u8; 305],
        /// The state of each inventory item.
        inventory: [Item; 40],
        /// The scene's checksum. If the loaded scene has another, the engine restarts it.
        checksum: u32,
        /// The last frame's input.
        input: [i32; 4],
        /// Non-zero if speech bubbles are shown.
        speech_bubbles: u8,
        /// Non-zero while the hero acts.
        action: u8,
        /// The item being used.
        inventory_action: i32,
        /// The magic ball.
        magic_ball: MagicBall,
        /// Non-zero on a ladder.
        climbing: u8,
        /// The height at which a fall began.
        fall_start: i32,
        /// Non-zero in a camera zone.
        camera_zone: u8,
        /// The selected place in the inventory.
        inventory_selection: i32,
        /// The slot of the horn's extra.
        horn_extra: i32,
        /// Non-zero while the penguin is out.
        penguin_active: u8,
        /// A pointer to the ladder's zone.
        ladder_pointer: u32,
        /// The darts.
        darts: [Dart; 3],
        /// The scene's objects, the hero first.
        objects: Vec<Object> = [i32; 100],
        /// What the scripts have written into themselves.
        patches: Patches,
        /// The live projectiles and pickups. Their slots are not saved.
        extras: Vec<Extra> = [u8; 50],
        /// The scene's zones.
        zones: Vec<Zone> = [i32; 255],
        /// What is shown over the scene.
        overlays: Vec<Overlay> = [u8; 10],
        /// The live flows. Their slots are not saved.
        flows: Vec<Flow> = [u8; 10],
        /// The exterior camera.
        camera: Camera,
        /// The black bars.
        letterbox: Letterbox,
        /// Non-zero if textures move.
        animated_textures: u8,
        /// The random range of pitch for the sounds of scripts.
        sample_spread: i32,
        /// Their pitch.
        sample_pitch: i32,
        /// Their volume.
        sample_volume: i32,
        /// The buggy's state.
        buggy_state: u8,
        /// Both of the engine's buggies, used or not.
        buggies: [Buggy; 2],
        /// The memory slate.
        slate: Slate,
        /// Which exterior view is chosen.
        camera_view: i32,
    }

    /// An inventory item's state.
    Item {
        /// What is left of its power.
        charge: i32,
        /// Its flags.
        flags: i32,
        /// The variant of its model.
        model: i16,
    }

    /// The hero's magic ball.
    MagicBall {
        /// The slot of its extra, or -1.
        extra: i32,
        /// Its type.
        kind: u8,
        /// Its count of bounces.
        bounces: u8,
        /// Its flags.
        flags: u32,
    }

    /// A dart, carried or lying in a scene.
    Dart {
        /// Where it lies.
        position: Vec3,
        /// Its elevation.
        alpha: i32,
        /// Its heading.
        beta: i32,
        /// The scene where it lies.
        cube: i32,
        /// Its flags.
        flags: i32,
    }

    /// The values of a scene's patches. Splitting them needs the scene.
    Patches {
        /// How many there are.
        count: i32,
        /// Their bytes, end to end.
        values: Vec<u8> = [u32; super::MAX_PAYLOAD],
    }

    /// The words of a zone that scripts can change.
    Zone {
        /// Info word 1.
        info1: i32,
        /// Info word 2.
        info2: i32,
        /// Info word 3.
        info3: i32,
        /// Info word 7.
        info7: i32,
    }

    /// A number, picture or text shown over the scene.
    Overlay {
        /// What is shown.
        number: i16,
        /// Its place across.
        x: i16,
        /// Its place down.
        y: i16,
        /// Its type.
        kind: i16,
        /// A value that depends on the type.
        info: i16,
        /// How it moves.
        movement: i16,
        /// When it goes.
        end: Millis<u32>,
    }

    /// The exterior camera.
    Camera {
        /// Its distance from the target.
        distance: i32,
        /// Its elevation.
        alpha: i32,
        /// Its heading.
        beta: i32,
        /// Its roll.
        gamma: i32,
        /// What the player has added to the heading.
        added_beta: i32,
        /// What it looks at.
        target: Vec3,
    }

    /// The black bars of a cut scene.
    Letterbox {
        /// Non-zero if they are wanted.
        on: u8,
        /// Their clock.
        timer: Millis,
        /// Their latest height.
        last_y: i32,
        /// Their height when they started to move.
        first_y: i32,
        /// How long they move for.
        duration: Millis,
        /// The first row that is drawn.
        clip_top: i32,
        /// The last row that is drawn.
        clip_bottom: i32,
    }

    /// A buggy.
    Buggy {
        /// Where it is.
        position: Vec3,
        /// The scene where it is.
        cube: i32,
        /// Its heading.
        beta: i32,
        /// Its pitch.
        alpha: i32,
        /// Its roll.
        gamma: i32,
        /// Its wheels.
        wheels: [Wheel; 4],
        /// The heading of the front wheels.
        steering: i32,
        /// Its acceleration.
        acceleration: i32,
        /// How fast it turns.
        turn_speed: i32,
        /// How fast it goes.
        speed: i32,
        /// When it last moved.
        timer: Millis,
    }

    /// A buggy's wheel.
    Wheel {
        /// How far it has rolled.
        angle: i32,
        /// Where it is.
        position: Vec3,
    }

    /// The memory slate.
    Slate {
        /// The picture on each page.
        pages: [i8; 5],
        /// The page on show.
        current: u8,
        /// How many pages are in use.
        count: u8,
    }
}
