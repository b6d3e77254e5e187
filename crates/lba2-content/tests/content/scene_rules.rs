//! Each hazard of scenes, with an input that raises it and a near miss that does not.

use lba2_content::{Access, Content, Finding, Game};
use lba2_formats::scene::{Actor, Scene, Zone};
use lba2_formats::script::conditions::{self, GAME_VAR, SCENE_VAR};
use lba2_formats::script::{life, track};
use lba2_formats::vocabulary::{ActorFlags, ZoneKind};
use lba2_formats::{ArchiveName, SampleId, Vec3};

use crate::fixture::{project, rules, vector_game};

fn idle() -> Actor {
    let mut actor = Actor { life: vec![life::END], track: vec![track::END], ..Actor::default() };
    (actor.attributes.body, actor.attributes.info1) = (255, -1);
    actor
}

fn zone(kind: ZoneKind, number: i16) -> Zone {
    Zone { kind: kind as i16, number, ..Zone::default() }
}

/// A sound scene of three actors and a point, after `edit`.
fn scene(edit: impl FnOnce(&mut Scene)) -> Scene {
    let mut scene =
        Scene { actors: vec![idle(); 3], points: vec![Vec3::default()], ..Scene::default() };
    scene.ambients.iter_mut().for_each(|ambient| ambient.sample = SampleId(-1));
    edit(&mut scene);
    scene.patches = scene.derived_patches().unwrap();
    scene
}

fn living(statements: &[u8]) -> Scene {
    scene(|scene| scene.actors[2].life = [statements, &[life::END]].concat())
}

fn tracking(statements: &[u8]) -> Scene {
    scene(|scene| scene.actors[2].track = [statements, &[track::END]].concat())
}

fn with(base: &Game, number: usize, scene: &Scene) -> Content {
    project(base, &[(&format!("raw/scene.hqr/{}.bin", number + 1), scene.to_bytes().unwrap())])
}

fn alone(scene: &Scene) -> Content {
    with(&Game::default(), 0, scene)
}

#[track_caller]
fn raises_over(base: &Game, rule: &str, hit: Scene, miss: Scene) {
    assert_eq!([hit, miss].map(|scene| rules(&with(base, 0, &scene).check_build())), [rule, ""]);
}

#[track_caller]
fn raises<T>(rule: &str, [hit, miss]: [T; 2], make: impl Fn(T) -> Scene) {
    raises_over(&Game::default(), rule, make(hit), make(miss));
}

/// A test of a variable at the start of a script, which goes on to the next statement either way.
fn test_of(condition: u8, variable: u8) -> Vec<u8> {
    match condition {
        GAME_VAR => vec![life::IF, GAME_VAR, variable, 0, 1, 0, 8, 0],
        _ => vec![life::IF, condition, variable, 0, 1, 7, 0],
    }
}

#[test]
fn limits_of_a_scene() {
    raises("too-many-actors", [101, 100], |n| scene(|s| s.actors.resize(n, idle())));
    raises("too-many-zones", [256, 255], |n| {
        scene(|s| s.zones = vec![zone(ZoneKind::Scenario, 0); n])
    });
    raises("too-many-scene-points", [256, 255], |n| scene(|s| s.points.resize(n, Vec3::default())));
    raises("too-many-patches", [501, 500], |n| tracking(&[track::WAIT_ANIMS, 1, 0].repeat(n)));
    raises("far-patch", [32_700, 32_000], |n| {
        tracking(&[vec![track::NOP; n], vec![track::WAIT_ANIMS, 1, 0]].concat())
    });
    raises("no-penguin", [1, 2], |n| scene(|s| s.actors.truncate(n)));
    raises("penguin-info", [10, 9], |n| scene(|s| s.actors[1].attributes.info1 = n));
    raises("patch-table", [0, 1], |kept| {
        let mut scene = tracking(&[track::WAIT_ANIMS, 1, 0]);
        scene.patches.truncate(kept);
        scene
    });
}

#[test]
fn rules_that_depend_on_the_scene_number() {
    let at = |number, scene: &Scene| rules(&with(&Game::default(), number, scene).check());
    assert_eq!([255, 254].map(|n| at(n, &living(&[]))), ["high-scene", ""]);
    assert_eq!([193, 192].map(|n| at(n, &living(&[life::ASK, 0, 0]))), ["ask-in-demo", ""]);
}

#[test]
fn what_cannot_be_decoded() {
    let bytes = living(&[]).to_bytes().unwrap();
    let cut = |n: usize| {
        project(&Game::default(), &[("raw/scene.hqr/1.bin", bytes[..bytes.len() - n].into())])
    };
    assert_eq!([1, 0].map(|n| rules(&cut(n).check())), ["malformed-scene", ""]);
    raises("broken-script", [&[life::SAY][..], &[life::SAY, 0, 0]], living);
    raises("broken-script", [life::NOP, life::RETURN], |last| {
        scene(|s| s.actors[0].life = vec![last])
    });
    raises("stray-target", [2, 3], |to| living(&[life::GOTO, to, 0]));
    raises("stray-target", [[1, 0], [255, 255]], |[a, b]| living(&[life::SET_TRACK_OF, 1, a, b]));
}

#[test]
fn limits_of_operands() {
    raises("high-scene-var", [80, 79], |n| living(&[life::SET_SCENE_VAR, n, 1]));
    raises("high-item", [40, 39], |n| living(&[life::SET_ITEM_STATE, n, 1]));
    raises("too-many-choices", [11, 10], |n| living(&[life::ADD_CHOICE, 0, 0].repeat(n)));
    raises("stray-actor", [100, 2], |n| living(&[life::KILL, n]));
}

#[test]
fn slips_of_the_engine() {
    raises("move-of-dead", [1, 0], |actor| living(&[life::SET_MOVE_OF, actor, 2, 0]));
    raises("goto-nowhere", [[255, 255], [3, 0]], |[a, b]| tracking(&[track::GOTO, a, b]));
    raises("case-width", [&[0][..], &[0, 0]], |value| {
        let inner = if value.len() == 1 { conditions::KEYS } else { conditions::LIFE };
        let switches = [life::SWITCH, conditions::MONEY, life::SWITCH, inner, life::END_SWITCH];
        living(
            &[
                &switches[..],
                &[life::CASE, 9 + value.len() as u8, 0, 0],
                value,
                &[life::END_SWITCH],
            ]
            .concat(),
        )
    });
}

#[test]
fn what_never_ends_or_never_runs() {
    raises("endless-track", [track::NOP, track::WAIT_ANIM], |step| {
        tracking(&[track::LABEL, 0, step, track::GOTO, 0, 0])
    });
    raises("endless-track", [track::NOP, track::WAIT_ANIM], |step| {
        tracking(&[step, track::LOOP, 3, 3, 0, 0, track::GOTO, 1, 0])
    });
    raises("unreachable-behaviour", [0, 4], |to| {
        let start = |to| [life::SET_BEHAVIOUR, to, 0, life::END_BEHAVIOUR];
        living(&[start(to), start(4)].concat())
    });
    raises("unreachable-behaviour", [0, 1], |to| {
        let mut scene = living(&[life::END_BEHAVIOUR; 2]);
        scene.actors[0].life = vec![life::SET_BEHAVIOUR_OF, 2, to, 0, life::END];
        scene
    });
}

#[test]
fn variables_that_nothing_sets() {
    raises("never-set", [6, 5], |set| {
        living(&[test_of(SCENE_VAR, 5), vec![life::ADD_SCENE_VAR, set, 1]].concat())
    });
    raises("never-set", [250, 251], |tested| living(&test_of(GAME_VAR, tested)));
    let [sets_another, sets_it] =
        [101, 100].map(|n| with(&Game::default(), 1, &living(&[life::STORE_LABEL, n])));
    let raised =
        |base: Content| rules(&with(base.game(), 0, &living(&test_of(GAME_VAR, 100))).check());
    assert_eq!([sets_another, sets_it].map(raised), ["never-set", ""]);
}

#[test]
fn what_the_scene_lacks() {
    raises("missing-actor", [3, 2], |n| living(&[life::KILL, n]));
    raises("missing-actor", [3, 255], |n| living(&[life::IF, conditions::COLLISION, 0, n, 6, 0]));
    raises("missing-scene-point", [1, 0], |n| tracking(&[track::GO_TO, n]));
    raises("missing-scene-point", [1, 0], |n| {
        scene(|s| (s.actors[2].attributes.move_type, s.actors[2].attributes.info3) = (9, n))
    });
    raises("missing-zone", [ZoneKind::Rail, ZoneKind::Ladder], |kind| Scene {
        zones: vec![zone(kind, 4)],
        ..living(&[life::SET_LADDER_ZONE, 4, 1])
    });
    raises("missing-scene", [1, 0], |n| living(&[life::CHANGE_SCENE, n]));
    raises("missing-scene", [1, 0], |n| scene(|s| s.zones = vec![zone(ZoneKind::Exit, n)]));
}

const ASSETS: [&str; 6] =
    ["ress.hqr", "text.hqr", "samples.hqr", "spriraw.hqr", "sprites.hqr", "objfix.hqr"];

#[test]
fn what_the_game_lacks() {
    let base = vector_game("game", &ASSETS);
    let ids =
        lba2_formats::Entries::read(&base, &lba2_formats::text::ids_entry(0, 0)).unwrap().unwrap();
    for (rule, hit, miss) in [
        ("missing-text", &[life::SAY, 0, 99][..], &[life::SAY, ids[0], ids[1]][..]),
        ("missing-sample", &[life::PLAY_SAMPLE, 0, 99], &[life::PLAY_SAMPLE, 0, 0]),
        ("missing-impact", &[life::IMPACT_AT_POINT, 0, 0, 99], &[life::IMPACT_AT_POINT, 0, 0, 0]),
        ("missing-flow", &[life::FLOW_AT, 0, 255], &[life::FLOW_AT, 0, 0]),
        ("missing-actor-body", &[life::SET_BODY, 200], &[life::SET_BODY_OF, 0, 200]),
        ("missing-animation", &[life::SET_ANIM, 0, 99], &[life::SET_ANIM, 0, 0]),
    ] {
        raises_over(&base, rule, living(hit), living(miss));
        assert_eq!(rules(&alone(&living(hit)).check()), "", "{rule} without its archive");
    }
    let [hit, miss] = [9999, 0].map(|n| scene(|s| s.actors[2].attributes.entity = n));
    raises_over(&base, "missing-entity", hit, miss);
    let [hit, miss] = [ActorFlags::SPRITE, ActorFlags::empty()].map(|flags| {
        scene(|s| (s.actors[2].attributes.flags, s.actors[2].attributes.sprite) = (flags, 9999))
    });
    raises_over(&base, "missing-sprite", hit, miss);
}

#[test]
fn the_recorded_games_have_no_errors() {
    for folder in ["game", "exterior/game"] {
        let game = vector_game(folder, &[&ASSETS[..], &["scene.hqr"]].concat());
        let errors: Vec<_> =
            Content::from(game).check().into_iter().filter(Finding::is_error).collect();
        assert_eq!(errors, [], "{folder}");
    }
}

#[test]
fn flows_are_unused_only_when_every_user_can_be_read() {
    let base = vector_game("game", &ASSETS);
    let spare = project(
        &base,
        &[(
            "effects/flows/200.toml",
            lba2_lang::flow::decompile(&[0; 36], &Default::default()).into(),
        )],
    );
    let base = spare.game().clone();
    let unused = |content: Content| {
        content.check().iter().filter(|f| f.message == "nothing uses flow 200").count()
    };
    assert_eq!(unused(with(&base, 0, &living(&[]))), 1);
    assert_eq!(unused(with(&base, 0, &living(&[life::FLOW_AT, 0, 200]))), 0);
    assert_eq!(unused(with(&base, 0, &living(&[life::SAY]))), 0);
    assert_eq!(unused(base.into()), 0);
}

#[test]
fn a_new_checksum_is_noted() {
    let base = alone(&living(&[]));
    let notes = |checksum| {
        let edited = with(base.game(), 0, &Scene { checksum, ..living(&[life::NOP]) });
        [edited.check(), edited.check_build()].map(|all| Vec::from_iter(all.iter().map(|f| f.rule)))
    };
    assert_eq!(notes(1), [["saves-restart"]; 2]);
    assert!(notes(0).iter().all(Vec::is_empty));
}

#[test]
fn a_project_with_no_base_gets_the_size_entry() {
    let scene = living(&[]);
    let size = alone(&scene).entries().read(&ArchiveName::SCENE.entry(0)).unwrap().unwrap();
    assert_eq!(*size, (scene.to_bytes().unwrap().len() as u32).to_le_bytes());
}

#[test]
fn refs_says_who_reads_who_writes_and_what_leads_to_a_scene() {
    let statements =
        [test_of(GAME_VAR, 253), vec![life::NEXT_CHAPTER, life::CHANGE_SCENE, 7]].concat();
    let content = alone(&Scene { zones: vec![zone(ZoneKind::Exit, 7)], ..living(&statements) });
    let uses = |thing| {
        Vec::from_iter(content.uses(thing).unwrap().uses.into_iter().map(|it| (it.by, it.access)))
    };
    assert_eq!(
        uses("var:253"),
        [("if".into(), Some(Access::Read)), ("next_chapter".into(), Some(Access::Write))]
    );
    assert_eq!(uses("cube 7"), [("change_scene".into(), None), ("exit".into(), None)]);
}

#[test]
fn a_build_reports_in_another_scene_only_what_the_edit_caused() {
    let setter = with(&Game::default(), 1, &living(&[life::STORE_LABEL, 100]));
    let faulty = living(&[test_of(GAME_VAR, 100), vec![life::KILL, 3]].concat());
    let base = with(setter.game(), 0, &faulty);
    let built = |statements| rules(&with(base.game(), 1, &living(statements)).check_build());
    assert_eq!(built(&[life::NOP, life::STORE_LABEL, 100]), "");
    assert_eq!(built(&[life::NOP]), "never-set");
}

#[test]
fn a_zone_with_its_corners_reversed() {
    raises("empty-zone", [-1, 0], |x1| {
        scene(|scene| scene.zones = vec![Zone { x1, ..zone(ZoneKind::Scenario, 0) }])
    });
}

#[test]
fn a_test_for_a_label_that_is_not_there() {
    raises("missing-label", [9, 3], |label| {
        scene(|scene| {
            scene.actors[2].life = vec![life::IF, conditions::LABEL, 0, label, 6, 0, life::END];
            scene.actors[2].track = vec![track::LABEL, 3, track::END];
        })
    });
}

#[test]
fn another_actor_in_the_place_of_the_penguin() {
    let base = alone(&scene(|_| {})).game().clone();
    let with_entity = |actor: usize| scene(|scene| scene.actors[actor].attributes.entity = 15);
    raises_over(&base, "penguin-displaced", with_entity(1), with_entity(2));
}
