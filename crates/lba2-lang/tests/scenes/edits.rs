//! What edits to the text do to the bytes.

use std::sync::LazyLock;

use lba2_formats::scene::{Patch, Scene};
use lba2_formats::script::{Language, Role, decode, life, track};
use lba2_hqr::Bytes;
use lba2_lang::scene;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::meaning::{FILLERS, MARK, Reading};
use crate::{compile, names, records};

/// Without those that refer to an actor who does not exist: an inserted one could take that number.
static SCENES: LazyLock<Vec<(usize, Bytes)>> = LazyLock::new(|| {
    let all = ["scripts/SCENE.HQR", "game/scene.hqr"].into_iter().flat_map(records);
    all.filter(|(_, bytes)| !lacks_an_actor(&Scene::read(bytes).unwrap())).collect()
});

fn lacks_an_actor(scene: &Scene) -> bool {
    let mut code =
        scene.actors.iter().flat_map(|actor| decode(Language::Life, &actor.life)).flatten();
    code.any(|it| {
        let mut actors =
            it.arguments().iter().filter(|argument| argument.operand.role == Role::Actor);
        actors.any(|actor| actor.value >= scene.actors.len() as i64)
    })
}

#[derive(Debug, Clone, Copy)]
enum Edit {
    InsertStatement,
    RemoveStatement,
    InsertBehaviour,
    RemoveBehaviour,
    InsertActor,
    RemoveActor,
    InsertPoint,
    RemovePoint,
}

const EDITS: &[Edit] = &[
    Edit::InsertStatement,
    Edit::RemoveStatement,
    Edit::InsertBehaviour,
    Edit::RemoveBehaviour,
    Edit::InsertActor,
    Edit::RemoveActor,
    Edit::InsertPoint,
    Edit::RemovePoint,
];

fn word(line: &str, position: usize) -> &str {
    line.split_whitespace().nth(position).unwrap_or_default()
}

fn is_mentioned_once(lines: &[String], name: &str) -> bool {
    let lines = lines.iter().filter(|line| line.contains(name));
    lines
        .flat_map(|line| line.split([' ', ',', '(', ')']))
        .filter(|&word| word == name)
        .nth(1)
        .is_none()
}

impl Edit {
    fn applies_at(self, line: &str) -> bool {
        match self {
            Self::InsertStatement | Self::RemoveStatement => {
                line.starts_with("    ") && FILLERS.contains(&word(line, 0))
            }
            Self::InsertBehaviour => line.starts_with("    behaviour "),
            Self::RemoveBehaviour => line.starts_with("    behaviour new_"),
            Self::InsertActor | Self::RemoveActor => line.starts_with("actor "),
            Self::InsertPoint | Self::RemovePoint => line.starts_with("point "),
        }
    }

    /// Makes the edit at one of the lines where it applies. `name` is for what it inserts.
    fn apply(self, lines: &mut Vec<String>, choice: Index, name: &str) {
        let mut places: Vec<_> =
            (0..lines.len()).filter(|&at| self.applies_at(&lines[at])).collect();
        let first = choice.index(places.len().max(1));
        places.rotate_left(first);
        let must_be_unused = matches!(self, Self::RemoveActor | Self::RemovePoint);
        let is_possible =
            |&at: &usize| !must_be_unused || is_mentioned_once(lines, word(&lines[at], 1));
        let Some(at) = places.into_iter().find(is_possible) else { return };
        match self {
            Self::InsertStatement => lines.insert(at, "    set_body 1; play_sample 2".into()),
            Self::InsertBehaviour => {
                lines.insert(at, format!("    behaviour {name} {{ stop_sample {MARK} }}"));
            }
            Self::InsertActor => {
                let script = "  track { label 0: wait_seconds 1; goto 0 }".into();
                lines.splice(at..at, [format!("actor {name} {{"), script, "}".into()]);
            }
            Self::InsertPoint => lines.insert(at, format!("point {name} 1, 2, 3")),
            Self::RemoveActor => {
                let length = lines[at..].iter().position(|line| line == "}").unwrap();
                lines.drain(at..=at + length);
            }
            Self::RemoveStatement | Self::RemoveBehaviour | Self::RemovePoint => {
                _ = lines.remove(at)
            }
        }
    }
}

fn reading(text: &str) -> Reading<'_> {
    let declared = |start| text.lines().filter(move |line| line.starts_with(start));
    Reading {
        scene: Scene::read(&compile(text)).unwrap(),
        actors: ["hero"].into_iter().chain(declared("actor ").map(|line| word(line, 1))).collect(),
        points: declared("point ").map(|line| word(line, 1)).collect(),
    }
}

/// The patch table by the format's rule, worked out from where the scripts are in the record.
fn expected_patches(scene: &Scene) -> Vec<Patch> {
    let (mut start, mut patches) = (62, Vec::new());
    for (index, actor) in scene.actors.iter().enumerate() {
        let has_film = actor.attributes.flags.bits() & 1 << 18 != 0;
        start += [0, 38 + 6 * usize::from(has_film)][index.min(1)] + 2 * usize::from(index == 1);
        for language in [Language::Track, Language::Life] {
            start += 2;
            for instruction in decode(language, actor.script(language)).flatten() {
                let (position, size) = match (language, instruction.opcode) {
                    (Language::Life, 2 | 4 | life::IF_EDGE | life::IF_ONCE) => (0, 1),
                    (Language::Track, track::TURN_TO | track::FACE_HERO) => (1, 2),
                    (Language::Track, track::WAIT_ANIMS) => (2, 1),
                    (Language::Track, 18 | 36 | 39 | 49) => (2, 4),
                    (Language::Track, track::TURN_RANDOM) => (3, 2),
                    _ => continue,
                };
                patches
                    .push(Patch { size, offset: (start + instruction.offset + position) as i16 });
            }
            start += actor.script(language).len();
        }
    }
    patches
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        cases: 128,
        max_shrink_iters: 100,
        ..Default::default()
    })]

    #[test]
    fn every_reference_survives_random_edits(
        choice: Index,
        edits in prop::collection::vec((prop::sample::select(EDITS), any::<Index>()), 1..24),
    ) {
        let (number, bytes) = choice.get(&SCENES);
        let original = scene::decompile(bytes, &names());
        let mut lines: Vec<_> = original.lines().map(String::from).collect();
        for (index, (edit, choice)) in edits.into_iter().enumerate() {
            edit.apply(&mut lines, choice, &format!("new_{index}"));
        }
        let edited = lines.join("\n");
        let (before, after) = (reading(&original), reading(&edited));
        let (old, new) = (before.meaning(), after.meaning());
        for (name, lines) in new.iter().filter(|(name, _)| !name.contains("new_")) {
            prop_assert_eq!(lines.len(), old[name].len(), "scene {}, {}", number, name);
            for (new, old) in lines.iter().zip(&old[name]) {
                prop_assert_eq!(new, old, "scene {}, {}", number, name);
            }
        }
        prop_assert_eq!(&after.scene.patches, &expected_patches(&after.scene));
        let sizes = |scene: &Scene| Vec::from_iter(scene.actors.iter().map(|a| (a.life.len(), a.track.len())));
        if sizes(&before.scene) != sizes(&after.scene) {
            prop_assert_ne!(before.scene.checksum, after.scene.checksum);
        }
    }
}

#[test]
fn the_checksum_stays_only_while_old_saves_are_sound() {
    let source = "
        hero { life { behaviour a { if zone == 1 { say 1 } } }; track { wait_seconds 1 } }
        actor penguin {}
        zone scenario { number 1 }
        point 1, 2, 3";
    let stored = Scene { checksum: 7, ..Scene::read(&compile(source)).unwrap() };
    let text = scene::decompile(&stored.to_bytes().unwrap(), &names());
    let checksum = |old, new| {
        assert!(text.contains(old), "{old}");
        Scene::read(&compile(&text.replacen(old, new, 1))).unwrap().checksum
    };
    for (old, new) in [("say 1", "say 2"), ("1, 2, 3", "4, 5, 6"), ("music none", "music 3")] {
        assert_eq!(checksum(old, new), 7, "{new}");
    }
    let unsound = [
        ("say 1", "say 1; nop"),
        ("say 1", "nop; nop; nop"),
        ("if zone", "if_once zone"),
        ("actor penguin", "actor {}\nactor penguin"),
        ("zone scenario", "zone ladder {}\nzone scenario"),
    ];
    for (old, new) in unsound {
        assert_ne!(checksum(old, new), 7, "{new}");
        assert_eq!(checksum(old, new), checksum(old, new), "builds must repeat");
    }
}
