//! The names that users give to numbered things.

use std::collections::BTreeMap;

use lba2_formats::Namespace;

use crate::words::{fold, is_name};

/// Names for numbers, by namespace. Letter case does not tell names apart, nor `-` from `_`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Names {
    tables: BTreeMap<Namespace, Table>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
struct Table {
    numbers: BTreeMap<String, i64>,
    names: BTreeMap<i64, String>,
}

/// Why a name cannot be given.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NameError {
    /// It could not be written in a source file.
    #[error("`{0}` is not a name: start with a letter, then use letters, digits, `_` and `-`")]
    Malformed(String),
    /// Scenes read it as part of their syntax.
    #[error("`{0}` is a word of the scene language; choose another name")]
    Reserved(String),
    /// The scene gives it to something else of the same sort.
    #[error("`{0}` is already the name of another in this scene")]
    TakenInScene(String),
    /// It already means something else.
    #[error("`{name}` is already the name of {namespace} {number}")]
    Taken {
        /// The name.
        name: String,
        /// Where it is taken.
        namespace: Namespace,
        /// What it means there.
        number: i64,
    },
}

impl Names {
    /// Names `number`. A number may have several names; the first is the one that is printed.
    pub fn insert(
        &mut self,
        namespace: Namespace,
        number: i64,
        name: &str,
    ) -> Result<(), NameError> {
        if !is_name(name) {
            return Err(NameError::Malformed(name.into()));
        }
        let table = self.tables.entry(namespace).or_default();
        let meant = *table.numbers.entry(fold(name)).or_insert(number);
        if meant != number {
            return Err(NameError::Taken { name: name.into(), namespace, number: meant });
        }
        table.names.entry(number).or_insert_with(|| name.into());
        Ok(())
    }

    /// The number that `name` stands for.
    pub fn number(&self, namespace: Namespace, name: &str) -> Option<i64> {
        self.tables.get(&namespace)?.numbers.get(&fold(name)).copied()
    }

    /// The name to print for `number`.
    pub fn name(&self, namespace: Namespace, number: i64) -> Option<&str> {
        self.tables.get(&namespace)?.names.get(&number).map(String::as_str)
    }

    /// Every named number of `namespace` with its printed name, in rising order.
    pub fn iter(&self, namespace: Namespace) -> impl Iterator<Item = (i64, &str)> {
        let names = self.tables.get(&namespace).into_iter().flat_map(|table| &table.names);
        names.map(|(&number, name)| (number, name.as_str()))
    }
}
