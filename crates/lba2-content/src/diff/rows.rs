//! Comparing lists of rows, such as the commands of two scripts.

use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput, Interner};

use super::Detail;

/// One command, or one group of fields, of an asset.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Row {
    /// What it is, such as `throw_obj`. Only rows with the same head are compared field by field.
    pub(crate) head: String,
    pub(crate) fields: Vec<(String, String)>,
}

/// The rows of an asset, each with its place in words. Places shift, so they are not compared.
pub(crate) type Outline = Vec<(String, Row)>;

impl Row {
    /// The one field of a row whose values are already written out.
    pub(crate) const VALUES: &str = "values";

    pub(crate) fn new<V: ToString>(
        head: impl Into<String>,
        fields: impl IntoIterator<Item = (impl Into<String>, V)>,
    ) -> Self {
        Self {
            head: head.into(),
            fields: fields
                .into_iter()
                .map(|(name, value)| (name.into(), value.to_string()))
                .collect(),
        }
    }

    fn text(&self) -> String {
        let fields = self.fields.iter().map(|(name, value)| {
            if *name == Self::VALUES { format!(" {value}") } else { format!(" {name}={value}") }
        });
        fields.fold(self.head.clone(), |text, field| text + &field).trim().into()
    }
}

pub(crate) fn compare_rows(old: &[(String, Row)], new: &[(String, Row)]) -> Vec<Detail> {
    let mut details = Vec::new();
    for (removed, added) in hunks(old, new, |row| row) {
        let (old, new) = (&old[removed], &new[added]);
        // Within a hunk, rows with the same head are taken to be the same row, edited.
        let (mut old_at, mut new_at) = (0, 0);
        let end = (old.len()..old.len(), new.len()..new.len());
        for (removed, added) in hunks(old, new, |row| &row.head).into_iter().chain([end]) {
            let edited = old[old_at..removed.start].iter().zip(&new[new_at..added.start]);
            details.extend(edited.flat_map(|((_, old), (place, new))| fields(place, old, new)));
            let whole =
                |place: &String, old, new| Detail { place: place.clone(), field: None, old, new };
            details.extend(
                old[removed.clone()]
                    .iter()
                    .map(|(place, row)| whole(place, Some(row.text()), None)),
            );
            details.extend(
                new[added.clone()].iter().map(|(place, row)| whole(place, None, Some(row.text()))),
            );
            (old_at, new_at) = (removed.end, added.end);
        }
    }
    details
}

fn fields(place: &str, old: &Row, new: &Row) -> Vec<Detail> {
    let place = if place.is_empty() || new.head.is_empty() {
        format!("{place}{}", new.head)
    } else {
        format!("{place} ({})", new.head)
    };
    let value = |row: &Row, name: &str| {
        row.fields.iter().find(|field| field.0 == name).map(|field| field.1.clone())
    };
    let only_old = old.fields.iter().filter(|(name, _)| value(new, name).is_none());
    let detail = |(name, _): &(String, String)| Detail {
        place: place.clone(),
        field: Some(name.clone()).filter(|name| name != Row::VALUES),
        old: value(old, name),
        new: value(new, name),
    };
    new.fields
        .iter()
        .chain(only_old)
        .map(detail)
        .filter(|detail| detail.old != detail.new)
        .collect()
}

/// The runs of rows that differ by `key`, as ranges of `old` and of `new`.
fn hunks<'a, K: Eq + std::hash::Hash>(
    old: &'a [(String, Row)],
    new: &'a [(String, Row)],
    key: impl Fn(&'a Row) -> K,
) -> Vec<(Range<usize>, Range<usize>)> {
    let interner = Interner::new(old.len() + new.len());
    let mut input = InternedInput { before: Vec::new(), after: Vec::new(), interner };
    input.update_before(old.iter().map(|(_, row)| key(row)));
    input.update_after(new.iter().map(|(_, row)| key(row)));
    let range = |range: Range<u32>| range.start as usize..range.end as usize;
    let diff = Diff::compute(Algorithm::Myers, &input);
    diff.hunks().map(|hunk| (range(hunk.before), range(hunk.after))).collect()
}
