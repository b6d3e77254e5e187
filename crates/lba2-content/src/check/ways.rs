//! What the hero cannot get to, and who stands in a wall.

use std::collections::BTreeSet;

use lba2_formats::scene::{Scene, Zone};
use lba2_formats::script::{self, Language, Role};
use lba2_formats::vocabulary::{ActorFlags, ZoneKind};
use lba2_formats::{Namespace, SceneId, Vec3};
use lba2_lang::{Part, Spot};
use lba2_sim::nav::Map;
use lba2_sim::{Assets, Start, World};

use super::references::exists;
use super::{Checker, rules};
use crate::Game;
use crate::kinds::entity::BEHAVIOURS;
use crate::kinds::scene::PENGUIN;
use crate::record::RecordId;
use crate::refs::Index;
use crate::table::Table;

rules! {
    "Ways"
    UNREACHABLE: Warning "unreachable-zone",
        "An exit, or another zone that only the hero sets off, to which no way leads from his start, \
         his arrivals or a point in his scripts. It is not said of a scene with a carrier, a fragment \
         or changing decor. Flying over water does not count as a way.",
        "The zone never fires.",
        "Move it, or make a way to it. `nav map` shows what he can reach.";
    ACTOR_IN_WALL: Warning "actor-in-wall",
        "The hero, or an actor that collides with scenery, starts inside a wall or a piece of decor.",
        "It lifts the actor on top, or leaves it stuck.",
        "Move the actor.";
    ARRIVAL_IN_WALL: Warning "arrival-in-wall",
        "An exit that puts the hero inside a wall or a piece of decor, wherever in it he goes through.",
        "It lifts him on top, or leaves him stuck.",
        "Change `arrival`, which is where the exit's low corner lands.";
}

/// The scenes to survey, each with those that lead to it.
pub(super) fn scenes(game: &Game, index: &Index) -> impl Iterator<Item = (usize, BTreeSet<usize>)> {
    let has_entities = game.count(Namespace::Entity).is_some_and(|count| count > 0);
    let count = game.count(Namespace::Scene).filter(|_| has_entities).unwrap_or(0);
    let present = |&number: &usize| exists(game, Namespace::Scene, number as i64) == Some(true);
    (0..count).filter(present).map(|number| {
        let users = index.users(Namespace::Scene, number as i64);
        (number, users.filter_map(|user| user.number_in(Namespace::Scene)).collect())
    })
}

/// The game as a survey needs it. Only the hero has a body, so no other's is loaded or depended on.
pub(super) fn with_hero_alone(game: &Game) -> Game {
    let table = Table::Entities;
    let others = BEHAVIOURS..game.len(table).unwrap_or(0);
    let blanks = others.map(|index| (RecordId::Item { table, index }, Some(table.filler())));
    game.with(&blanks.collect()).unwrap_or_else(|_| game.clone())
}

/// A scene that lacks its room, its island or its hero is passed over.
pub(super) fn survey(
    checker: &mut Checker<'_>,
    number: usize,
    neighbours: &BTreeSet<usize>,
) -> Option<()> {
    let assets = Assets::new(checker.game);
    let mut raise = |scene, rule, spot, message: String| {
        let record = RecordId::of(Namespace::Scene, scene);
        record.into_iter().for_each(|record| checker.at(record).raise(rule, spot, &message));
    };
    let mut world = load(&assets, number)?;
    let (id, scene) = (world.scene(), assets.scene(world.scene()).ok()?);
    world.open_all_ways();
    let mut map = world.floor_plan(&assets);
    let mut starts = vec![world.actors()[0].position()];

    for (index, start) in scene.actors.iter().map(|actor| &actor.attributes).enumerate() {
        let collides = start.flags.contains(ActorFlags::HITS_SCENERY) && index != PENGUIN;
        let place = [start.x, start.y, start.z].map(i32::from).into();
        if (index == 0 || collides) && map.is_in_wall(place) {
            let spot = Spot::field("position").within(Part::Actor(index));
            let who = if index == 0 { "the hero" } else { "this actor" };
            raise(number, ACTOR_IN_WALL, spot, format!("{who} starts inside a wall"));
        }
    }
    for (from, other) in neighbours.iter().filter_map(|&it| Some((it, load(&assets, it)?))) {
        let leads_here =
            |zone: &Zone| zone.known_kind() == Some(ZoneKind::Exit) && zone.number == id.0;
        let plan = other.floor_plan(&assets);
        for (index, exit) in other.zones().iter().enumerate().filter(|(_, it)| leads_here(it)) {
            let places: Vec<_> = plan.arrivals(exit).collect();
            if let Some(Vec3 { x, y, z }) = places.first()
                && places.iter().all(|&place| map.is_in_wall(place))
            {
                let spot = Spot::field("arrival").within(Part::Zone(index));
                let message = format!("the hero arrives inside a wall of {id}, at {x}, {y}, {z}");
                raise(from, ARRIVAL_IN_WALL, spot, message);
            }
            starts.extend(places);
        }
    }
    let own = scene.zones.iter().enumerate().filter(|(_, zone)| is_the_heros(zone, scene));
    if own.clone().next().is_some() && !may_change_its_ways(scene, &map) {
        starts.into_iter().chain(points_of_the_hero(scene)).for_each(|start| map.reach_from(start));
        for (index, _) in own.filter(|(_, zone)| !map.reaches(zone)) {
            let spot = Spot::field("from").within(Part::Zone(index));
            raise(number, UNREACHABLE, spot, "the hero cannot reach this zone".into());
        }
    }
    Some(())
}

fn load(assets: &Assets<'_>, scene: usize) -> Option<World> {
    World::new(assets, &Start::new(SceneId(scene.try_into().ok()?))).ok()
}

fn may_change_its_ways(scene: &Scene, map: &Map) -> bool {
    map.has_changing_decor()
        || scene.zones.iter().any(|zone| zone.known_kind() == Some(ZoneKind::Fragment))
        || scene.actors.iter().any(|actor| actor.attributes.flags.contains(ActorFlags::CARRIER))
}

fn points_of_the_hero(scene: &Scene) -> impl Iterator<Item = Vec3> {
    let instructions = [Language::Life, Language::Track].into_iter().flat_map(|language| {
        script::decode(language, scene.actors[0].script(language)).map_while(Result::ok)
    });
    let numbers = instructions.filter_map(|it| usize::try_from(it.find(Role::Point)?).ok());
    numbers.filter_map(|number| scene.points.get(number).copied())
}

/// Whether nobody else can set it off.
fn is_the_heros(zone: &Zone, scene: &Scene) -> bool {
    let mut others = scene.actors.iter().skip(PENGUIN + 1).map(|actor| actor.attributes.flags);
    match zone.known_kind() {
        Some(ZoneKind::Exit | ZoneKind::Bonus | ZoneKind::Text | ZoneKind::Ladder) => true,
        Some(ZoneKind::Scenario) => !others.any(|flags| flags.contains(ActorFlags::TESTS_ZONES)),
        _ => false,
    }
}
