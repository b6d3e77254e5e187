//! Places in an item, independent of its text.

/// A part of an item. Checks run on bytes, and each form's `locate` turns this into source.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Spot {
    /// A command of an impact, or an entry of a shape's `points` or `lines`.
    pub index: Option<usize>,
    /// An operand or a field, by its name in the tables of `lba2-formats`.
    pub field: Option<&'static str>,
}

impl Spot {
    /// The item itself. It has no span: `locate` gives `None`.
    pub const fn whole() -> Self {
        Self { index: None, field: None }
    }

    /// Command or entry `index`.
    pub const fn item(index: usize) -> Self {
        Self { index: Some(index), field: None }
    }

    /// The field called `name`.
    pub const fn field(name: &'static str) -> Self {
        Self::whole().with_field(name)
    }

    /// This spot, narrowed to the operand or list called `name`.
    #[must_use]
    pub const fn with_field(self, name: &'static str) -> Self {
        Self { field: Some(name), ..self }
    }
}
