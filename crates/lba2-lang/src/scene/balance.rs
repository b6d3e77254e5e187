//! Mending the braces of a half-typed scene, so that the rest of it can be read.

use super::lexer::{Kind, Token};

/// `tokens` with matching braces. Words that have one place in a scene show where one is amiss.
pub(super) fn balanced<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let mut kept = Vec::<Token<'a>>::with_capacity(tokens.len());
    // Where in `kept` the braces are that could turn out to be one too many.
    let (mut closings, mut depth) = (Vec::new(), 0);
    for (index, &token) in tokens.iter().enumerate() {
        let starts_statement = kept.last().is_none_or(|last| {
            use Kind::{Close, Colon, LineEnd, Open, Semicolon};
            matches!(last.kind, LineEnd | Semicolon | Open | Close | Colon)
        });
        if starts_statement && let Some(home) = home(&tokens[index..]) {
            while depth < home
                && let Some(early) = closings.pop()
            {
                kept[early] = mark(Kind::Semicolon, kept[early]);
                depth += 1;
            }
            kept.extend((home..depth).map(|_| mark(Kind::Close, token)));
            depth = depth.min(home);
            closings.clear();
        }
        match token.kind {
            Kind::Open if starts_statement => continue,
            Kind::Close if depth == 0 => kept.push(mark(Kind::Semicolon, token)),
            Kind::Open => {
                depth += 1;
                kept.push(token);
            }
            Kind::Close => {
                depth -= 1;
                closings.push(kept.len());
                kept.push(token);
            }
            _ => kept.push(token),
        }
    }
    let last = kept.last().copied();
    kept.extend(last.into_iter().flat_map(|last| (0..depth).map(move |_| mark(Kind::Close, last))));
    kept
}

/// The depth at which the statement that starts here belongs, if it has only one.
fn home(tokens: &[Token<'_>]) -> Option<usize> {
    let (head, rest) = tokens.split_first()?;
    let after_words = rest.iter().take(3).find(|token| token.kind != Kind::Word);
    let has_block = after_words.is_some_and(|token| token.kind == Kind::Open);
    let is_any = |words: &[&str]| words.iter().any(|word| head.is(word));
    match has_block {
        true if is_any(&["settings", "sound", "hero", "actor", "zone"]) => Some(0),
        true if is_any(&["life", "track"]) => Some(1),
        true if head.is("behaviour") => Some(2),
        false if is_any(&["point", "var"]) => Some(0),
        _ => None,
    }
}

/// A token that is not in the text, where `place` starts.
fn mark(kind: Kind, mut place: Token<'_>) -> Token<'_> {
    (place.kind, place.text) = (kind, "");
    place
}
