//! The text forms, through their public functions.

mod blobs;
mod impacts;
mod laws;
mod manual;
mod rendering;
mod toml_edits;
mod toml_forms;

use lba2_formats::Namespace;
use lba2_lang::{Diagnostic, Names};

fn names() -> Names {
    let mut names = Names::default();
    names.insert(Namespace::Flow, 65, "sparks").unwrap();
    names.insert(Namespace::Sample, 12, "boom").unwrap();
    names.insert(Namespace::FixedBody, 62, "plank").unwrap();
    names
}

/// Checks each error's marked text, and a part of its message or its suggestion.
#[track_caller]
fn assert_errors<T>(text: &str, result: Result<T, Vec<Diagnostic>>, expected: &[(&str, &str)]) {
    let errors = result.err().unwrap_or_default();
    assert_eq!(errors.len(), expected.len(), "{errors:#?}");
    for (error, &(marked, words)) in errors.iter().zip(expected) {
        let said = format!("{} {}", error.message, error.help.as_ref().expect("a suggestion"));
        assert_eq!(&text[error.span.clone()], marked, "{said}");
        assert!(said.contains(words), "`{words}` is not in: {said}");
    }
}

/// `text` as other editors and habits would save it.
fn habits(text: &str) -> [String; 5] {
    [
        format!("\u{feff}{text}"),
        text.replace('\n', "\r\n"),
        text.replace(' ', "\t"),
        text.to_uppercase(),
        text.replace('\n', "  \n\n").trim_end().into(),
    ]
}
