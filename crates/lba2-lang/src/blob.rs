//! All the impacts, flows or shapes of a game in one text.
//!
//! ```
//! use lba2_lang::Names;
//! use lba2_lang::blob::{self, Kind};
//!
//! let text = "impact 0:\nflow flow=7\n";
//! let compiled = blob::compile(Kind::Impacts, text, &Names::default()).unwrap();
//! assert_eq!(compiled.bytes, [8, 0, 0, 0, 11, 0, 0, 0, 3, 7, 0]);
//! assert_eq!(blob::decompile(Kind::Impacts, &compiled.bytes, &Names::default())?.text, text);
//! # Ok::<(), blob::Error>(())
//! ```

mod link;
mod split;
mod toml_form;

use lba2_formats::Namespace;

pub(crate) use link::{Item, SlotTable, Source};
pub(crate) use split::{Pieces, Slot};

use crate::{Diagnostic, Names, flow, impact, shape};

/// The largest blob that is decompiled. Those of the retail game are under 4 KiB.
pub const MAX_SIZE: usize = 4 << 20;
/// The largest text of a blob. Parsing takes up to a hundred times a text's size.
const MAX_TEXT_SIZE: usize = 4 << 20;

/// What a blob holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Effect scripts behind an offset table.
    Impacts,
    /// Emitter records, one after another.
    Flows,
    /// Line drawings behind an offset table.
    Shapes,
}

impl Kind {
    /// The namespace of its items.
    pub fn namespace(self) -> Namespace {
        match self {
            Self::Impacts => Namespace::Impact,
            Self::Flows => Namespace::Flow,
            Self::Shapes => Namespace::Shape,
        }
    }

    fn is_readable(self, item: &[u8]) -> bool {
        match self {
            Self::Impacts => impact::is_readable(item),
            Self::Flows => flow::is_readable(item),
            Self::Shapes => shape::is_readable(item),
        }
    }
}

/// Why bytes are not a blob of the kind asked for.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There are none.
    #[error("it is empty")]
    Empty,
    /// There are more than [`MAX_SIZE`].
    #[error("it is larger than the limit of {} MiB", MAX_SIZE >> 20)]
    TooLarge,
    /// Their text would be too large to compile.
    #[error("its text would be larger than the limit of {} MiB", MAX_TEXT_SIZE >> 20)]
    TextTooLarge,
    /// The offset table makes no sense.
    #[error("it is cut short or is another kind of file: {0}")]
    Table(lba2_formats::Error),
    /// They stop before the end of the last item.
    #[error("it is cut short or is another kind of file: it has {found} bytes, not {expected}")]
    Cut {
        /// The size that the table or the last record calls for.
        expected: usize,
        /// The size that they have.
        found: usize,
    },
    /// They are plainly a blob of this other kind.
    #[error("it holds {}s", .0.namespace())]
    OtherKind(Kind),
    /// Their text does not compile back to them, which is a fault of this library.
    #[error("its text would not compile back to the same bytes")]
    Inexact,
}

/// The text of a blob.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decompiled {
    /// It compiles back to the same bytes.
    pub text: String,
    /// The numbers of the items that need hexadecimal.
    pub raw_items: Vec<usize>,
}

/// The blob of a text.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Compiled {
    /// The blob.
    pub bytes: Vec<u8>,
    /// How many items the text gives.
    pub items: usize,
    /// What is worth knowing although the text is correct.
    pub notes: Vec<Diagnostic>,
}

/// The text of a whole blob.
pub fn decompile(kind: Kind, bytes: &[u8], names: &Names) -> Result<Decompiled, Error> {
    let pieces = split::split(kind, bytes)?;
    let text = match kind {
        Kind::Impacts => impact::blob_form::print(&pieces, names),
        Kind::Flows | Kind::Shapes => toml_form::print(kind, &pieces, names),
    };
    if text.len() > MAX_TEXT_SIZE {
        return Err(Error::TextTooLarge);
    }
    if !compile(kind, &text, names).is_ok_and(|again| again.bytes == bytes) {
        return Err(Error::Inexact);
    }
    let raw_items = pieces.items.iter().filter(|(_, item)| !kind.is_readable(item));
    Ok(Decompiled { text, raw_items: raw_items.map(|&(number, _)| number).collect() })
}

/// The blob of `text`, or all its errors. A text with no headers is a blob of one item.
///
/// One of more than 4 MiB is refused.
pub fn compile(kind: Kind, text: &str, names: &Names) -> Result<Compiled, Vec<Diagnostic>> {
    if text.len() > MAX_TEXT_SIZE {
        let message = format!("the text is larger than the limit of {} MiB", MAX_TEXT_SIZE >> 20);
        return Err(vec![Diagnostic::error(0..0, message)]);
    }
    if text.chars().all(|c| c.is_whitespace() || c == '\u{feff}') {
        let help = format!("write at least one {}", kind.namespace());
        return Err(vec![Diagnostic::error(0..0, "the text is empty").with_help(help)]);
    }
    match kind {
        Kind::Impacts => {
            let (source, mut errors) = impact::blob_form::read(text, names);
            let compiled = source.link(kind, &mut errors);
            errors.finish(compiled)
        }
        Kind::Flows | Kind::Shapes => crate::toml_text::read(text, |root, errors| {
            toml_form::read(kind, root, errors).link(kind, errors)
        }),
    }
}
