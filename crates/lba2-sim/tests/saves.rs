//! Saves that the engine wrote, played on and compared with the state that it reached from them.

use std::fs;

use lba2_formats::SceneId;
use lba2_formats::save::{Payload, Save};
use lba2_formats::vocabulary::Inputs;
use lba2_sim::{Assets, Error, Start, World};
use serde_json::{Value, json};
use testkit::{Game, vector};

/// The engine's name for each field of an actor, and where a trace has it.
const ACTOR_FIELDS: [(&str, &str); 9] = [
    ("x", "/pos/0"),
    ("y", "/pos/1"),
    ("z", "/pos/2"),
    ("beta", "/beta"),
    ("life", "/life_points"),
    ("body", "/body"),
    ("anim", "/anim"),
    ("move", "/move"),
    ("flags", "/flags"),
];

fn read(name: &str) -> Save {
    read_from("recorded", name)
}

fn read_from(set: &str, name: &str) -> Save {
    Save::read(&fs::read(vector(&format!("{set}/saves/{name}.lba"))).unwrap()).unwrap()
}

fn play(save: &Save, ticks: u64) -> Result<Value, Error> {
    play_in("game", save, ticks)
}

fn play_in(game: &str, save: &Save, ticks: u64) -> Result<Value, Error> {
    let game = Game::open(&vector(game));
    let (assets, mut start) = (Assets::new(&game), Start::new(SceneId(0)));
    start.seed = 0;
    let mut world = World::from_save(&assets, &start, save)?;
    for _ in 0..ticks {
        world.tick(&assets, Inputs::empty())?;
    }
    Ok(serde_json::from_str(&world.trace(None).to_string()).unwrap())
}

fn differences(set: &str, game: &str, name: &str) -> Vec<String> {
    let dump = fs::read(vector(&format!("{set}/saves/{name}.json"))).unwrap();
    let dump: Value = serde_json::from_slice(&dump).unwrap();
    let ours = play_in(game, &read_from(set, name), dump["tick"].as_u64().unwrap()).unwrap();
    let mut pairs = [
        ("/timer_ref_hr", "/clock"),
        ("/vars/nonzero", "/game_vars"),
        ("/vars_cube/nonzero", "/cube_vars"),
        ("/hero/last_frame", "/objects/0/frame"),
    ]
    .map(|(theirs, ours)| (theirs.to_owned(), ours.to_owned()))
    .to_vec();
    for id in 0..dump["actors"].as_array().unwrap().len() {
        let of =
            |(theirs, ours)| (format!("/actors/{id}/{theirs}"), format!("/objects/{id}{ours}"));
        pairs.extend(ACTOR_FIELDS.map(of));
    }
    let compare = |(theirs, own): (String, String)| {
        let (expected, found) = (dump.pointer(&theirs).unwrap(), ours.pointer(&own).unwrap());
        (expected != found).then(|| format!("{name}: {theirs} is {found}, not {expected}"))
    };
    pairs.into_iter().filter_map(compare).collect()
}

#[test]
fn a_loaded_game_goes_on_as_in_the_engine() {
    let files = fs::read_dir(vector("recorded/saves")).unwrap().map(|entry| entry.unwrap().path());
    let names: Vec<_> = files
        .filter_map(|path| Some(path.file_name()?.to_str()?.strip_suffix(".lba")?.to_owned()))
        .collect();
    assert!(!names.is_empty());
    let found: Vec<_> =
        names.iter().flat_map(|name| differences("recorded", "game", name)).collect();
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn a_loaded_buggy_rolls_on_as_in_the_engine() {
    assert_eq!(differences("buggy", "buggy/game", "driving"), [""; 0]);
}

#[test]
fn extras_and_flows_are_loaded() {
    let save = read("actors-throwers");
    let shot = save.payload.context.extras[0].position.to_array();
    assert_eq!(play(&save, 0).unwrap()["extras"][0]["pos"], json!(shot));

    let save = read("scripts-effects");
    let flows = |ticks| play(&save, ticks).unwrap()["flows"].as_array().unwrap().len();
    assert_eq!([flows(0), flows(1)], [1, 1]);
}

#[test]
fn a_save_that_does_not_fit_its_scene_is_refused() {
    let refusal = |damage: fn(&mut Save)| {
        let mut save = read("scripts-patrol");
        damage(&mut save);
        play(&save, 0).unwrap_err().to_string()
    };
    assert!(refusal(|save| _ = save.payload.context.objects.pop()).contains("6 actors"));
    assert!(refusal(|save| save.payload.context.behaviour = 99).contains("behaviour 99"));
    assert!(refusal(|save| save.payload.context.objects[2].carrier = 50).contains("no actor 50"));
    let frame = refusal(|save| save.payload.context.objects[2].animation.next.frame = 900);
    assert!(frame.contains("actor 2") && frame.contains("frame 900"), "{frame}");
}

#[test]
fn a_damaged_save_never_panics() {
    /// Past the thumbnail and the variables.
    const ACTORS: usize = 19_200 + 592;
    const STRIDE: usize = 67;
    let game = Game::open(&vector("game"));
    let (assets, mut played) = (Assets::new(&game), 0);
    for name in ["actors-throwers", "actors-wagon", "scripts-effects", "scripts-sprite-tracks"] {
        let mut save = read(name);
        let sound = save.payload.to_bytes().unwrap();
        let words = [i32::MAX, i32::MIN, -2].into_iter().cycle();
        for (at, word) in (ACTORS..sound.len() - 4).step_by(STRIDE).zip(words) {
            let mut bytes = sound.clone();
            bytes[at..at + 4].copy_from_slice(&word.to_le_bytes());
            let Ok(payload) = Payload::read(&bytes) else { continue };
            save.payload = payload;
            if let Ok(mut world) = World::from_save(&assets, &Start::new(SceneId(0)), &save) {
                played += 1;
                _ = (0..3).try_for_each(|_| world.tick(&assets, Inputs::UP).map(drop));
            }
        }
    }
    assert!(played > 0);
}
