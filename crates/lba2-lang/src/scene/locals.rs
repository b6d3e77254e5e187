//! The names that mean something in one scene only.

use lba2_formats::vocabulary::ZoneKind;

use crate::words::fold;

/// What such a name is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Local {
    /// An actor.
    Actor,
    /// A scene variable.
    Var,
    /// A zone of this kind.
    Zone(ZoneKind),
    /// A label in the Track of this actor.
    Label(usize),
}

/// The names that a scene's text declares, in lower case.
#[derive(Debug, Clone, Default)]
pub struct Locals(pub(super) Vec<(Local, i64, String)>);

impl Locals {
    /// Each number and name of one sort, in rising order.
    pub fn iter(&self, of: Local) -> impl Iterator<Item = (i64, &str)> {
        self.0.iter().filter(move |row| row.0 == of).map(|(_, number, name)| (*number, &**name))
    }

    /// The name of `number`.
    pub fn name(&self, of: Local, number: i64) -> Option<&str> {
        self.iter(of).find(|row| row.0 == number).map(|row| row.1)
    }

    /// The number that `name` stands for.
    pub fn number(&self, of: Local, name: &str) -> Option<i64> {
        let name = fold(name);
        self.iter(of).find(|row| row.1 == name).map(|row| row.0)
    }
}
