//! Animations, and `export`.

use std::f32::consts::TAU;

use lba2_formats::animation::{Animation, Frame, Key};
use lba2_formats::{Angle, Millis};
use lba2_hqr::Archive;
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, vector};

const GLB: &str = "p/animations/000.glb";
const TOML: &str = "p/animations/000.toml";

/// The JSON and the buffer of a `.glb` file.
fn split(glb: &[u8]) -> (Value, Vec<u8>) {
    let length = u32::from_le_bytes(glb[12..16].try_into().unwrap()) as usize;
    (serde_json::from_slice(&glb[20..][..length]).unwrap(), glb[28 + length..].to_vec())
}

/// A clip as an editor would save it, with its nodes in another order than their bones.
struct Clip(Value, Vec<u8>);

impl Clip {
    fn new() -> Self {
        let nodes = json!([
            {"name": "bone_02", "translation": [0, 1, 0]},
            {"name": "Bone_01.001", "children": [0]},
            {"name": "bone_00", "children": [1]},
        ]);
        let clips = json!([{"name": "clip", "channels": [], "samplers": []}]);
        let asset = json!({"version": "2.0"});
        let root = json!({"asset": asset, "nodes": nodes, "animations": clips});
        Self(root, Vec::new())
    }

    fn push(list: &mut Value, item: Value) -> usize {
        *list = list.as_array().into_iter().flatten().cloned().chain([item]).collect();
        list.as_array().unwrap().len() - 1
    }

    fn accessor(&mut self, shape: &str, count: usize, numbers: &[f32]) -> usize {
        let view =
            json!({"buffer": 0, "byteOffset": self.1.len(), "byteLength": 4 * numbers.len()});
        self.1.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
        let view = Self::push(&mut self.0["bufferViews"], view);
        let accessor =
            json!({"bufferView": view, "componentType": 5126, "type": shape, "count": count});
        Self::push(&mut self.0["accessors"], accessor)
    }

    /// Rotations have four numbers, and translations three.
    fn with<const N: usize>(mut self, bone: usize, how: &str, ms: &[f32], to: &[[f32; N]]) -> Self {
        let seconds: Vec<_> = ms.iter().map(|ms| ms / 1000.0).collect();
        let input = self.accessor("SCALAR", ms.len(), &seconds);
        let output = self.accessor(&format!("VEC{N}"), to.len(), to.as_flattened());
        let clip = &mut self.0["animations"][0];
        let sampler = json!({"input": input, "output": output, "interpolation": how});
        let sampler = Self::push(&mut clip["samplers"], sampler);
        let target =
            json!({"node": 2 - bone, "path": if N == 4 { "rotation" } else { "translation" }});
        Self::push(&mut clip["channels"], json!({"sampler": sampler, "target": target}));
        self
    }

    fn glb(mut self) -> Vec<u8> {
        self.0["buffers"] = json!([{"byteLength": self.1.len()}]);
        let mut text = self.0.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let [two, whole, json, buffer] =
            [2, 28 + text.len() + self.1.len(), text.len(), self.1.len()]
                .map(|number| (number as u32).to_le_bytes());
        [b"glTF", &two, &whole, &json, b"JSON", &text[..], &buffer, b"BIN\0", &self.1].concat()
    }
}

fn about_x(steps: f32) -> [f32; 4] {
    let (sin, cos) = (steps / 4096.0 * TAU / 2.0).sin_cos();
    [sin, 0.0, 0.0, cos]
}

fn frame(ms: u16, keys: [Key; 2]) -> Frame {
    Frame { duration: Millis(ms), keys: keys.into(), ..Frame::default() }
}

fn nod(ms: u16, steps: i16) -> Frame {
    frame(ms, [Key::rotation([steps, 0, 0]), Key::default()])
}

/// Has the spellings, flags and times that glTF cannot tell apart.
fn odd() -> Animation {
    let keys = |angles, shift| [Key::rotation(angles), Key::translation(shift)];
    let frames = vec![
        Frame { flags: Frame::TURNS, step: [0, 0, 90], ..frame(100, keys([0; 3], [0; 3])) },
        Frame {
            flags: Frame::TURNS | Frame::WEIGHTLESS,
            step: [7, -3, 300],
            turn: [0, -2048, 5].map(Angle),
            ..frame(0, keys([-100, 2000, 1500], [1, -2, 300]))
        },
        Frame { turn: [Angle(9); 3], ..frame(333, keys([50, 5000, 1024], [0; 3])) },
    ];
    Animation { frames, loop_frame: 1, spare: 0 }
}

/// An empty project `p`, with no base.
fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("p/lba2kit.toml", "format = 1");
    sandbox
}

/// The project `p`, unpacked from a game `g` that has only this animation.
fn unpacked(animation: &Animation) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("seed/lba2kit.toml", "format = 1");
    sandbox.write("seed/raw/anim.hqr/000.bin", animation.to_bytes().unwrap());
    sandbox.ok(&["build", "seed", "-o", "g"]);
    sandbox.ok(&["unpack", "g", "p"]);
    sandbox
}

fn built(sandbox: &Sandbox) -> Animation {
    sandbox.ok(&["build", "p", "-o", "out"]);
    let archive = Archive::parse(sandbox.read("out/ANIM.HQR").into()).unwrap();
    Animation::read(&archive.parts(0)[0].content().unwrap()).unwrap()
}

fn compiled(clip: Clip) -> Vec<Frame> {
    let sandbox = project();
    sandbox.write(GLB, clip.glb());
    built(&sandbox).frames
}

#[test]
fn an_edit_of_the_toml_changes_nothing_else() {
    let sandbox = unpacked(&odd());
    sandbox.edit(TOML, "loop_frame = 1", "loop_frame = 2");
    assert_eq!(built(&sandbox), Animation { loop_frame: 2, ..odd() });
}

#[test]
fn an_edit_of_one_key_changes_only_that_key() {
    let sandbox = unpacked(&odd());
    let (root, mut buffer) = split(&sandbox.read(GLB));
    // The channels are the root's two, and then the rotation of bone 1. Its key 1 is frame 0.
    let output = root["animations"][0]["samplers"][2]["output"].as_u64().unwrap() as usize;
    let view = root["accessors"][output]["bufferView"].as_u64().unwrap() as usize;
    let offset = root["bufferViews"][view]["byteOffset"].as_u64().unwrap() as usize + 16;
    buffer[offset..][..16].copy_from_slice(about_x(-200.0).map(f32::to_le_bytes).as_flattened());
    sandbox.write(GLB, Clip(root, buffer).glb());

    let mut expected = odd();
    expected.frames[0].keys[0].values[0] = 3896;
    assert_eq!(built(&sandbox), expected);
    let diff = sandbox.json(&["diff", "g", "p", "--json"]).to_string();
    assert!(diff.contains("[3896, 0, 0]") && diff.matches("\"field\"").count() == 1, "{diff}");
}

#[test]
fn the_sample_animations_build_the_same_with_no_base() {
    let (sandbox, game) = (project(), vector("game"));
    sandbox.ok(&["unpack", &game, "all", "--only", "animations"]);
    sandbox.copy("all/animations", "p/animations");
    sandbox.ok(&["build", "p", "-o", "out"]);
    let plain = |path: &str| {
        let archive = Archive::parse(sandbox.read(path).into()).unwrap();
        let entries = (0..archive.len()).filter_map(|slot| archive.parts(slot).first());
        let read = entries.map(|entry| Animation::read(&entry.content().unwrap()).unwrap());
        let frames = read.flat_map(|animation| animation.frames);
        let wrapped = |key: &Key| key.values.map(|value| Angle(value).steps());
        let plain = |frame: Frame| {
            let keys: Vec<_> = frame.keys.iter().map(wrapped).collect();
            (frame.duration, frame.step, frame.flags, frame.turn.map(Angle::steps), keys)
        };
        frames.map(plain).collect::<Vec<_>>()
    };
    assert_eq!(plain("out/ANIM.HQR"), plain(&format!("{game}/anim.hqr")));
    assert_eq!(
        split(&sandbox.read("p/animations/000.glb")).0["meshes"].as_array().unwrap().len(),
        1
    );
}

#[test]
fn samples_give_back_the_keys_that_fall_between_them() {
    let base = Animation { frames: vec![nod(110, 400), nod(190, 0)], ..Animation::default() };
    let sandbox = unpacked(&base);
    let times: Vec<_> = (0..8).map(|n| n as f32 * 1000.0 / 24.0).collect();
    let nodding = |ms: &f32| about_x(600.0 * (ms / 110.0).min((300.0 - ms) / 190.0));
    let samples: Vec<_> = times.iter().map(nodding).collect();
    sandbox.write(GLB, Clip::new().with(1, "LINEAR", &times, &samples).glb());
    assert_eq!(built(&sandbox).frames, [nod(110, 600), nod(190, 0)]);
}

#[test]
fn samples_that_interpolation_gives_are_dropped() {
    let times: Vec<_> = (1..=11).map(|n| n as f32 * 40.0).collect();
    let samples: Vec<_> = (0..=10).map(|n| about_x(100.0 * n.min(10 - n) as f32)).collect();
    let frames = compiled(Clip::new().with(1, "LINEAR", &times, &samples));
    assert_eq!(frames, [nod(200, 500), nod(200, 0)]);
}

#[test]
fn steps_hold_and_splines_ease() {
    let (ends, flat) = ([about_x(0.0), about_x(512.0)], [0.0; 4]);
    let steps = compiled(Clip::new().with(1, "STEP", &[0.0, 400.0], &ends));
    assert_eq!(steps, [nod(380, 0), nod(20, 512)]);

    let spline = [flat, ends[0], flat, flat, ends[1], flat];
    let eased = compiled(Clip::new().with(1, "CUBICSPLINE", &[0.0, 400.0], &spline));
    assert_eq!(eased.iter().map(|frame| frame.duration.0).sum::<u16>(), 400);
    assert_eq!((&eased[0], eased.last().unwrap().keys[0].values[0]), (&nod(40, 14), 512));
}

#[test]
fn the_root_moves_the_actor_and_other_bones_shift_from_their_rest() {
    let clip = Clip::new().with(0, "LINEAR", &[0.0, 500.0], &[[0.0; 3], [0.0, 0.0, 0.5]]);
    let clip = clip.with(2, "LINEAR", &[0.0], &[[0.25, 1.0, 0.0]]);
    let pose = frame(500, [Key::default(), Key::translation([256, 0, 0])]);
    assert_eq!(compiled(clip), [Frame { step: [0, 0, 512], ..pose }]);
}

#[test]
fn bad_files_are_refused_with_their_cause() {
    let sandbox = project();
    let refused = |word| sandbox.refused(&["build", "p", "-o", "out"], &["animations/000", word]);
    let clip = |times: &[f32]| Clip::new().with(1, "LINEAR", times, &[about_x(0.0), about_x(9.0)]);
    let good = clip(&[0.0, 100.0]).glb();
    for (glb, word) in [
        (good[..40].to_vec(), "cut short"),
        (clip(&[100.0, 0.0]).glb(), "order of time"),
        (clip(&[0.0]).glb(), "1 times and 2 values"),
        (clip(&[0.0, 70_000.0]).glb(), "65535 ms"),
        (Clip::new().with(2, "LINEAR", &[0.0], &[[40.0; 3]]).glb(), "32 m"),
    ] {
        sandbox.write(GLB, glb);
        refused(word);
    }
    sandbox.write(GLB, good);
    for (toml, word) in [
        ("weightless = [1]", "no frame 1"),
        ("clip = 'run'", "the file has: clip"),
        ("loop = 0", "unknown field"),
        ("loop_frame = 1", "loop-past-end"),
        ("bones = 32", "animation-bones"),
    ] {
        sandbox.write(TOML, toml);
        refused(word);
    }
    sandbox.write(TOML, "\u{feff}\r\nWeightless\t= true\r\n");
    assert!(built(&sandbox).frames[0].is_weightless());
}

#[test]
fn the_engines_limits_are_checked() {
    for (frames, rule) in [
        (vec![], "empty-animation"),
        (vec![nod(40_000, 0)], "animation-frame-too-long"),
        (vec![nod(20, 0); 1300], "animation-over-cache"),
    ] {
        let (sandbox, animation) = (project(), Animation { frames, ..Animation::default() });
        sandbox.write("p/raw/anim.hqr/000.bin", animation.to_bytes().unwrap());
        assert!(sandbox.run(&["check", "p"]).stdout.contains(rule), "{rule}");
    }
}

#[test]
fn an_entity_is_exported_with_its_animations_by_name() {
    let sandbox = Sandbox::new();
    let result = sandbox.json(&["export", &vector("game"), "entity:0", "-o", "a.GLB", "--json"]);
    assert_eq!(result["bytes"], sandbox.read("a.GLB").len());
    let (root, _) = split(&sandbox.read("a.GLB"));
    let names: Vec<_> = root["animations"].as_array().unwrap().iter().map(|a| &a["name"]).collect();
    assert!(names.contains(&&json!("idle")) && names.contains(&&json!("walk")), "{names:?}");
    assert_eq!(root["skins"].as_array().unwrap().len(), 1);
}

#[test]
fn export_says_what_it_cannot_write() {
    let (sandbox, game) = (Sandbox::new(), vector("game"));
    for (thing, file, word) in [
        ("entity:0", "a.obj", ".glb"),
        ("character:9999", "a.glb", "has no character 9999"),
        ("flow:1", "a.glb", "glTF form"),
        ("island:mars", "a.glb", "the islands are"),
    ] {
        sandbox.refused(&["export", &game, thing, "-o", file], &[word]);
    }
}
