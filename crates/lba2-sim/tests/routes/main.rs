//! Routes arrive when they are played afresh, and say why when there is none.

mod goals;

use lba2_formats::vocabulary::{Inputs, ZoneKind};
use lba2_formats::{SceneId, Vec3};
use lba2_sim::nav::{Goal, Hindrance, Route, Shortfall, Standing, Target, Way};
use lba2_sim::{Assets, Start, World};
use testkit::{Game, vector};

fn goal(scene: i16, place: [i32; 3]) -> Goal {
    Goal::new(SceneId(scene), Target::Position(place.into()))
}

fn start(assets: &Assets<'_>, scene: SceneId) -> World {
    World::new(assets, &Start::new(scene)).unwrap()
}

/// Finds a route, and makes sure of it on a world that the search never saw.
fn route(assets: &Assets<'_>, from: SceneId, goal: Goal) -> Result<Route, Shortfall> {
    let (route, mut world) = (start(assets, from).route(assets, goal)?, start(assets, from));
    route.keys.iter().for_each(|&keys| _ = world.tick(assets, keys).unwrap());
    assert_eq!(world.trace(None).to_string(), route.end.trace(None).to_string());
    if let Target::Position(place) = goal.target {
        let Vec3 { x, y, z } = world.actors()[0].position() - place;
        assert!(world.scene() == goal.scene && x * x + y * y + z * z <= Route::NEAR.pow(2));
    }
    Ok(route)
}

#[test]
fn nearly_all_places_where_the_hero_was_recorded_are_reached() {
    let game = Game::open(&vector("game"));
    let assets = Assets::new(&game);
    let goals = goals::seeded("scenes", 200).into_iter();
    let missed: Vec<_> = goals.filter(|&goal| route(&assets, goal.scene, goal).is_err()).collect();
    assert!(missed.len() <= 4, "{missed:?}");
}

#[test]
fn he_jumps_onto_a_step() {
    let game = Game::open(&vector("game"));
    let found = route(&Assets::new(&game), SceneId(10), goal(10, [23259, 1280, 20000])).unwrap();
    assert!(found.keys.iter().any(|keys| keys.contains(Inputs::ACTION)));
}

#[test]
fn he_jumps_off_a_plateau_whose_cliffs_hold_him_back() {
    let game = Game::open(&vector("exterior/game"));
    route(&Assets::new(&game), SceneId(12), goal(12, [17855, 721, 22960])).unwrap();
}

#[test]
fn he_climbs_a_ladder_that_the_map_shows() {
    let game = Game::open(&vector("outdoors/game"));
    let (assets, scene) = (Assets::new(&game), SceneId(42));
    let map = start(&assets, scene).map(&assets);
    let up = map.crossings().find(|it| it.way == Way::Ladder && it.to.y > it.from.y).unwrap().to;
    assert!(map.spots().any(|spot| (spot.position, spot.standing) == (up, Standing::Reached)));
    route(&assets, scene, goal(42, up.to_array())).unwrap();
}

#[test]
fn he_goes_through_a_door_and_over_an_edge() {
    let game = Game::open(&vector("outdoors/game"));
    let assets = Assets::new(&game);
    for from in [34, 36].map(SceneId) {
        let zones = start(&assets, from).zones().to_vec();
        let exit = zones.iter().find(|zone| zone.known_kind() == Some(ZoneKind::Exit)).unwrap();
        let goal = Goal::new(SceneId(exit.number), Target::Scene);
        assert_eq!(route(&assets, from, goal).unwrap().end.scene(), goal.scene);
    }
}

#[test]
fn a_failure_names_the_nearest_place_and_what_is_in_the_way() {
    let game = Game::open(&vector("game"));
    let assets = Assets::new(&game);
    let failure = |goal: Goal| route(&assets, goal.scene, goal).unwrap_err();
    let over_water = failure(goal(16, [9147, 256, 6284]));
    assert_eq!((over_water.hindrance, over_water.nearest.z), (Hindrance::DeadlyGround, 7424));
    assert_eq!(failure(goal(11, [20064, 2816, 7388])).hindrance, Hindrance::Height(1024));
    assert!(failure(goal(1, [i32::MAX, i32::MIN, 0])).distance > 30_000);
    let elsewhere = route(&assets, SceneId(1), Goal::new(SceneId(2), Target::Scene));
    assert_eq!(elsewhere.unwrap_err().hindrance, Hindrance::NoExit);
}

#[test]
fn a_search_gives_up_when_it_has_played_its_ticks() {
    let game = Game::open(&vector("game"));
    let (assets, mut goal) = (Assets::new(&game), goal(10, [23259, 1280, 20000]));
    assert_eq!(goal.most_ticks, 500_000);
    goal.most_ticks = route(&assets, goal.scene, goal).unwrap().keys.len() as u32 - 1;
    assert_eq!(route(&assets, goal.scene, goal).unwrap_err().hindrance, Hindrance::TooLong);
}
