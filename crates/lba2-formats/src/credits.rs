//! The end credits in `lba2.hqr`.

use std::collections::BTreeSet;

use crate::reader::Reader;
use crate::{ArchiveName, EntryId, Error};

/// The entry that holds the credits.
pub const ENTRY: EntryId = ArchiveName::CREDITS.entry(0);

const HEADER_SIZE: usize = 12;
const FIGURE_SIZE: usize = Figure::MEMORY_SIZE + 12;

/// The scrolling text, and the figures that walk behind it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Credits {
    /// The first two stay put. The others walk in and greet.
    pub figures: Vec<Figure>,
    /// The lines, as far as the first that stops the credits.
    pub lines: Vec<Line>,
    /// What ends each line: a zero, and perhaps more bytes below 32. It is read from the first.
    pub line_end: Vec<u8>,
    /// What lies between the text and the first part, other than bytes below 32 at its start.
    pub spare: Vec<u8>,
    /// Bodies, animations and shading. No size is stored, so each runs up to the next.
    pub parts: Vec<Vec<u8>>,
    /// Which of the parts has the palette and the shade tables.
    pub shading: usize,
}

/// One character in the parade.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Figure {
    /// What was in memory when the file was made. The engine ignores it.
    pub memory: [u8; Self::MEMORY_SIZE],
    /// Which of the parts is its body.
    pub body: usize,
    /// Which of the parts are its walk and its greeting.
    pub animations: [usize; 2],
}

impl Figure {
    /// The size of [`Self::memory`].
    pub const MEMORY_SIZE: usize = 408;
}

/// A line's bytes, all 32 or more: a mark, one that is ignored, and the text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Line(pub Vec<u8>);

impl Line {
    /// `>` for a heading, `+` or `-` for a name, `.` to stop. Any other keeps the colour.
    pub fn mark(&self) -> Option<u8> {
        self.0.first().copied()
    }

    /// The glyphs that are drawn.
    pub fn text(&self) -> &[u8] {
        self.0.get(2..).unwrap_or_default()
    }

    /// Whether the credits end when it comes into view.
    pub fn stops(&self) -> bool {
        self.mark() == Some(b'.')
    }
}

impl Credits {
    /// Reads the entry.
    pub fn read(data: &[u8]) -> Result<Self, Error> {
        let mut reader = Reader::new(data);
        let count = reader.u32("the number of figures")? as usize;
        let text = reader.u32("the text's offset")? as usize;
        if Some(text) != count.checked_mul(FIGURE_SIZE).and_then(|n| n.checked_add(HEADER_SIZE)) {
            return Err(Error::new(4, "the text does not follow the figures"));
        }
        let mut starts = BTreeSet::new();
        let mut offset = |reader: &mut Reader<'_>| {
            let (at, offset) = (reader.position(), reader.u32("an offset")? as usize);
            if !(text..=data.len()).contains(&offset) {
                return Err(Error::new(at, format!("{offset} cannot be the offset of a part")));
            }
            starts.insert(offset);
            Ok(offset)
        };
        let shading = offset(&mut reader)?;
        let stored = reader.list(count, |reader| {
            Ok((reader.array("a figure")?, [offset(reader)?, offset(reader)?, offset(reader)?]))
        })?;

        let bounds: Vec<_> = starts.into_iter().chain([data.len()]).collect();
        let part = |offset| bounds.partition_point(|&start| start < offset);
        let figure = |(memory, offsets): (_, [usize; 3])| {
            let [body, animations @ ..] = offsets.map(part);
            Figure { memory, body, animations }
        };
        let mut credits = Self {
            figures: stored.into_iter().map(figure).collect(),
            parts: bounds.array_windows().map(|&[start, end]| data[start..end].into()).collect(),
            shading: part(shading),
            ..Self::default()
        };
        credits.read_text(&data[text..bounds[0]]);
        Ok(credits)
    }

    fn read_text(&mut self, text: &[u8]) {
        for run in text.chunk_by(|a, b| (*a < b' ') == (*b < b' ')) {
            let stopped = self.lines.last().is_some_and(Line::stops);
            match run[0] < b' ' {
                true if self.line_end.is_empty() && !self.lines.is_empty() => {
                    self.line_end = run.into();
                }
                true if self.spare.is_empty() => {}
                false if !stopped => self.lines.push(Line(run.into())),
                _ => self.spare.extend(run),
            }
        }
    }

    /// The entry, with its first part on a multiple of four. Fails if a part is missing.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let text = HEADER_SIZE + FIGURE_SIZE * self.figures.len();
        let mut rest = Vec::new();
        for Line(line) in &self.lines {
            let start = rest.len();
            rest.extend(line.iter().chain(&self.line_end));
            // The engine draws from a line's third byte, which must not be the next line's.
            rest.resize(rest.len().max(start + 3), 0);
        }
        rest.extend(&self.spare);
        rest.resize(rest.len().next_multiple_of(4), 0);
        let mut offsets = Vec::new();
        for part in &self.parts {
            offsets.push(text + rest.len());
            rest.extend(part);
        }

        let word = |value: usize| {
            let word = i32::try_from(value).map_err(|_| Error::new(0, "the credits pass 2 GiB"));
            word.map(i32::to_le_bytes)
        };
        let offset = |part: usize| {
            word(*offsets.get(part).ok_or_else(|| Error::new(0, format!("no part {part}")))?)
        };
        let mut out = [word(self.figures.len())?, word(text)?, offset(self.shading)?].concat();
        for &Figure { ref memory, body, animations: [walk, greeting] } in &self.figures {
            out.extend(memory);
            out.extend([offset(body)?, offset(walk)?, offset(greeting)?].as_flattened());
        }
        out.extend(rest);
        Ok(out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Vec<u8> {
        let words = |words: [u32; 3]| words.map(u32::to_le_bytes).concat();
        let rest = b"> Hi\0. \0bodywalkshade";
        [&words([1, 432, 448])[..], &[7; 408], &words([440, 444, 444]), rest].concat()
    }

    #[test]
    fn parts_are_found_by_their_offsets() {
        let credits = Credits::read(&sample()).unwrap();
        assert_eq!(credits.parts, [&b"body"[..], b"walk", b"shade"]);
        assert_eq!(credits.figures, [Figure { memory: [7; 408], body: 0, animations: [1, 1] }]);
        assert_eq!((credits.lines[0].text(), credits.shading), (&b"Hi"[..], 2));
        assert_eq!(credits.to_bytes().unwrap(), sample());
    }

    #[test]
    fn a_cut_entry_is_refused() {
        assert!((0..448).all(|length| Credits::read(&sample()[..length]).is_err()));
    }
}
