//! How users point at one thing: `flow 65`, `flow:sparks`, `samples.hqr entry 3`.

use lba2_formats::vocabulary::EngineVariable;
use lba2_formats::{ArchiveName, Namespace};
use lba2_lang::{Names, did_you_mean};

use crate::kinds;
use crate::project::source_stem;
use crate::record::RecordId;
use crate::table::Table;

/// Words that do not name anything.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ThingError(pub(crate) String);

/// The number that `word` stands for, as a number or a name.
pub(crate) fn number(namespace: Namespace, word: &str, names: &Names) -> Result<i64, ThingError> {
    let of_engine =
        || EngineVariable::VOCABULARY.value(word).filter(|_| namespace == Namespace::GameVar);
    word.parse().ok().or_else(|| names.number(namespace, word)).or_else(of_engine).ok_or_else(
        || {
            let known = names.iter(namespace).map(|(_, name)| name);
            let help = did_you_mean(word, known);
            let help = help.as_deref().unwrap_or("give its number or its name");
            ThingError(format!("no {namespace} is named `{word}`; {help}"))
        },
    )
}

pub(crate) fn namespace(word: &str) -> Option<Namespace> {
    let word = word.to_lowercase();
    let means = |noun: &str| word == noun || word.strip_suffix('s') == Some(noun);
    let found = Namespace::ALL.iter().copied().find(|namespace| means(namespace.noun()));
    let aliases =
        [("pof", Namespace::Shape), ("var", Namespace::GameVar), ("cube", Namespace::Scene)];
    found.or_else(|| aliases.into_iter().find(|(alias, _)| means(alias)).map(|(_, of)| of))
}

/// The record that `text` points at, whether or not a game has it.
pub(crate) fn record(text: &str, names: &Names) -> Result<RecordId, ThingError> {
    let words: Vec<_> = text.split([' ', ':', '=']).filter(|word| !word.is_empty()).collect();
    let index = |word: &str| word.parse().ok().filter(|&n| n <= RecordId::MAX_NUMBER);
    let entry = |archive: &str, slot, part| {
        let entry = ArchiveName::parse(archive)?.entry(index(slot)?);
        Some(RecordId::Entry { entry, part: index(part)? })
    };
    let found = match words[..] {
        [noun, word] if let Some(namespace) = namespace(noun) => {
            index(&number(namespace, word, names)?.to_string())
                .and_then(|number| RecordId::of(namespace, number))
        }
        [noun, word] if let Some(table) = Table::named(noun) => {
            index(word).map(|index| RecordId::Item { table, index })
        }
        [archive, slot] | [archive, "entry", slot] => entry(archive, slot, "0"),
        [archive, "entry", slot, "part", part] => entry(archive, slot, part),
        _ => None,
    };
    found.ok_or_else(|| {
        ThingError(format!("`{text}` is not a thing; write `flow 65` or `samples.hqr entry 3`"))
    })
}

/// The numbered asset that `text` points at. A name that only one asset has may stand alone.
pub(crate) fn asset(text: &str, names: &Names) -> Result<(Namespace, i64), ThingError> {
    let words: Vec<_> = text.split([' ', ':', '=', '/']).filter(|word| !word.is_empty()).collect();
    let found: Vec<_> = match words[..] {
        [noun, word] if let Some(namespace) = namespace(noun) => {
            vec![(namespace, number(namespace, word, names)?)]
        }
        [name] => {
            Namespace::ALL.iter().filter_map(|&of| Some((of, names.number(of, name)?))).collect()
        }
        _ => Vec::new(),
    };
    let nouns = |namespaces: &mut dyn Iterator<Item = Namespace>| {
        namespaces.map(Namespace::noun).collect::<Vec<_>>().join(", ")
    };
    match found[..] {
        [asset] => Ok(asset),
        [] => Err(ThingError(format!(
            "`{text}` is not a thing; give a kind and a number or name, as in `flow:65`. The kinds are {}",
            nouns(&mut Namespace::ALL.iter().copied())
        ))),
        [(first, _), ..] => Err(ThingError(format!(
            "`{text}` names several things ({}); say which, as in `{first}:{text}`",
            nouns(&mut found.iter().map(|&(of, _)| of))
        ))),
    }
}

/// `flow 65`, or `flow 65 (sparks)`.
pub(crate) fn named(namespace: Namespace, number: i64, names: &Names) -> String {
    let name = names.name(namespace, number).map(|name| format!(" ({name})"));
    format!("{namespace} {number}{}", name.unwrap_or_default())
}

/// What users call a record.
pub(crate) fn title(record: &RecordId, names: &Names) -> String {
    match (record.asset(), kinds::owner(record)) {
        (Some((namespace, number)), _) => named(namespace, number as i64, names),
        (None, Some((kind, asset))) => source_stem(kind, &asset),
        (None, None) => record.to_string(),
    }
}
