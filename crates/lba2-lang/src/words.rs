//! Comparing, suggesting and quoting the words of a text.

use lba2_formats::field::Field;

/// Longer words are cut in messages and get no suggestion.
const LONGEST_WORD: usize = 64;

/// The candidate that `word` is most likely a slip for, if any is near. Letter case is ignored.
pub(crate) fn closest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    if word.len() > LONGEST_WORD {
        return None;
    }
    let word = fold(word);
    let slips = word.chars().count().div_ceil(3);
    candidates
        .into_iter()
        .map(|candidate| (strsim::osa_distance(&word, &fold(candidate)), candidate))
        .filter(|&(distance, _)| distance <= slips)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// Suggests the closest of `choices`, or else lists them after `lead`.
pub(crate) fn suggest(word: &str, lead: &str, choices: &[&str]) -> String {
    did_you_mean(word, choices.iter().copied())
        .unwrap_or_else(|| format!("{lead} {}", list(choices)))
}

/// A question that offers the candidate which `word` is most likely a slip for, if any is near.
pub fn did_you_mean<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    closest(word, candidates).map(|meant| format!("did you mean `{meant}`?"))
}

/// `message` about an unknown `word`, followed by [`did_you_mean`] if there is a suggestion.
pub fn with_suggestion<'a>(
    message: String,
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> String {
    match did_you_mean(word, candidates) {
        Some(question) => format!("{message}; {question}"),
        None => message,
    }
}

/// The words in backticks, as an English list.
pub(crate) fn list(words: &[&str]) -> String {
    match words {
        [] => String::new(),
        [only] => format!("`{only}`"),
        [most @ .., last] => format!("`{}` and `{last}`", most.join("`, `")),
    }
}

/// A user's word in backticks, cut if it is long.
pub(crate) fn quote(word: &str) -> String {
    let shown = &word[..word.floor_char_boundary(LONGEST_WORD)];
    format!("`{shown}{}`", if shown.len() < word.len() { "..." } else { "" })
}

/// The form in which words are compared: letter case does not count, nor `-` against `_`.
pub(crate) fn fold(word: &str) -> String {
    word.to_lowercase().replace('-', "_")
}

/// Whether a user's `word` is the ASCII word `known`, compared as by [`fold`].
pub(crate) fn same(word: &str, known: &str) -> bool {
    let plain = |byte: u8| if byte == b'-' { b'_' } else { byte.to_ascii_lowercase() };
    word.len() == known.len() && word.bytes().zip(known.bytes()).all(|(a, b)| plain(a) == plain(b))
}

/// Whether `word` is the name of `field` or one of its aliases.
pub(crate) fn means(word: &str, field: &Field) -> bool {
    same(word, field.name) || field.aliases.iter().any(|alias| same(word, alias))
}

pub(crate) fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && word.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-')
}
