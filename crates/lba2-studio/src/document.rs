//! A text file as the page edits it, and the way back to the bytes that its author's editor wrote.

use bytes::Bytes;
use lba2_project::{Edit, Error};
use sha2::{Digest, Sha256};

use crate::refusal::{Refusal, Reply};

const BYTE_ORDER_MARK: &str = "\u{feff}";

pub(crate) struct Document {
    pub(crate) path: String,
    stored: Bytes,
    /// With no byte order mark, and only `\n` between its lines.
    pub(crate) text: String,
}

impl Document {
    pub(crate) fn new(path: &str, stored: Bytes) -> Reply<Self> {
        let text = lba2_lang::decode(&stored).map_err(|it| Refusal::unfit(format!("{path}: {it}")));
        Ok(Self { path: path.into(), text: text?.replace("\r\n", "\n"), stored })
    }

    /// The page hands it back with an edit, to show which content it was looking at.
    pub(crate) fn version(&self) -> String {
        hex::encode(&Sha256::digest(&self.stored)[..8])
    }

    pub(crate) fn expect(self, version: &str) -> Result<Self, Error> {
        if self.version() == version { Ok(self) } else { Err(Error::Changed(self.path)) }
    }

    /// The edit that gives it this text. The mark stays, and so do the ends of untouched lines.
    pub(crate) fn edit(&self, text: &str) -> Edit {
        let stored = String::from_utf8_lossy(&self.stored);
        let (mark, stored) =
            stored.split_at(stored.len() - stored.trim_start_matches(BYTE_ORDER_MARK).len());
        let [kept, old, new] =
            [stored, &self.text, text].map(|text| Vec::from_iter(text.split_inclusive('\n')));
        let head = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
        let from_end = old[head..].iter().rev().zip(new[head..].iter().rev());
        let tail = from_end.take_while(|(old, new)| old == new).count();
        let line_end = if stored.contains("\r\n") { "\r\n" } else { "\n" };
        let middle = new[head..new.len() - tail].concat().replace('\n', line_end);
        let parts = [mark, &kept[..head].concat(), &middle, &kept[kept.len() - tail..].concat()];
        Edit {
            path: self.path.clone(),
            old: Some(self.stored.clone()),
            new: Some(parts.concat().into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_keeps_the_mark_and_the_line_ends() {
        let document = Document::new("a", "\u{feff}a\r\nb\r\nc\nd".into()).unwrap();
        assert_eq!(document.text, "a\nb\nc\nd");
        let edit = document.edit("a\nB\nB\nc\nd");
        assert_eq!(edit.new.unwrap(), "\u{feff}a\r\nB\r\nB\r\nc\nd");
    }
}
