//! Finding a statement or a condition by our name or by the engine's.

use std::sync::LazyLock;

use foldhash::HashMap;
use lba2_formats::script::{Language, Opcode, conditions};

use crate::Diagnostic;
use crate::scene::lexer::Token;
use crate::words::{did_you_mean, fold, quote};

pub(super) struct Keywords {
    noun: &'static str,
    rows: &'static [Opcode],
    by_name: HashMap<String, &'static Opcode>,
}

static LIFE: LazyLock<Keywords> =
    LazyLock::new(|| Keywords::new("Life statement", Language::Life.opcodes()));
static TRACK: LazyLock<Keywords> =
    LazyLock::new(|| Keywords::new("Track statement", Language::Track.opcodes()));
pub(super) static CONDITIONS: LazyLock<Keywords> =
    LazyLock::new(|| Keywords::new("condition", conditions::ALL));

pub(super) fn of(language: Language) -> &'static Keywords {
    match language {
        Language::Life => &LIFE,
        Language::Track => &TRACK,
    }
}

impl Keywords {
    fn new(noun: &'static str, rows: &'static [Opcode]) -> Self {
        let of_engine = rows.iter().flat_map(|row| {
            let bare = row.engine_name.split_once('_').map(|(_, bare)| bare);
            bare.into_iter().chain([row.engine_name]).map(move |name| (fold(name), row))
        });
        // Ours come last, and so win where the engine uses the same word for something else.
        Self {
            noun,
            rows,
            by_name: of_engine.chain(rows.iter().map(|row| (row.name.into(), row))).collect(),
        }
    }

    pub(super) fn get(&self, word: &str) -> Option<&'static Opcode> {
        self.by_name.get(word).or_else(|| self.by_name.get(&fold(word))).copied()
    }

    pub(super) fn look_up(&self, word: Token<'_>) -> Result<&'static Opcode, Diagnostic> {
        self.get(word.text).ok_or_else(|| {
            let elsewhere = [&*LIFE, &*TRACK, &*CONDITIONS]
                .into_iter()
                .find(|other| other.get(word.text).is_some());
            let help = elsewhere.map(|other| format!("that is a {}", other.noun));
            let help =
                help.or_else(|| did_you_mean(word.text, self.rows.iter().map(|row| row.name)));
            let help = help
                .or_else(|| word.text.starts_with('/').then(|| "a comment starts with `#`".into()));
            Diagnostic::error(word.span(), format!("unknown {} {}", self.noun, quote(word.text)))
                .with_help(help.unwrap_or_else(|| "the language reference lists them all".into()))
        })
    }
}
