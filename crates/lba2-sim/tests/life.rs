//! What Life scripts tell a host, and how they fail. The recordings cover what they do.

use lba2_formats::scene::Scene;
use lba2_formats::script::conditions::CHOICE;
use lba2_formats::script::life::*;
use lba2_formats::script::{Language, track};
use lba2_formats::vocabulary::Inputs;
use lba2_formats::{ArchiveName, Entries, GameVarId, SceneId, TextId};
use lba2_sim::{ActorId, Assets, Badge, Error, Event, Happening, Start, World};
use testkit::{Game, vector};

/// A room whose island has the lines 20 to 23.
const SCENE: SceneId = SceneId(52);
const QUESTION: [u8; 9] = [ADD_CHOICE, 22, 0, ADD_CHOICE, 23, 0, ASK, 21, 0];

/// A game in which the hero has this script, and nobody else has any.
fn game(script: &[u8]) -> Game {
    game_with_track(script, &[track::END])
}

fn game_with_track(life: &[u8], track: &[u8]) -> Game {
    let (mut game, entry) =
        (Game::open(&vector("game")), ArchiveName::SCENE.entry(SCENE.0 as usize + 1));
    let mut scene = Scene::read(&game.read(&entry).unwrap().unwrap()).unwrap();
    scene.actors.iter_mut().for_each(|actor| actor.life = vec![END]);
    (scene.actors[0].life, scene.actors[0].track) = (life.to_vec(), track.to_vec());
    game.replaced.insert(entry, scene.to_bytes().unwrap().into());
    game
}

fn first_tick(script: &[u8], answers: &[i16]) -> Result<Vec<Event>, Error> {
    let game = game(script);
    let assets = Assets::new(&game);
    let mut world = World::new(&assets, &Start::new(SCENE))?;
    answers.iter().for_each(|&answer| world.answer(TextId(answer)));
    world.tick(&assets, Inputs::empty()).map(<[Event]>::to_vec)
}

#[test]
fn events_carry_their_instruction_and_only_changes_are_reported() {
    let script = [SET_GAME_VAR, 100, 5, 0, ADD_GAME_VAR, 100, 0, 0, SAY_AS, 2, 20, 0, END];
    let events = first_tick(&script, &[]).unwrap();
    assert!(events.iter().map(|event| event.place.unwrap().offset).eq([0, 8]));
    assert!(matches!(
        events[0].what,
        Happening::GameVar { var: GameVarId(100), old: 0, new: 5, .. }
    ));
    assert!(matches!(events[1].what, Happening::Said { actor: ActorId(2), text: TextId(20), .. }));
}

#[test]
fn questions_take_the_queued_answers_and_then_the_first_choice() {
    let events = first_tick(&[&QUESTION[..], &QUESTION, &[END]].concat(), &[23]).unwrap();
    let answers = events.iter().map(|event| match event.what {
        Happening::Asked { answer, .. } => Some(answer.0),
        _ => None,
    });
    assert!(answers.eq([Some(23), Some(22)]));
}

#[test]
fn what_the_engine_would_not_survive_is_an_error_at_its_instruction() {
    for (script, offset, cause) in [
        (&[GOTO, 0, 0][..], 0, "the script loops for ever without ending its turn"),
        (&[NOP, SAY, 20], 1, "the script runs past its end"),
        (&[NOP, GOTO, 0xfe, 0xff], 1, "a jump to -2 leaves the script"),
        (&[KILL, 99], 0, "there is no actor 99"),
        (&[SET_SCENE_VAR, 80, 1], 0, "there is no scene variable 80"),
        (&[SHOW_FOUND_ITEM, 40], 0, "there is no item 40"),
        (&[IF, 200], 0, "200 is no condition"),
        (&[IF, CHOICE, 9, 0, 0], 0, "9 is no comparison"),
        (&[ASK, 21, 0], 0, "the question has no choices"),
        (&QUESTION, 6, "the answer 7 is not among the choices: 22, 23"),
    ] {
        let error = first_tick(script, &[7]).unwrap_err();
        assert_eq!((error.place().unwrap().offset, error.cause()), (offset, cause));
    }
}

#[test]
fn spent_money_counts_down_and_then_goes() {
    let game = game(&[GIVE_MONEY, 100, 0, TAKE_MONEY, 40, 0, END]);
    let assets = Assets::new(&game);
    let mut world = World::new(&assets, &Start::new(SCENE)).unwrap();
    let mut counter_after = |ticks| {
        (0..ticks).for_each(|_| _ = world.tick(&assets, Inputs::empty()).unwrap());
        world.overlays().find_map(|overlay| match overlay.badge {
            Badge::Counter { shown, .. } => Some(shown),
            _ => None,
        })
    };
    assert_eq!([1, 50, 100, 1].map(&mut counter_after), [Some(100), Some(80), Some(60), None]);
}

#[test]
fn a_turn_is_cut_off_after_100_000_instructions() {
    let game = game(&[ADD_GAME_VAR, 100, 1, 0, NOP, NOP, NOP, GOTO, 0, 0]);
    let assets = Assets::new(&game);
    let mut world = World::new(&assets, &Start::new(SCENE)).unwrap();
    assert!(world.tick(&assets, Inputs::empty()).is_err());
    assert_eq!(world.progress().game_vars[100], (100_000 / 5) as i16);
}

#[test]
fn so_is_a_track_that_never_waits() {
    let game = game_with_track(&[SET_TRACK, 0, 0, END], &[track::GOTO, 0, 0]);
    let assets = Assets::new(&game);
    let mut world = World::new(&assets, &Start::new(SCENE)).unwrap();
    world.tick(&assets, Inputs::empty()).unwrap();
    let error = world.tick(&assets, Inputs::empty()).unwrap_err();
    assert_eq!(error.place().unwrap().language, Language::Track);
    assert_eq!(error.cause(), "the script loops for ever without ending its turn");
}
