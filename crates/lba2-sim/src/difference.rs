//! Where two lines of a trace differ.

use std::fmt;

use serde::Serialize;
use serde_json::Value;

/// One field in which a trace differs from the one that was expected.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// Such as `objects[2].pos`.
    pub field: String,
    /// What is there, if anything is.
    pub found: Option<Value>,
    /// What should be.
    pub expected: Option<Value>,
}

impl Difference {
    /// The differences between two lines of JSON, in the order of their fields.
    pub fn between(found: &str, expected: &str) -> Result<Vec<Self>, serde_json::Error> {
        let mut all = Vec::new();
        if found != expected {
            let (found, expected) = (found.parse()?, expected.parse()?);
            gather("", Some(&found), Some(&expected), &mut all);
        }
        Ok(all)
    }
}

fn gather(field: &str, found: Option<&Value>, expected: Option<&Value>, all: &mut Vec<Difference>) {
    match (found, expected) {
        _ if found == expected => {}
        (Some(Value::Object(a)), Some(Value::Object(b))) => {
            let dot = if field.is_empty() { "" } else { "." };
            let only_expected = b.keys().filter(|key| !a.contains_key(*key));
            let mut keys: Vec<_> = a.keys().chain(only_expected).collect();
            // That one game has ended explains every other difference.
            keys.sort_by_key(|key| *key != "end");
            for key in keys {
                gather(&format!("{field}{dot}{key}"), a.get(key), b.get(key), all);
            }
        }
        (Some(Value::Array(a)), Some(Value::Array(b)))
            if !a.iter().chain(b).all(Value::is_number) =>
        {
            for n in 0..a.len().max(b.len()) {
                gather(&format!("{field}[{n}]"), a.get(n), b.get(n), all);
            }
        }
        _ => {
            let field = if field.is_empty() { "the line" } else { field }.into();
            all.push(Difference { field, found: found.cloned(), expected: expected.cloned() });
        }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [found, expected] = [&self.found, &self.expected]
            .map(|value| value.as_ref().map_or("absent".into(), Value::to_string));
        write!(f, "{} is {found}, not {expected}", self.field)
    }
}
