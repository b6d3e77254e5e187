//! What holds of any world: it can be cloned, and no script or key makes it panic or hang.

use std::ops::Range;

use lba2_formats::field::Width;
use lba2_formats::scene::Scene;
use lba2_formats::script::{Language, Operand, Role, conditions};
use lba2_formats::vocabulary::{ActorFlags, EngineVariable, Inputs};
use lba2_formats::{ArchiveName, Entries, GameVarId, Millis, SceneId};
use lba2_sim::{Assets, Start, World};
use proptest::test_runner::{RngAlgorithm, TestRng};
use rand::{Rng, RngExt};
use testkit::{Game, vector};

/// `LBA2KIT_RANDOM_RUNS` asks for more.
const RUNS: u64 = 150;

fn seeded(seed: u64) -> TestRng {
    TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4))
}

/// Keys that stay down for a while, as a player's do.
fn keys(rng: &mut TestRng, ticks: usize) -> Vec<Inputs> {
    let mut held = Inputs::empty();
    let mut next = || {
        if rng.random_ratio(1, 6) {
            let rare = rng.next_u32() & rng.next_u32() & rng.next_u32() & rng.next_u32();
            held = Inputs::from_bits_retain(rare | (rng.next_u32() & rng.next_u32() & 0x19f));
        }
        held
    };
    (0..ticks).map(|_| next()).collect()
}

#[test]
fn a_clone_goes_on_as_the_original_would_have() {
    clones_agree("game", &[19, 28, 31, 37, 45, 48, 53]);
}

#[test]
fn so_does_a_clone_on_an_island() {
    clones_agree("outdoors/game", &[30, 32, 36, 37, 40, 44]);
    clones_agree("buggy/game", &[23, 26]);
}

fn clones_agree(game: &str, scenes: &[i16]) {
    let game = Game::open(&vector(game));
    let assets = Assets::new(&game);
    let play = |mut world: World, keys: &[Inputs]| {
        let mut line =
            |&keys| world.tick(&assets, keys).map(drop).map(|()| world.trace(None).to_string());
        (keys.iter().map(&mut line).collect::<Vec<_>>(), world)
    };
    for &scene in scenes {
        let keys = keys(&mut seeded(scene as u64), 240);
        let new = || World::new(&assets, &Start::new(SceneId(scene))).unwrap();
        let (whole, _) = play(new(), &keys);
        let (_, halfway) = play(new(), &keys[..100]);
        // Whatever the two share, playing one must leave the other as it was.
        let (first, second) =
            (play(halfway.clone(), &keys[100..]).0, play(halfway, &keys[100..]).0);
        assert!(
            whole.iter().all(Result::is_ok) && first == whole[100..] && second == first,
            "scene {scene}"
        );
    }
}

#[test]
fn random_scripts_and_keys_never_panic() {
    play_at_random("game", 1..54);
}

#[test]
fn nor_do_they_on_an_island() {
    play_at_random("outdoors/game", 30..46);
}

#[test]
fn nor_do_they_with_the_buggy() {
    play_at_random("buggy/game", 10..29);
}

fn play_at_random(game: &str, scenes: Range<i16>) {
    let runs = std::env::var("LBA2KIT_RANDOM_RUNS").map_or(RUNS, |runs| runs.parse().unwrap());
    let mut game = Game::open(&vector(game));
    let mut ticks = 0;
    for run in 0..runs {
        let rng = &mut seeded(run);
        let mut start = Start::new(SceneId(rng.random_range(scenes.clone())));
        (start.seed, start.tick) = (rng.next_u32(), Millis([1, 16, 20, 40, 250][run as usize % 5]));
        start.game_vars = (0..40).map(|item| (GameVarId(item), rng.random_range(0..2))).collect();
        start.demo = rng.random_ratio(1, 10);

        let entry = ArchiveName::SCENE.entry(start.scene.0 as usize + 1);
        game.replaced.clear();
        let scene = scrambled(Scene::read(&game.read(&entry).unwrap().unwrap()).unwrap(), rng);
        game.replaced.insert(entry, scene.to_bytes().unwrap().into());

        let assets = Assets::new(&game);
        let Ok(mut world) = World::new(&assets, &start) else { continue };
        for keys in keys(rng, 60) {
            if let Some(item) = EngineVariable::from_number(rng.random_range(0..1000)) {
                _ = world.use_item(item);
            }
            // An error leaves a state that has to bear more ticks, as an editor may ask for them.
            ticks += u64::from(world.tick(&assets, keys).is_ok());
        }
    }
    println!("{runs} runs, {ticks} ticks without an error");
    assert!(ticks > 10 * runs, "the scripts fail too soon to test much: {ticks} ticks");
}

fn scrambled(mut scene: Scene, rng: &mut TestRng) -> Scene {
    let counts = Counts { actors: scene.actors.len() as i64, points: scene.points.len() as i64 };
    for _ in 0..rng.random_range(1..4) {
        let actor = &mut scene.actors[rng.random_range(0..counts.actors) as usize];
        (actor.life, actor.track) =
            (script(Language::Life, counts, rng), script(Language::Track, counts, rng));
        if rng.random_ratio(1, 3) {
            actor.attributes.move_type = rng.random_range(0..15);
            actor.attributes.flags ^= ActorFlags::from_bits_retain(1 << rng.random_range(0..22));
        }
    }
    scene
}

#[derive(Clone, Copy)]
struct Counts {
    actors: i64,
    points: i64,
}

/// Whole instructions, whose operands mostly make sense.
fn script(language: Language, counts: Counts, rng: &mut TestRng) -> Vec<u8> {
    let mut bytes = Vec::new();
    for _ in 0..rng.random_range(1..12) {
        let row = &language.opcodes()[rng.random_range(1..language.opcodes().len())];
        bytes.push(row.number);
        let (mut result, mut previous) = (None, 0);
        for operand in row.operands {
            let operand = match operand.role {
                Role::Condition => {
                    let condition = &conditions::ALL[rng.random_range(0..conditions::ALL.len())];
                    bytes.push(condition.number);
                    result = condition.result.as_ref();
                    condition.operands.first()
                }
                Role::Compared | Role::Switched => result.or(Some(operand)),
                Role::MoveArgument => Operand::of_move(previous),
                _ => Some(operand),
            };
            if let Some(operand) = operand {
                previous = value(operand, bytes.len() + operand.width.size(), counts, rng);
                operand.width.write(previous, &mut bytes);
            }
        }
    }
    bytes.push(0);
    bytes
}

/// `next` is the offset that follows the operand.
fn value(operand: &Operand, next: usize, counts: Counts, rng: &mut TestRng) -> i64 {
    let whole = operand.width.range();
    match operand.role {
        _ if rng.random_ratio(1, 40) => rng.random_range(whole),
        Role::Number | Role::Angle if rng.random_ratio(1, 4) => {
            [*whole.start(), *whole.end()][rng.random_range(0..2)]
        }
        Role::Number | Role::Angle if operand.width != Width::U8 => rng.random_range(0..4096),
        Role::Jump => next as i64,
        Role::OwnLife | Role::OwnTrack | Role::ActorLife | Role::ActorTrack | Role::Video => 0,
        Role::Actor => rng.random_range(0..counts.actors),
        Role::Point => rng.random_range(0..counts.points.max(1)),
        Role::Animation | Role::Item => rng.random_range(0..40),
        Role::MoveType | Role::HeroMode => rng.random_range(0..14),
        _ => rng.random_range(0..6),
    }
}
