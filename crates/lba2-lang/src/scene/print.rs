//! From a scene to its text.

mod code;
mod life;
mod quote;
mod writer;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt::Write;

use lba2_formats::Namespace;
use lba2_formats::scene::{Actor, Scene};
use lba2_formats::script::{Language, Role};
use lba2_formats::vocabulary::{
    GenericAnimation, GenericBody, HeroMode, MoveType, Vocabulary, ZoneKind,
};

use self::code::Code;
pub(super) use self::code::{can_be_written, is_if};
use super::layout::INDENT;
use super::properties::{self, Group, Shown, Sort};
use super::{LANGUAGES, checksum};
use crate::{Names, raw};

/// How scripts are written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scripts {
    Readable,
    Raw,
}

/// What names the values of one scene.
struct Printer<'a> {
    scene: &'a Scene,
    names: &'a Names,
    /// Each actor's Life and Track.
    codes: Vec<[Code<'a>; 2]>,
    dialogue: &'a dyn Fn(u8, u16) -> Option<String>,
    /// The dialogue that the line being written refers to.
    quotes: RefCell<Vec<String>>,
}

/// Appends to a `String`, which cannot fail.
macro_rules! put {
    ($out:expr, $($format:tt)*) => { _ = write!($out, $($format)*) };
}
use put;

pub(super) fn raw_scene(bytes: &[u8]) -> String {
    let mut out = "# This entry cannot be read as a scene.\n".to_owned();
    hex_lines(&mut out, "raw", 0, bytes);
    out
}

fn hex_lines(out: &mut String, word: &str, depth: usize, bytes: &[u8]) {
    for row in raw::rows(bytes).chain(bytes.is_empty().then(String::new)) {
        put!(out, "{}{word} \"{row}\"\n", INDENT.repeat(depth));
    }
}

pub(super) fn scene(
    scene: &Scene,
    names: &Names,
    dialogue: &dyn Fn(u8, u16) -> Option<String>,
    scripts: Scripts,
) -> String {
    let codes = code::of_scene(scene, scripts);
    let printer = Printer { scene, names, codes, dialogue, quotes: RefCell::default() };
    let mut out = String::new();
    printer.header(&mut out);
    for (index, actor) in scene.actors.iter().enumerate() {
        printer.actor(&mut out, index, actor);
    }
    for zone in &scene.zones {
        out.push_str("\nzone ");
        word(&mut out, ZoneKind::VOCABULARY, zone.kind.into());
        out.push_str(" {\n");
        printer.properties(&mut out, properties::zone(zone.kind.into()), &zone.values(), 1);
        out.push_str("}\n");
    }
    for (index, point) in scene.points.iter().enumerate() {
        let gap = if index == 0 { "\n" } else { "" };
        put!(out, "{gap}point point_{index} {}, {}, {}\n", point.x, point.y, point.z);
    }
    footer(&mut out, scene);
    out
}

fn footer(out: &mut String, scene: &Scene) {
    out.push_str(
        "\n# Leave this be. An edit that old saves cannot survive gets a new checksum by itself.\n",
    );
    put!(out, "checksum {:#010x}, {:#010x}\n", scene.checksum, checksum::layout(scene));
    if scene.derived_patches().as_ref() != Ok(&scene.patches) {
        let pairs: Vec<_> = scene
            .patches
            .iter()
            .map(|patch| format!(" {}, {}", patch.size, patch.offset))
            .collect();
        put!(
            out,
            "# Sizes and offsets that do not follow from the scripts. They go with the checksum.\npatches{}\n",
            pairs.join(",")
        );
    }
    if !scene.spare.is_empty() {
        hex_lines(out, "spare", 0, &scene.spare);
    }
}

/// A number after `prefix`. Most values are written here, and `write!` costs several times as much.
fn numbered(out: &mut String, prefix: &str, number: i64) {
    out.push_str(prefix);
    out.push_str(itoa::Buffer::new().format(number));
}

/// Starts a line.
fn line(out: &mut String, depth: usize, text: &str) {
    (0..depth).for_each(|_| out.push_str(INDENT));
    out.push_str(text);
}

fn word(out: &mut String, vocabulary: &Vocabulary, value: i64) {
    match vocabulary.name(value) {
        Some(name) => out.push_str(name),
        None => numbered(out, "", value),
    }
}

fn flags(out: &mut String, vocabulary: &Vocabulary, value: i64) {
    let set = vocabulary.words.iter().filter(|word| value > 0 && value & word.value != 0);
    let rest = set.clone().fold(value, |rest, word| rest & !word.value);
    let rest = (rest != 0).then(|| if rest < 0 { rest.to_string() } else { format!("{rest:#x}") });
    let words: Vec<_> = set.map(|word| word.name).chain(rest.as_deref()).collect();
    out.push_str(&if words.is_empty() { "none".into() } else { words.join(", ") });
}

impl Printer<'_> {
    fn header(&self, out: &mut String) {
        out.push_str("settings {\n");
        self.properties(out, properties::SETTINGS, &self.scene.settings.values(), 1);
        out.push_str("}\n\nsound {\n");
        self.properties(out, properties::SOUND, &self.scene.sound.values(), 1);
        let ambients = self.scene.ambients.map(|ambient| ambient.values());
        let used = ambients.iter().rposition(|values| *values != properties::AMBIENT.defaults());
        for values in &ambients[..used.map_or(0, |last| last + 1)] {
            let mut lines = String::new();
            self.properties(&mut lines, properties::AMBIENT, values, 0);
            put!(out, "{INDENT}ambient {{ {} }}\n", lines.trim_end().replace('\n', "; "));
        }
        out.push_str("}\n");
        let arguments = self
            .codes
            .iter()
            .flatten()
            .flat_map(|code| &code.instructions)
            .flat_map(|it| it.arguments());
        let vars: BTreeSet<_> =
            arguments.filter(|a| a.operand.role == Role::SceneVar).map(|a| a.value).collect();
        for (index, number) in vars.iter().enumerate() {
            put!(out, "{}var var_{number} {number}\n", if index == 0 { "\n" } else { "" });
        }
    }

    fn actor(&self, out: &mut String, index: usize, actor: &Actor) {
        out.push_str(if index == 0 { "\n" } else { "\nactor " });
        self.value(out, Role::Actor, index as i64);
        out.push_str(" {\n");
        let group = if index == 0 { properties::HERO } else { properties::ACTOR };
        self.properties(out, group, &actor.attributes.values(), 1);
        for language in LANGUAGES.into_iter().filter(|&language| actor.script(language) != [0]) {
            put!(out, "\n{INDENT}{} {{\n", language.name());
            if self.code(index, language).is_some_and(|code| code.is_raw) {
                hex_lines(out, "raw", 2, actor.script(language));
            } else {
                writer::script(self, out, index, language);
            }
            put!(out, "{INDENT}}}\n");
        }
        out.push_str("}\n");
    }

    fn code(&self, actor: usize, language: Language) -> Option<&Code<'_>> {
        Some(&self.codes.get(actor)?[usize::from(language == Language::Track)])
    }

    fn properties(&self, out: &mut String, group: Group, values: &[i64], depth: usize) {
        let mut done = 0;
        for property in group.properties() {
            let own = &values[property.fields()];
            let (applies, shown) = match property.shown {
                Shown::Always => (true, true),
                Shown::UnlessDefault => (true, own.iter().any(|&value| value != property.default)),
                Shown::If(applies) => (applies(values), true),
            };
            if !applies || done & property.mask() != 0 {
                continue;
            }
            done |= property.mask();
            if shown {
                line(out, depth, property.name);
                for (index, &value) in own.iter().enumerate() {
                    out.push_str(if index == 0 { " " } else { ", " });
                    match property.sort {
                        Sort::Value(role) => self.value(out, role, value),
                        Sort::Flags(vocabulary) => flags(out, vocabulary, value),
                    }
                }
                self.end_line(out, "");
            }
        }
    }

    /// Ends a line with `ending`, and then with the dialogue that it refers to.
    fn end_line(&self, out: &mut String, ending: &str) {
        out.push_str(ending);
        let mut quotes = self.quotes.borrow_mut();
        if !quotes.is_empty() {
            put!(out, "  # {}", quotes.join(", "));
            quotes.clear();
        }
        out.push('\n');
    }

    /// A value by its name, if it has one in this role.
    fn value(&self, out: &mut String, role: Role, value: i64) {
        let below = |count: usize| (0..count as i64).contains(&value);
        let name = match (role, value) {
            (Role::Actor, 0) => Some("hero"),
            (Role::Actor, 1) if below(self.scene.actors.len()) => Some("penguin"),
            (Role::Actor, _) if below(self.scene.actors.len()) => {
                return numbered(out, "actor_", value);
            }
            (Role::Point, _) if below(self.scene.points.len()) => {
                return numbered(out, "point_", value);
            }
            (Role::SceneVar, _) => return numbered(out, "var_", value),
            (Role::Text, _) => {
                // Scripts hold as signed what banks hold as unsigned.
                let words = (self.dialogue)(self.scene.settings.island, value as u16);
                self.quotes.borrow_mut().extend(words.as_deref().map(quote::quoted));
                self.names.name(Namespace::Text, value)
            }
            (Role::Flag, 0) => Some("off"),
            (Role::Flag, 1) => Some("on"),
            (Role::Body | Role::Music, 255) => Some("none"),
            (Role::Body, _) => GenericBody::VOCABULARY.name(value),
            (Role::Animation, _) => GenericAnimation::VOCABULARY.name(value),
            (Role::MoveType, _) => MoveType::VOCABULARY.name(value),
            (Role::HeroMode, _) => HeroMode::VOCABULARY.name(value),
            (Role::Item, _) => self.names.name(Namespace::GameVar, value),
            (Role::Sprite, ..100) => self.names.name(Namespace::Sprite, value),
            (Role::Sprite, _) => self.names.name(Namespace::ActorSprite, value),
            (Role::Picture, _) => self.names.name(Namespace::Picture, value),
            (Role::Asset(namespace), _) => self.names.name(namespace, value),
            _ => None,
        };
        match name {
            Some(name) => out.push_str(name),
            None => numbered(out, "", value),
        }
    }
}
