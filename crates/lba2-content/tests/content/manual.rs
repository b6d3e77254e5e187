//! Keeps `docs/rules.md` true. `LBA2KIT_BLESS=1` rewrites it.

use std::collections::BTreeSet;
use std::{env, fs};

use lba2_content::Rule;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/rules.md");

const INTRODUCTION: &str = "# Rules

What [`check`](check.md) looks for. This page is generated from the rules themselves.
";

#[test]
fn the_rule_page_is_true() {
    let mut page = INTRODUCTION.to_owned();
    for group in Rule::all().collect::<Vec<_>>().chunk_by(|a, b| a.group == b.group) {
        page += &format!(
            "\n## {}\n\n| Rule | Severity | Raised by | In the engine | To mend it |\n|---|---|---|---|---|\n",
            group[0].group
        );
        for Rule { name, severity, cause, outcome, remedy, .. } in group {
            page += &format!("| `{name}` | {severity} | {cause} | {outcome} | {remedy} |\n");
        }
    }
    if env::var("LBA2KIT_BLESS").is_ok_and(|value| value == "1") {
        fs::write(PATH, &page).unwrap();
    }
    assert!(fs::read_to_string(PATH).unwrap() == page, "out of date: run with LBA2KIT_BLESS=1");
}

#[test]
fn rule_names_are_unique() {
    let names: BTreeSet<_> = Rule::all().map(|rule| rule.name).collect();
    assert_eq!(names.len(), Rule::all().count());
}
