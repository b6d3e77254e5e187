//! `names.toml`: names for numbers that have no file.

use std::collections::BTreeMap;

use lba2_formats::Namespace;
use lba2_formats::vocabulary::EngineVariable;
use lba2_lang::Names;
use toml::Spanned;
use toml_edit::{DocumentMut, Item, Table};

use super::Text;
use crate::{File, Files, Finding, thing};

/// The file of a project that names things which have no file of their own.
pub const NAMES_FILE: &str = "names.toml";

const TEMPLATE: &str = "\
# Names for things that have no file of their own. A file is named by renaming it: 065-sparks.toml.
#
# [sample]
# boom = 12
";

/// The file that an unpacked game starts with, and the names in it.
pub(crate) fn initial(has_scenes: bool) -> (File, Names) {
    let (mut text, mut names) = (TEMPLATE.to_owned(), Names::default());
    if has_scenes {
        text +=
            "\n# The variables to which the engine gives a meaning. Add your own.\n[game_var]\n";
        for word in EngineVariable::VOCABULARY.words {
            text += &format!("{} = {}\n", word.name, word.value);
            names
                .insert(Namespace::GameVar, word.value, word.name)
                .expect("the vocabulary's names are distinct and well formed");
        }
    }
    (File::new(NAMES_FILE, text), names)
}

/// Adds the file's names, if there is such a file.
pub(super) fn read_into(names: &mut Names, files: &dyn Files) -> Result<(), Vec<Finding>> {
    let Some(path) = find(files) else { return Ok(()) };
    let text = Text::read(files, &path)?;
    let tables: BTreeMap<Spanned<String>, BTreeMap<Spanned<String>, i64>> = text.toml()?;
    let mut findings = Vec::new();
    for (noun, table) in tables {
        let Some(namespace) = thing::namespace(noun.get_ref()) else {
            let known: Vec<_> = Namespace::ALL.iter().map(|namespace| namespace.noun()).collect();
            let message = format!("unknown table; the tables are {}", known.join(", "));
            findings.extend(text.error(Some(noun.span()), message));
            continue;
        };
        for (name, number) in table {
            if let Err(error) = names.insert(namespace, number, name.get_ref()) {
                findings.extend(text.error(Some(name.span()), error));
            }
        }
    }
    if findings.is_empty() { Ok(()) } else { Err(findings) }
}

/// The project's file with `names` added, and its comments and line ends as they were.
pub(crate) fn with_names(
    files: &dyn Files,
    names: &[(Namespace, i64, &str)],
) -> Result<File, Vec<Finding>> {
    let path = find(files);
    let text = path.as_ref().map(|path| Text::read(files, path)).transpose()?.unwrap_or_default();
    let mut document =
        text.parse::<DocumentMut>().map_err(|e| text.error(e.span(), e.message()))?;
    for &(namespace, number, name) in names {
        let existing = document.iter().find(|(noun, _)| thing::namespace(noun) == Some(namespace));
        let noun = existing.map(|(noun, _)| noun.to_owned());
        let noun = noun.unwrap_or_else(|| append_table(&mut document, namespace.noun()));
        if let Some(table) = document[&noun].as_table_like_mut() {
            table.entry(name).or_insert(toml_edit::value(number));
        }
    }
    let mut new = document.to_string();
    if text.contains("\r\n") {
        new = new.replace("\r\n", "\n").replace('\n', "\r\n");
    }
    Ok(File::new(path.unwrap_or(NAMES_FILE.into()), new))
}

/// Adds a table below everything, the comments that end the file included.
fn append_table(document: &mut DocumentMut, noun: &str) -> String {
    let mut table = Table::new();
    let closing = document.trailing().as_str().unwrap_or_default().trim_end();
    if !closing.is_empty() {
        table.decor_mut().set_prefix(format!("{closing}\n\n"));
    }
    document.set_trailing("");
    document.insert(noun, Item::Table(table));
    noun.into()
}

pub(crate) fn find(files: &dyn Files) -> Option<String> {
    files.list().into_iter().find(|path| path.eq_ignore_ascii_case(NAMES_FILE))
}
