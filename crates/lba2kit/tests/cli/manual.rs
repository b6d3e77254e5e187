//! Every `lba2kit` command that the README and the manual show.
//!
//! Each page has a scratch folder, in which the lines of its `sh` blocks run in order and must
//! succeed. Other programs are passed over. A command within a sentence, or one that never ends,
//! only has its arguments parsed. What a page uses without making it is one of [`provide`]'s.

use std::path::Path;
use std::{fs, thread};

use serde_json::json;
use walkdir::WalkDir;

use crate::sandbox::{Sandbox, vector};

const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const GAME: &str = "path/to/game";
const NEVER_ENDING: [&str; 3] = ["studio", "lsp", "--watch"];

#[test]
fn every_command_works() {
    let docs = WalkDir::new(Path::new(REPOSITORY).join("docs"));
    let mut pages = Vec::from_iter(docs.into_iter().map(|entry| entry.unwrap().into_path()));
    pages.retain(|path| path.extension().is_some_and(|it| it == "md"));
    pages.push(Path::new(REPOSITORY).join("README.md"));
    let commands: usize = thread::scope(|scope| {
        let readers = Vec::from_iter(pages.iter().map(|page| {
            let named = thread::Builder::new().name(page.display().to_string());
            named.spawn_scoped(scope, || follow(page)).unwrap()
        }));
        readers.into_iter().map(|reader| reader.join().unwrap()).sum()
    });
    assert!(commands > 40, "only {commands} commands were found");
}

/// Does what the page says, and counts the commands in its blocks.
fn follow(page: &Path) -> usize {
    let (sandbox, text) = (Sandbox::new(), fs::read_to_string(page).unwrap());
    let (mut printed, mut commands) = (Vec::new(), 0);
    let mut parts = text.split("```");
    while let Some(prose) = parts.next() {
        let quoted = Vec::from_iter(prose.split('`').skip(1).step_by(2));
        quoted.iter().filter_map(|it| arguments(it)).for_each(|it| _ = parse(&sandbox, it));
        match parts.next().and_then(|block| block.split_once('\n')) {
            Some(("sh", lines)) => {
                let lines = lines.lines().filter_map(arguments);
                printed = lines.map(|arguments| run(&sandbox, arguments)).collect();
                commands += printed.len();
            }
            // The tutorial also shows what is printed, and what to add to the file last named.
            Some(_) if !page.ends_with("tutorial.md") => {}
            Some(("text", lines)) => {
                let printed = printed.concat();
                lines.lines().for_each(|line| assert!(printed.contains(line), "{printed}"));
            }
            Some((_, addition)) => {
                let path = quoted.iter().rfind(|word| word.starts_with("game/")).unwrap();
                let old = fs::read_to_string(sandbox.path(path)).unwrap_or_default();
                sandbox.write(path, format!("{old}\n{addition}"));
            }
            None => {}
        }
    }
    if page.ends_with("tutorial.md") {
        assert_eq!(sandbox.json(&["check", "game", "--json"])["findings"], json!([]));
    }
    commands
}

/// The words after the program, if that is ours.
fn arguments(line: &str) -> Option<Vec<String>> {
    let programs = ["lba2kit ", "cargo run -p lba2kit -- "];
    let rest = programs.iter().find_map(|program| line.trim_start().strip_prefix(program))?;
    Some(shlex::split(rest).unwrap())
}

fn parse(sandbox: &Sandbox, arguments: Vec<String>) -> String {
    sandbox.ok(&Vec::from_iter(arguments.iter().map(String::as_str).chain(["--help"])))
}

fn run(sandbox: &Sandbox, mut arguments: Vec<String>) -> String {
    if arguments.iter().any(|word| NEVER_ENDING.contains(&word.as_str())) {
        return parse(sandbox, arguments);
    }
    for word in &mut arguments {
        if word.starts_with("vectors/") || word.starts_with("crates/") {
            *word = format!("{REPOSITORY}/{word}");
        }
    }
    let words = Vec::from_iter(arguments.iter().map(String::as_str));
    let made = words.last().filter(|_| ["new", "unpack"].contains(&words[0]));
    words.iter().filter(|&word| Some(word) != made).for_each(|word| provide(sandbox, word));
    let [command @ .., ">", file] = &words[..] else { return sandbox.ok(&words) };
    sandbox.write(file, sandbox.ok(command));
    String::new()
}

/// Makes the stand-in that `word` names, if it is one and is not there yet.
fn provide(sandbox: &Sandbox, word: &str) {
    let changed = |project: &str, impact: &str| {
        provide(sandbox, GAME);
        sandbox.ok(&["unpack", GAME, project, "--only", "effects"]);
        sandbox.write(&format!("{project}/effects/impacts/{impact}.imp"), "flow flow=0");
    };
    match word {
        _ if sandbox.path(word).exists() => {}
        _ if word.starts_with(GAME) => sandbox.copy(&vector("effects/games/standard"), GAME),
        "mymod" => changed(word, "000"),
        "theirs.lba2mod" => {
            changed("theirs", "001");
            sandbox.ok(&["mod", "pack", "theirs", "-o", word]);
        }
        "port.jsonl.gz" => {
            sandbox.write(word, sandbox.read(&vector("scenes/hero-walk/trace.jsonl.gz")));
        }
        _ => {}
    }
}
