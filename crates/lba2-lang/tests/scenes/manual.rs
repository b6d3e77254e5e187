//! Keeps `docs/scenes.md` true. `LBA2KIT_BLESS=1` rewrites its tables.

use std::{env, fs};

use lba2_formats::script::{Opcode, Operand, Role, conditions, life, track};
use lba2_formats::vocabulary::{
    ActorFlags, Bonuses, CameraFlags, EngineVariable, GenericAnimation, GenericBody, HeroMode,
    MoveType, Sides, Vocabulary, Word,
};
use lba2_lang::scene::{self, Property};

use crate::compile;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/scenes.md");

fn code(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("`{text}`") }
}

fn written(operand: &Operand) -> Option<String> {
    match operand.role {
        Role::Scratch(_) | Role::Comparison | Role::Compared => None,
        Role::MoveArgument => Some("[ACTOR or POINT]".into()),
        Role::Actor if operand.name == "object" => Some("ACTOR".into()),
        Role::OwnLife | Role::ActorLife => Some("BEHAVIOUR".into()),
        Role::OwnTrack | Role::ActorTrack => Some("LABEL".into()),
        _ => Some(operand.name.to_uppercase()),
    }
}

fn opcodes(heading: &str, rows: &[Opcode]) -> String {
    let row = |row: &Opcode| {
        let mut operands: Vec<_> = row.operands.iter().filter_map(written).collect();
        let is_case = row.operands.iter().any(|operand| operand.role == Role::Switched);
        if is_case {
            operands.reverse();
        }
        let is_lone = is_case || row.operands.iter().any(|operand| operand.role == Role::Compared);
        let operands = operands.join(if is_lone { " -> " } else { ", " });
        let usage = match row.result {
            _ if operands.is_empty() => row.name.into(),
            Some(_) => format!("{}({operands})", row.name),
            None => format!("{} {operands}", row.name),
        };
        let range = row.result.map(|result| result.width.range().into_inner());
        let range = range.map(|(least, most)| format!(" Compared with {least} to {most}."));
        let (engine, help, range) = (code(row.engine_name), row.help(), range.unwrap_or_default());
        format!("| `{usage}` | {help}{range} | {} | {engine} |\n", row.number)
    };
    let rows: String = rows.iter().map(row).collect();
    format!("| {heading} | Meaning | Byte | In the engine |\n|---|---|---|---|\n{rows}")
}

fn properties() -> String {
    let row = |&&Property { name, count, default, help, .. }: &&Property| {
        format!("| `{name}` | {count} | {default} | {help} |\n")
    };
    let blocks = scene::blocks().into_iter().filter(|(_, properties)| !properties.is_empty());
    let sections = blocks.map(|(block, properties)| {
        let rows: String = properties.iter().map(row).collect();
        format!(
            "### `{block}`\n\n| Property | Values | Default | Meaning |\n|---|---|---|---|\n{rows}"
        )
    });
    sections.collect::<Vec<_>>().join("\n")
}

fn vocabulary() -> String {
    let section = |(title, vocabulary): (&str, &Vocabulary)| {
        let row = |&Word { name, value, engine_name, .. }: &Word| {
            format!("| `{name}` | {value} | {} |\n", code(engine_name))
        };
        let rows: String = vocabulary.words.iter().map(row).collect();
        format!("### {title}\n\n| Name | Number | In the engine |\n|---|---|---|\n{rows}")
    };
    let all = [
        ("Animations", GenericAnimation::VOCABULARY),
        ("Bodies", GenericBody::VOCABULARY),
        ("Move types", MoveType::VOCABULARY),
        ("Hero modes", HeroMode::VOCABULARY),
        ("Actor flags", ActorFlags::VOCABULARY),
        ("Bonuses", Bonuses::VOCABULARY),
        ("Sides", Sides::VOCABULARY),
        ("Camera flags", CameraFlags::VOCABULARY),
        ("Game variables and items", EngineVariable::VOCABULARY),
    ];
    all.map(section).join("\n")
}

fn page() -> String {
    fs::read_to_string(PATH).unwrap().replace("\r\n", "\n")
}

#[test]
fn the_tables_are_true() {
    let sections = [
        ("properties", properties()),
        ("life", opcodes("Statement", life::ALL)),
        ("conditions", opcodes("Condition", conditions::ALL)),
        ("track", opcodes("Statement", track::ALL)),
        ("vocabulary", vocabulary()),
    ];
    let fresh = sections.iter().fold(page(), |page, (name, content)| {
        let (open, close) = (format!("<!-- generated: {name} -->\n"), "<!-- end -->");
        let (before, rest) = page.split_once(&open).unwrap();
        format!("{before}{open}\n{content}\n{close}{}", rest.split_once(close).unwrap().1)
    });
    if env::var("LBA2KIT_BLESS").is_ok_and(|value| value == "1") {
        fs::write(PATH, &fresh).unwrap();
    }
    assert!(page() == fresh, "docs/scenes.md is out of date: run again with LBA2KIT_BLESS=1");

    let fences = [("```scene\n", "", ""), ("```scene life\n", "hero { life {\n", "} }")];
    for (fence, before, after) in fences {
        assert!(fresh.contains(fence));
        for rest in fresh.split(fence).skip(1) {
            let (example, _) = rest.split_once("```").unwrap();
            compile(&[before, example, after].concat());
        }
    }
}
