//! Between the protocol's positions and offsets in a text.

use lba2_lang::Span;
use lsp_types::{Position, Range};

/// What a position counts along a line.
#[derive(Clone, Copy)]
pub(crate) enum Encoding {
    Utf8,
    Utf16,
}

/// `text` as the compiler sees it. Spans are counted from here.
pub(crate) fn without_mark(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

/// The lines of a text, as the editor has it.
pub(crate) struct Lines<'a> {
    text: &'a str,
    /// The size of its byte order mark, which positions count and spans do not.
    mark: usize,
    starts: Vec<usize>,
    encoding: Encoding,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(text: &'a str, encoding: Encoding) -> Self {
        let ends = text.match_indices(['\n', '\r']).map(|(at, _)| at);
        let ends = ends.filter(|&at| !text[at..].starts_with("\r\n"));
        let starts = [0].into_iter().chain(ends.map(|at| at + 1)).collect();
        Self { text, mark: text.len() - without_mark(text).len(), starts, encoding }
    }

    fn width(&self, character: char) -> usize {
        match self.encoding {
            Encoding::Utf8 => character.len_utf8(),
            Encoding::Utf16 => character.len_utf16(),
        }
    }

    /// The byte of the whole text at `position`. One past the end of its line means that end.
    pub(crate) fn byte(&self, position: Position) -> usize {
        let Some(&start) = self.starts.get(position.line as usize) else { return self.text.len() };
        let mut column = 0;
        let is_there = |character| {
            column += self.width(character);
            column > position.character as usize || matches!(character, '\n' | '\r')
        };
        self.text[start..].find(is_there).map_or(self.text.len(), |at| start + at)
    }

    pub(crate) fn offset(&self, position: Position) -> usize {
        self.byte(position).saturating_sub(self.mark)
    }

    pub(crate) fn range(&self, span: &Span) -> Range {
        Range::new(self.position(span.start), self.position(span.end))
    }

    fn position(&self, offset: usize) -> Position {
        let byte = self.text.floor_char_boundary(offset.saturating_add(self.mark));
        let line = self.starts.partition_point(|&start| start <= byte) - 1;
        let before = self.text[self.starts[line]..byte].chars();
        Position::new(line as u32, before.map(|it| self.width(it)).sum::<usize>() as u32)
    }
}
