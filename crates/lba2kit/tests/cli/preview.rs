//! `preview`.

use std::io::Cursor;

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, vector};

const SMALL: [&str; 2] = ["--size", "160x120"];

fn starter() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok(&["new", "p", "--template", "effects"]);
    sandbox
}

/// A starter whose impact 0 is `script`.
fn starter_with(script: &str) -> Sandbox {
    let sandbox = starter();
    sandbox.write("p/effects/impacts/000-explosion.imp", script);
    sandbox
}

#[track_caller]
fn preview(sandbox: &Sandbox, impact: &str, file: &str, options: &[&str]) -> Value {
    sandbox.json(&[&["preview", "p", impact, "-o", file, "--json"], options].concat())
}

/// The width of a PNG, and the pixels of its first frame.
fn pixels(file: &[u8]) -> (usize, Vec<u8>) {
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    (reader.next_frame(&mut pixels).unwrap().width as usize, pixels)
}

#[test]
fn a_gif_lasts_as_long_as_it_reports() {
    let sandbox = starter();
    let report = preview(&sandbox, "explosion", "new/folder/a.gif", &[]);
    let file = sandbox.read("new/folder/a.gif");
    let decoder = gif::Decoder::new(&file[..]).unwrap();
    assert_eq!((decoder.width(), decoder.height()), (640, 480));
    let delays: Vec<_> = decoder.into_iter().map(|frame| frame.unwrap().delay).collect();
    assert!(delays.len() > 50 && delays.iter().all(|&delay| delay == 2));
    assert_eq!(report["frames"], delays.len());
    assert_eq!(report["duration_ms"], 20 * delays.len());
    assert_eq!(report["notes"], json!([]));
}

#[test]
fn the_extension_or_the_option_chooses_the_format() {
    let sandbox = starter();
    let cases = [
        ("a.GIF", None, "GIF89a"),
        ("a.Apng", None, "acTL"),
        ("a.PNG", None, "IDAT"),
        ("a.WAV", None, "WAVE"),
        ("b.png", Some("APNG"), "acTL"),
        ("b", Some("gif"), "GIF89a"),
    ];
    for (name, format, mark) in cases {
        let format = format.map_or(vec![], |format| vec!["--format", format]);
        preview(&sandbox, "knockout", name, &[&SMALL[..], &format].concat());
        let head = String::from_utf8_lossy(&sandbox.read(name)[..900]).into_owned();
        assert!(head.contains(mark) && head.contains("acTL") == (mark == "acTL"), "{name}");
    }
}

#[test]
fn the_whole_effect_is_shown_and_fills_much_of_the_picture() {
    let sandbox = starter();
    sandbox.copy(&vector("effects/games/standard"), "game");
    let effects = [("p", "explosion"), ("p", "fireworks"), ("game", "0"), ("game", "22")];
    for ((path, impact), camera) in effects.into_iter().flat_map(|e| [(e, "iso"), (e, "persp")]) {
        let every_tick = ["--frames", "256", "--no-grid", "--camera", camera, "-o", "a.png"];
        sandbox.ok(&[&["preview", path, impact], &every_tick[..], &SMALL].concat());
        let (width, sheet) = pixels(&sandbox.read("a.png"));
        let drawn = || (0..sheet.len()).filter(|&at| sheet[at] != sheet[0]);
        let span = |place: &dyn Fn(usize) -> usize| {
            (drawn().map(place).min().unwrap(), drawn().map(place).max().unwrap())
        };
        let ((left, right), (top, bottom)) = (span(&|at| at % 160), span(&|at| at / width % 120));
        let case = format!("{impact}, {camera}: {left} to {right}, {top} to {bottom}");
        assert!(left > 0 && top > 0 && right < 159 && bottom < 119, "{case}");
        assert!(right - left > 64 || bottom - top > 48, "{case}");
    }
}

#[test]
fn each_option_changes_the_picture_and_nothing_else_does() {
    let sandbox = starter();
    let picture = |impact, options: &[&str]| {
        preview(&sandbox, impact, "a.png", &[&SMALL, options].concat());
        sandbox.read("a.png")
    };
    let plain = picture("sparks", &[]);
    assert!(plain == picture("1", &["--facing", "4096"]));
    for option in ["--seed=2", "--camera=iso", "--facing=-1024", "--zoom=2", "--height=900"] {
        assert!(plain != picture("sparks", &[option]), "{option}");
    }
}

#[test]
fn a_game_looks_like_the_project_that_it_was_built_from() {
    let sandbox = starter();
    sandbox.ok(&["build", "p", "-o", "game"]);
    sandbox.ok(&["preview", "game", "0", "-o", "game.png"]);
    sandbox.ok(&["preview", "p", "0", "-o", "project.png"]);
    assert!(sandbox.read("game.png") == sandbox.read("project.png"));
}

#[test]
fn the_sound_is_the_sample_at_its_pitch() {
    let sandbox = starter_with("sample sample=boom pitch=8192 spread=0 volume=127");
    preview(&sandbox, "0", "a.wav", &[]);
    let samples = |name| {
        let reader = hound::WavReader::open(sandbox.path(name)).unwrap();
        (reader.spec().sample_rate, reader.into_samples().map(Result::unwrap).collect::<Vec<i16>>())
    };
    let ((rate, mix), (_, boom)) = (samples("a.wav"), samples("p/audio/samples/000-boom.wav"));
    assert_eq!((rate, mix.len()), (44100, 2 * boom.len()));
    assert!(mix.iter().step_by(2).zip(&boom).take(5000).all(|(left, sample)| left == sample));
}

#[test]
fn an_empty_impact_gives_valid_files_and_a_note() {
    let sandbox = starter_with("; nothing yet\n");
    for name in ["a.gif", "a.apng", "a.png"] {
        let report = preview(&sandbox, "0", name, &[]);
        assert_eq!(report["notes"], json!(["the impact draws nothing"]));
    }
    assert_eq!(gif::Decoder::new(&sandbox.read("a.gif")[..]).unwrap().into_iter().count(), 1);
    assert_eq!(pixels(&sandbox.read("a.apng")).0, 640);
    assert!(sandbox.run(&["preview", "p", "0", "-o", "a.wav"]).stderr.contains("no sound"));
    assert!(hound::WavReader::open(sandbox.path("a.wav")).unwrap().duration() > 0);
}

#[test]
fn an_endless_effect_stops_at_the_cap_or_the_duration() {
    let sandbox = starter_with("throw_pof shape=star alpha=0 beta=0 speed=0 weight=0 scale=500");
    let report = preview(&sandbox, "0", "a.gif", &SMALL);
    assert_eq!(report["duration_ms"], 10_000);
    assert!(report["notes"][0].as_str().unwrap().contains("still going"));
    let report = preview(&sandbox, "0", "a.apng", &["--duration", "200", "--tick", "40"]);
    assert_eq!((&report["frames"], &report["notes"]), (&json!(5), &json!([])));
}

#[test]
fn bad_input_is_explained_and_nothing_is_written() {
    let sandbox = starter_with("throw_obj body=99 alpha=0 beta=0 speed=1 weight=1 spin=0 force=0");
    sandbox.write("a.gif", "an earlier picture");
    sandbox.refused(&["preview", "p", "0", "-o", "a.gif"], &["body 99"]);
    let sandbox = starter();
    sandbox.refused(&["preview", "p", "splsh", "-o", "a.gif"], &["splsh", "splash"]);
    sandbox.refused(&["preview", "p", "999", "-o", "a.gif"], &["999"]);
    sandbox.refused(&["preview", "p", "65536", "-o", "a.gif"], &["65536"]);
    sandbox.refused(&["preview", "nowhere", "0", "-o", "a.gif"], &["nowhere"]);
}

#[test]
fn wrong_usage_has_status_2() {
    let sandbox = starter();
    for option in ["--zoom=0", "--zoom=nan", "--tick=0", "--size=1x1", "--size=big", "--frames=0"] {
        let outcome = sandbox.run(&["preview", "p", "0", "-o", "a.gif", option]);
        assert_eq!(outcome.status, Some(2), "{option}: {}", outcome.stderr);
    }
    let outcome = sandbox.run(&["preview", "p", "0", "-o", "a.mp4"]);
    assert!(outcome.status == Some(2) && outcome.stderr.contains("--format"));
}

#[test]
fn inputs_are_never_overwritten() {
    let sandbox = starter();
    sandbox.copy(&vector("effects/games/standard"), "game");
    sandbox.ok(&["unpack", "game", "mod"]);
    for (path, output) in [
        ("game", "game/RESS.HQR"),
        ("mod", "mod/../game/SAMPLES.HQR"),
        ("p", "p/lba2kit.toml"),
        ("p", "p/audio/samples/000-boom.wav"),
    ] {
        sandbox.refused(&["preview", path, "0", "--format", "wav", "-o", output], &["input"]);
    }
    sandbox.write("p/a.wav", "an earlier sound");
    preview(&sandbox, "0", "p/a.wav", &[]);
}
