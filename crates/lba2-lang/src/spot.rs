//! Places in an item, independent of its text.

use lba2_formats::script::Language;

/// A part of a scene. Actors, zones and points are counted from 0, and the hero is actor 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Part {
    /// The `settings` block.
    Settings,
    /// One of the four ambient sounds.
    Ambient(usize),
    /// An actor's properties.
    Actor(usize),
    /// One of an actor's scripts. [`Spot::index`] counts its instructions from 0.
    Script(usize, Language),
    /// A zone.
    Zone(usize),
    /// A point.
    Point(usize),
}

/// A part of an item. Checks run on bytes, and each form's `locate` turns this into source.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Spot {
    /// The part of a scene.
    pub part: Option<Part>,
    /// A command of an impact, or an entry of a shape's `points` or `lines`.
    pub index: Option<usize>,
    /// An operand or a field, by its name in the tables of `lba2-formats`.
    pub field: Option<&'static str>,
}

impl Spot {
    /// The item itself. It has no span: `locate` gives `None`.
    pub const fn whole() -> Self {
        Self { part: None, index: None, field: None }
    }

    /// Command or entry `index`.
    pub const fn item(index: usize) -> Self {
        Self { index: Some(index), ..Self::whole() }
    }

    /// The field called `name`.
    pub const fn field(name: &'static str) -> Self {
        Self::whole().with_field(name)
    }

    /// This spot, within `part` of a scene.
    #[must_use]
    pub const fn within(self, part: Part) -> Self {
        Self { part: Some(part), ..self }
    }

    /// This spot, narrowed to the operand or list called `name`.
    #[must_use]
    pub const fn with_field(self, name: &'static str) -> Self {
        Self { field: Some(name), ..self }
    }
}
