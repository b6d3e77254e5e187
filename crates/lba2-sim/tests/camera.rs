//! The exterior camera, where the recordings cannot show it.

use std::cell::Cell;
use std::rc::Rc;

use lba2_formats::vocabulary::Inputs;
use lba2_formats::{Angle, SceneId};
use lba2_sim::{ActorId, Assets, Camera, Error, Occlusion, Start, World};
use testkit::{Game, vector};

/// The hero's script turns him to face the camera.
const SCENE: SceneId = SceneId(14);

/// Hides everything while it is set.
struct Curtain(Rc<Cell<bool>>);

impl Occlusion for Curtain {
    fn hides(&self, _: &World, _: &Assets<'_>, _: ActorId) -> Result<bool, Error> {
        Ok(self.0.get())
    }
}

/// The camera's tilt, turn and distance after a tick with these keys, and one with none.
fn press(world: &mut World, assets: &Assets<'_>, keys: Inputs) -> (Angle, Angle, i32) {
    for keys in [keys, Inputs::empty()] {
        world.tick(assets, keys).unwrap();
    }
    match world.view().camera() {
        Camera::Perspective { alpha, beta, distance, .. } => (alpha, beta, distance),
        camera => panic!("{camera:?} is not an island's"),
    }
}

#[test]
fn it_goes_behind_a_hidden_hero_once_until_he_is_seen_again() {
    let (game, is_drawn) = (Game::open(&vector("exterior/game")), Rc::new(Cell::new(false)));
    let assets = Assets::new(&game).with_sight(Curtain(is_drawn.clone()));
    let mut world = World::new(&assets, &Start::new(SCENE)).unwrap();
    let mut turn_after = |hidden, keys| {
        is_drawn.set(hidden);
        press(&mut world, &assets, keys).1.steps()
    };
    let (behind, aside) = (4082, 3058);
    assert_eq!(turn_after(false, Inputs::empty()), 2048);
    assert_eq!(turn_after(true, Inputs::empty()), behind);
    assert_eq!(turn_after(true, Inputs::CAMERA), aside);
    assert_eq!(turn_after(false, Inputs::empty()), aside);
    assert_eq!(turn_after(true, Inputs::empty()), behind);
}

#[test]
fn keys_choose_between_two_views() {
    let game = Game::open(&vector("exterior/game"));
    let assets = Assets::new(&game);
    let mut world = World::new(&assets, &Start::new(SCENE)).unwrap();
    let mut view_after = |keys| {
        let (alpha, _, distance) = press(&mut world, &assets, keys);
        (alpha.steps(), distance)
    };
    assert_eq!(view_after(Inputs::empty()), (300, 10_500));
    assert_eq!(view_after(Inputs::CAMERA_UP), (530, 17_000));
    assert_eq!(view_after(Inputs::CAMERA_UP), (530, 17_000));
    assert_eq!(view_after(Inputs::CAMERA_DOWN), (300, 10_500));
}
