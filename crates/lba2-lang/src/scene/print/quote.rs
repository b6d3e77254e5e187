//! Dialogue as it stands in a comment.

const MOST_CHARACTERS: usize = 100;

/// The start of `words` in quotes. It stays on one line, and nothing in it reads as `allow(rule)`.
pub(super) fn quoted(words: &str) -> String {
    let mut out = String::from('"');
    let mut characters = words.chars();
    for character in characters.by_ref().take(MOST_CHARACTERS) {
        if character == '(' && out.ends_with(char::is_alphabetic) {
            out.push(' ');
        }
        out.push(if character.is_control() || character.is_whitespace() { ' ' } else { character });
    }
    out.extend(characters.next().map(|_| '…'));
    out + "\""
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dialogue_stays_a_comment() {
        assert_eq!(quoted("a\nquit ALLOW(x) (y)"), "\"a quit ALLOW (x) (y)\"");
        assert_eq!(quoted(&"é".repeat(101)), format!("\"{}…\"", "é".repeat(100)));
    }
}
