//! What an impact text is made of. Everything is kept, so that it can be laid out again.

use lba2_formats::field::Field;
use lba2_formats::impact::Spec;

use super::scanner::{Gap, Token};
use crate::Span;

pub(super) const RAW: &str = "raw";
pub(super) const RAW_END: &str = "raw_end";

pub(super) struct Statement<'a> {
    pub(super) kind: Kind<'a>,
    pub(super) span: Span,
    pub(super) gap: Gap,
}

pub(super) enum Kind<'a> {
    Command(Call<'a>),
    /// Bytes among the commands.
    Raw(Vec<u8>),
    /// Bytes in place of the end opcode.
    RawEnd(Vec<u8>),
    Comment,
    /// `END` and the rest of its line, which emit nothing.
    End,
    /// The start of an impact, in a text that may hold several.
    Header(Header<'a>),
    /// The listing's first line.
    Summary {
        bytes: usize,
        slots: usize,
    },
    /// The opcode at which the listing gives up on an impact.
    Unlisted(u8),
    /// A line of the listing's command counts.
    Footer,
    /// The slots of an unusual offset table.
    Table(Vec<Token<'a>>),
}

impl<'a> Statement<'a> {
    /// Whether it belongs to no impact.
    pub(super) fn is_remark(&self) -> bool {
        matches!(self.kind, Kind::Comment | Kind::Summary { .. } | Kind::Footer | Kind::Table(_))
    }

    pub(super) fn header(&self) -> Option<&Header<'a>> {
        match &self.kind {
            Kind::Header(header) => Some(header),
            _ => None,
        }
    }
}

/// `impact 3 name:`, where the listing adds a size.
pub(super) struct Header<'a> {
    pub(super) number: Option<usize>,
    pub(super) name: Option<&'a str>,
    pub(super) listed_size: Option<usize>,
}

/// A command as it is written.
pub(super) struct Call<'a> {
    pub(super) spec: &'static Spec,
    pub(super) parts: Vec<Part<'a>>,
}

pub(super) enum Part<'a> {
    Operand(Operand<'a>),
    Comment(Token<'a>),
}

pub(super) struct Operand<'a> {
    pub(super) field: &'static Field,
    pub(super) value: Token<'a>,
    /// The value, and the name if there is one.
    pub(super) span: Span,
}

impl<'a> Call<'a> {
    pub(super) fn operands(&self) -> impl Iterator<Item = &Operand<'a>> {
        self.parts.iter().filter_map(|part| match part {
            Part::Operand(operand) => Some(operand),
            Part::Comment(_) => None,
        })
    }

    pub(super) fn operand(&self, field: &Field) -> Option<&Operand<'a>> {
        self.operands().find(|operand| operand.field.name == field.name)
    }
}
