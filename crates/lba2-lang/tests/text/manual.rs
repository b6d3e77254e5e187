//! Keeps `docs/effects.md` true. `LBA2KIT_BLESS=1` rewrites its tables.

use std::{env, fs};

use lba2_formats::field::{Field, Meaning};
use lba2_formats::flow::Flow;
use lba2_formats::impact::Spec;
use lba2_lang::blob::{self, Kind};

use crate::names;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/effects.md");

fn field_table(heading: &str, fields: &[Field]) -> String {
    let row = |field: &Field| {
        let (least, greatest) = field.width.range().into_inner();
        let aliases: Vec<_> = field.aliases.iter().map(|alias| format!("`{alias}`")).collect();
        let kind = match field.meaning {
            Meaning::Reference(namespace) => format!("{namespace}, "),
            Meaning::Angle => "angle, ".into(),
            Meaning::Millis => "ms, ".into(),
            _ => String::new(),
        };
        let (name, aliases, help) = (field.name, aliases.join(", "), field.help());
        format!("| `{name}` | {aliases} | {kind}{least} to {greatest} | {help} |\n")
    };
    let rows: String = fields.iter().map(row).collect();
    format!("| {heading} | Also | Value | Meaning |\n|---|---|---|---|\n{rows}")
}

fn commands() -> String {
    let section = |spec: &Spec| {
        let operands = field_table("Operand", spec.operands);
        format!("#### `{}`\n\n{} Opcode {}.\n\n{operands}", spec.keyword, spec.help(), spec.opcode)
    };
    Spec::ALL.iter().map(section).collect::<Vec<_>>().join("\n")
}

fn with_section(page: &str, name: &str, content: &str) -> String {
    let (open, close) = (format!("<!-- generated: {name} -->\n"), "<!-- end -->");
    let (before, rest) = page.split_once(&open).unwrap();
    let (_, after) = rest.split_once(close).unwrap();
    format!("{before}{open}\n{content}\n{close}{after}")
}

fn page() -> String {
    fs::read_to_string(PATH).unwrap().replace("\r\n", "\n")
}

#[test]
fn the_manual_is_true() {
    let fresh = with_section(&page(), "commands", &commands());
    let fresh = with_section(&fresh, "flow fields", &field_table("Key", Flow::FIELDS));
    if env::var("LBA2KIT_BLESS").is_ok_and(|value| value == "1") {
        fs::write(PATH, &fresh).unwrap();
    }
    assert!(page() == fresh, "docs/effects.md is out of date: run again with LBA2KIT_BLESS=1");

    let fences = [("imp", Kind::Impacts), ("toml flow", Kind::Flows), ("toml shape", Kind::Shapes)];
    for (fence, kind) in fences {
        let opening = format!("```{fence}\n");
        assert!(fresh.contains(&opening));
        for rest in fresh.split(&opening).skip(1) {
            let (example, _) = rest.split_once("```").unwrap();
            assert_eq!(blob::compile(kind, example, &names()).err(), None, "{example}");
        }
    }
}
