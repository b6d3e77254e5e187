//! What the hero cannot get to, and who stands in a wall.

use std::collections::BTreeSet;

use lba2_formats::scene::{Scene, Zone};
use lba2_formats::script::{self, Language, Role};
use lba2_formats::vocabulary::{ActorFlags, ZoneKind};
use lba2_formats::{Namespace, SceneId, Vec3};
use lba2_lang::{Part, Spot};
use lba2_sim::nav::Map;
use lba2_sim::{Assets, Start, World};

use super::{Checker, Rule, rules};
use crate::Game;
use crate::record::RecordId;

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

/// It is put away until it is used.
const PENGUIN: usize = 1;

/// A rule that is broken in a scene, which need not be the one under survey.
type Breach = (usize, &'static Rule, Spot, String);

/// Surveys the scenes that are `wanted`. One that lacks its room, its island or its hero is passed over.
pub(super) fn check(checker: &mut Checker<'_>, wanted: impl Fn(&RecordId) -> bool) {
    let (game, index) = (checker.game, checker.index);
    let record = |number: usize| RecordId::of(Namespace::Scene, number).filter(|it| game.has(it));
    let count = game.count(Namespace::Scene).filter(|_| !index.entities.is_empty()).unwrap_or(0);
    let scenes: Vec<_> = (0..count).filter(|&n| record(n).is_some_and(|it| wanted(&it))).collect();
    let breaches = game.each("Surveying", &scenes, |&number| {
        let users = index.users(Namespace::Scene, number as i64);
        survey(game, number, users.filter_map(|user| user.number_in(Namespace::Scene)).collect())
    });
    for (scene, rule, spot, message) in breaches.into_iter().flatten().flatten() {
        if let Some(record) = record(scene) {
            checker.at(record).raise(rule, spot, message);
        }
    }
}

fn survey(game: &Game, number: usize, neighbours: BTreeSet<usize>) -> Option<Vec<Breach>> {
    let assets = Assets::new(game);
    let mut world = load(&assets, number)?;
    let (id, scene) = (world.scene(), assets.scene(world.scene()).ok()?);
    world.open_all_ways();
    let (mut map, mut breaches) = (world.floor_plan(&assets), Vec::new());
    let mut starts = vec![world.actors()[0].position()];

    for (index, start) in scene.actors.iter().map(|actor| &actor.attributes).enumerate() {
        let collides = start.flags.contains(ActorFlags::HITS_SCENERY) && index != PENGUIN;
        let place = [start.x, start.y, start.z].map(i32::from).into();
        if (index == 0 || collides) && map.is_in_wall(place) {
            let spot = Spot::field("position").within(Part::Actor(index));
            let who = if index == 0 { "the hero" } else { "this actor" };
            breaches.push((number, ACTOR_IN_WALL, spot, format!("{who} starts inside a wall")));
        }
    }
    for (from, other) in neighbours.into_iter().filter_map(|it| Some((it, load(&assets, it)?))) {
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
                breaches.push((from, ARRIVAL_IN_WALL, spot, message));
            }
            starts.extend(places);
        }
    }
    let own = scene.zones.iter().enumerate().filter(|(_, zone)| is_the_heros(zone, scene));
    if own.clone().next().is_some() && !may_change_its_ways(scene, &map) {
        starts.into_iter().chain(points_of_the_hero(scene)).for_each(|start| map.reach_from(start));
        for (index, _) in own.filter(|(_, zone)| !map.reaches(zone)) {
            let spot = Spot::field("from").within(Part::Zone(index));
            breaches.push((number, UNREACHABLE, spot, "the hero cannot reach this zone".into()));
        }
    }
    Some(breaches)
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
