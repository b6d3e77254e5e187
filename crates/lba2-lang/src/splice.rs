//! Changing a text in place.

use crate::Span;

/// `text` with each of some spans, which do not overlap, replaced.
pub(crate) fn splice(text: &str, changes: impl IntoIterator<Item = (Span, String)>) -> String {
    let mut changes = Vec::from_iter(changes);
    changes.sort_by_key(|(span, _)| span.start);
    let mut text = text.to_owned();
    for (span, new) in changes.into_iter().rev() {
        text.replace_range(span, &new);
    }
    text
}
