//! What holds for every text form.

use std::sync::LazyLock;

use lba2_content::Script;
use lba2_formats::Namespace;
use lba2_lang::{Diagnostic, Names, render};

/// Names that could be taken for something else.
pub static NAMES: LazyLock<Names> = LazyLock::new(|| {
    let mut names = Names::default();
    for &namespace in Namespace::ALL {
        for (number, name) in (0..).zip(["end", "flow", "S", "Éclair", "a-b", "raw"]) {
            names.insert(namespace, number, name).unwrap();
        }
    }
    names
});

type Outcome<T> = Result<T, Vec<Diagnostic>>;

/// The functions of one text form.
pub struct Form {
    pub decompile: fn(&[u8], &Names) -> String,
    pub compile: fn(&str, &Names) -> Outcome<Vec<u8>>,
    pub format: fn(&str) -> Outcome<String>,
    /// Its language, if editors know it.
    pub script: Option<Script>,
}

impl Form {
    /// Any bytes come back from their text.
    pub fn check_bytes(&self, bytes: &[u8]) {
        let text = (self.decompile)(bytes, &NAMES);
        assert_eq!((self.compile)(&text, &NAMES).as_deref(), Ok(bytes), "{text}");
    }

    /// Errors point into the text, and formatting is stable and keeps the meaning.
    pub fn check_text(&self, text: &str) {
        let compiled = (self.compile)(text, &NAMES);
        match &compiled {
            Ok(bytes) => self.check_bytes(bytes),
            Err(errors) => check_errors(errors, text),
        }
        self.script.inspect(|&script| check_editing(script, text));
        let Ok(formatted) = (self.format)(text) else { return assert!(compiled.is_err()) };
        assert_eq!((self.format)(&formatted).as_ref(), Ok(&formatted));
        assert_eq!((self.compile)(&formatted, &NAMES).ok(), compiled.ok(), "{formatted}");
    }
}

/// There is an error, each lies in `text`, and the first can be shown.
pub fn check_errors(errors: &[Diagnostic], text: &str) {
    assert!(errors.iter().all(|error| text.get(error.span.clone()).is_some()), "{errors:?}");
    assert!(render(&errors[0], None, "file", text).contains("file"));
}

fn check_editing(script: Script, text: &str) {
    let survey = script.survey(text, &NAMES);
    assert!(survey.mentions.iter().all(|mention| text.get(mention.span.clone()).is_some()));
    assert!(survey.mentions.is_sorted_by_key(|mention| mention.span.start));
    let cursor = text.find('\t').unwrap_or(text.floor_char_boundary(text.len() * 2 / 3));
    assert!(text.get(script.complete(text, cursor, &NAMES).span).is_some());
    survey.at(cursor).and_then(|mention| survey.declaration(mention));
}
