//! Measures rebuilds against full builds in a game of the retail size, and how the long jobs grow.
//!
//! An argument, `rebuild` or `growth`, runs that half alone.

#[path = "../child/mod.rs"]
mod child;
mod game;

use std::path::Path;
use std::{array, env, fs};

use lba2_project::{build, open, open_game, unpack};
use tempfile::TempDir;

use self::child::{Cost, measure};
use self::game::Scale;

const ROUNDS: usize = 3;
const CACHE: &str = "project/.lba2kit-cache";
const RETAIL: Scale = Scale { open: 10, capped: 10 };
const LONG_JOBS: [&str; 4] = ["unpack", "build", "check", "verify"];

enum Edit {
    /// The first place that has this text gets that.
    Replace(&'static str, &'static str),
    /// The asset of this number and the next ones take the place of the file, one in each round.
    CopyOf(usize),
}

const EDITS: [(&str, Edit); 13] = [
    ("scenes/100.scene", Edit::Replace("  life {", "  life {\n    set_scene_var 1, 1")),
    ("effects/impacts/003.imp", Edit::Replace("flow_sprite ", "flow flow=1\nflow_sprite ")),
    ("effects/flows/030.toml", Edit::CopyOf(1)),
    ("text/en/005.po", Edit::Replace(". The lamp", ". The light")),
    ("sprites/actors/300.png", Edit::CopyOf(100)),
    ("bodies/fixed/070.glb", Edit::CopyOf(1)),
    ("audio/voices/en_003/010.wav", Edit::CopyOf(20)),
    ("rooms/bricks/020.png", Edit::CopyOf(1)),
    ("rooms/100.toml", Edit::CopyOf(1)),
    ("rooms/libraries/000.toml", Edit::Replace("footstep = 1\n", "footstep = 2\n")),
    ("entities/100.toml", Edit::CopyOf(1)),
    ("islands/white_leaf_desert/cubes/01.toml", Edit::Replace("00, ", "01, ")),
    ("video/010.smk", Edit::CopyOf(20)),
];

impl Edit {
    fn make(&self, file: &Path, round: usize) {
        let content = match *self {
            Self::Replace(old, new) => {
                fs::read_to_string(file).unwrap().replacen(old, new, 1).into()
            }
            Self::CopyOf(first) => {
                let donor = file.with_file_name(format!("{:03}", first + round));
                fs::read(donor.with_extension(file.extension().unwrap())).unwrap()
            }
        };
        assert!(content != fs::read(file).unwrap(), "{} stays the same", file.display());
        fs::write(file, content).unwrap();
    }
}

fn job(name: &str) {
    let [game, project, output] = ["game", "project", "out"].map(Path::new);
    match name {
        "unpack" => drop(unpack(game, project).unwrap()),
        "build" => drop(build(project, output).unwrap()),
        "build aside" => drop(build(project, "aside".as_ref()).unwrap()),
        "check" => drop(open(game).unwrap().check()),
        _ => assert!(lba2_content::verify(&open_game(game).unwrap()).unwrap().is_identical()),
    }
}

fn folder_with(scale: Scale) -> TempDir {
    let folder = TempDir::new().unwrap();
    game::write(&folder.path().join("game"), scale);
    folder
}

fn best(rounds: usize, round: impl FnMut(usize) -> Cost) -> Cost {
    (0..rounds).map(round).reduce(|a, b| array::from_fn(|n| a[n].min(b[n]))).unwrap()
}

/// What a job costs when nothing of an earlier run is left.
fn afresh(root: &Path, job: &str) -> Cost {
    let leftovers: &[&str] = match job {
        "unpack" => &["project"],
        "build" => &[CACHE, "out"],
        "build aside" => &[CACHE],
        _ => &[],
    };
    leftovers.iter().for_each(|it| _ = fs::remove_dir_all(root.join(it)));
    measure(root, job)
}

fn rebuilds() {
    let folder = folder_with(RETAIL);
    let root = folder.path();
    measure(root, "unpack");
    let [clock, processor, _] = best(ROUNDS, |_| afresh(root, "build"));
    println!("{:40} {clock:6.2} s {:6}  {processor:6.2} s of processor", "full build", "");
    for (path, edit) in &EDITS {
        let [time, work, _] = best(ROUNDS, |round| {
            edit.make(&root.join("project").join(path), round);
            measure(root, "build")
        });
        println!(
            "{path:40} {time:6.2} s {:6.3}  {work:6.2} s {:6.3}",
            time / clock,
            work / processor
        );
    }
    afresh(root, "build aside");
    let game = open_game(&root.join("out")).unwrap();
    for path in game.archive_names().map(|name| game.path(name)) {
        let [rebuilt, full] =
            ["out", "aside"].map(|it| fs::read(root.join(it).join(&path)).unwrap());
        assert!(rebuilt == full, "{path} differs from that of a full build");
    }
}

fn growth() {
    let tenfold = |Scale { open, capped }| Scale { open: 10 * open, capped: 10 * capped };
    let steps = [
        ("to the retail size", Scale { open: 1, capped: 1 }),
        ("to ten times that", Scale { capped: 1, ..RETAIL }),
    ];
    for (name, smaller) in steps {
        let [before, after] = [smaller, tenfold(smaller)].map(|scale| {
            let folder = folder_with(scale);
            LONG_JOBS.map(|job| best(ROUNDS, |_| afresh(folder.path(), job)))
        });
        println!("tenfold, {name}: clock, processor and memory");
        for ((job, before), after) in LONG_JOBS.iter().zip(before).zip(after) {
            let grown = |n: usize| {
                format!(
                    "{:7.1} {:2} {:4.1} times",
                    after[n],
                    ["s", "s", "MB"][n],
                    after[n] / before[n]
                )
            };
            println!("  {job:7} {}", [0, 1, 2].map(grown).join("  "));
        }
    }
}

fn main() {
    if child::serve(job) {
        return;
    }
    let only = env::args().skip(1).find(|argument| !argument.starts_with('-'));
    for (name, half) in [("rebuild", rebuilds as fn()), ("growth", growth)] {
        if only.as_ref().is_none_or(|only| only == name) {
            half();
        }
    }
}
