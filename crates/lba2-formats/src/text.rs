//! The banks of `text.hqr`. A bank is two entries: its ids, then its strings.

mod code_page;

pub use self::code_page::CodePage;
use crate::reader::Reader;
use crate::{ArchiveName, EntryId, Error};

/// How many languages there are: English, French, German, Spanish, Italian and Portuguese.
pub const LANGUAGES: usize = 6;
/// How many islands have a bank of dialogue.
pub const ISLANDS: usize = 12;
/// The banks before those of the islands: menus, an unused one and the inventory.
const GENERAL_BANKS: usize = 3;

/// The entry with the ids of an island's dialogue. Its strings are in the next.
pub const fn ids_entry(language: usize, island: usize) -> EntryId {
    ArchiveName::TEXT.entry(2 * (language * (GENERAL_BANKS + ISLANDS) + GENERAL_BANKS + island))
}

const LANGUAGE_CODES: [&str; LANGUAGES] = ["en", "fr", "de", "sp", "it", "po"];
const BANK_NAMES: [&str; GENERAL_BANKS + ISLANDS] = [
    "sys", "cre", "gam", "000", "001", "002", "003", "004", "005", "006", "007", "008", "009",
    "010", "011",
];

/// One bank in one language.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BankId {
    language: u8,
    bank: u8,
}

impl BankId {
    /// The menus, in English.
    pub const MENUS: Self = Self { language: 0, bank: 0 };
    /// The inventory, and what belongs to no island, in English.
    pub const GENERAL: Self = Self { language: 0, bank: 2 };

    /// Every bank, language by language.
    pub fn all() -> impl Iterator<Item = Self> {
        let banks = |language| (0..BANK_NAMES.len() as u8).map(move |bank| Self { language, bank });
        (0..LANGUAGES as u8).flat_map(banks)
    }

    /// The bank of an island's dialogue, if there is such a language and such an island.
    pub fn of_island(language: usize, island: usize) -> Option<Self> {
        (language < LANGUAGES && island < ISLANDS)
            .then(|| Self { language: language as u8, bank: (GENERAL_BANKS + island) as u8 })
    }

    /// This bank in every language, English first.
    pub fn translations(self) -> impl Iterator<Item = Self> {
        (0..LANGUAGES as u8).map(move |language| Self { language, ..self })
    }

    /// Whether it holds the menus.
    pub fn is_menus(self) -> bool {
        self.bank == 0
    }

    /// The language, by the two letters that its voice packs start with.
    pub fn language(self) -> &'static str {
        LANGUAGE_CODES[usize::from(self.language)]
    }

    /// `sys` for menus, `cre`, `gam` for the inventory, or an island's number in three digits.
    pub fn name(self) -> &'static str {
        BANK_NAMES[usize::from(self.bank)]
    }

    /// The entry with its ids. Its strings are in the next.
    pub fn ids_entry(self) -> EntryId {
        let banks_before = usize::from(self.language) * BANK_NAMES.len() + usize::from(self.bank);
        ArchiveName::TEXT.entry(2 * banks_before)
    }
}

/// The ids of a bank, in stored order. As in the engine, an odd last byte is ignored.
pub fn read_ids(data: &[u8]) -> Vec<u16> {
    data.chunks_exact(2).map(|pair| u16::from_le_bytes([pair[0], pair[1]])).collect()
}

/// The lines of one bank in one language.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Bank {
    /// The lines, whose ids are in no order and may repeat.
    pub lines: Vec<Line>,
}

/// One line.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Line {
    /// The number by which scripts ask for it.
    pub id: u16,
    /// The bits that choose its box.
    pub attribute: u8,
    /// Its glyphs, in code page 850, without the closing zero.
    pub text: Vec<u8>,
}

bitflags::bitflags! {
    /// The bits of a line's attribute.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub struct BoxStyle: u8 {
        /// The usual box. It is normally set along with the others.
        const NORMAL = 1;
        /// A large box.
        const LARGE = 2;
        /// The whole screen, with no frame.
        const FULL_SCREEN = 4;
        /// Over the speaker's head, while the game goes on.
        const FLOATING = 8;
        /// Never read.
        const UNUSED = 16;
        /// With a portrait, chosen by the speaker's colour.
        const RADIO = 32;
        /// The inventory's description box.
        const INVENTORY = 64;
        /// A slide's caption, in demo builds.
        const CAPTION = 128;
    }
}

impl Line {
    /// How it is shown.
    pub fn style(&self) -> BoxStyle {
        BoxStyle::from_bits_retain(self.attribute)
    }

    /// The line as one piece: its id, its attribute and its glyphs. Mods store this.
    pub fn to_item(&self) -> Vec<u8> {
        [&self.id.to_le_bytes(), &[self.attribute][..], &self.text].concat()
    }

    /// Reads what [`Self::to_item`] writes.
    pub fn from_item(item: &[u8]) -> Result<Self, Error> {
        let mut reader = Reader::new(item);
        let (id, attribute) = (reader.u16("an id")?, reader.u8("an attribute")?);
        Ok(Self { id, attribute, text: reader.rest().into() })
    }
}

impl Bank {
    /// Reads a bank's two entries. What would not be written back the same is refused, at its
    /// offset in `strings`.
    pub fn read(ids: &[u8], strings: &[u8]) -> Result<Self, Error> {
        if !ids.len().is_multiple_of(2) {
            return Err(Error::new(0, format!("{} bytes cannot be a list of ids", ids.len())));
        }
        let ids = read_ids(ids);
        let mut reader = Reader::new(strings);
        let offsets = reader.list(ids.len() + 1, |reader| reader.u16("an offset"))?;
        if usize::from(offsets[0]) != reader.position() {
            return Err(Error::new(0, "the first string does not follow the offsets"));
        }
        let mut lines = Vec::with_capacity(ids.len());
        for (id, &end) in ids.into_iter().zip(&offsets[1..]) {
            let start = reader.position();
            let stored = reader.bytes(usize::from(end).saturating_sub(start), "a string")?;
            let [attribute, text @ .., 0] = stored else {
                return Err(Error::new(start, "expected an attribute, a text and a zero"));
            };
            lines.push(Line { id, attribute: *attribute, text: text.into() });
        }
        if !reader.rest().is_empty() {
            return Err(Error::new(reader.position(), "there are bytes after the last string"));
        }
        Ok(Self { lines })
    }

    /// The line that the engine shows for `id`: the first that has it.
    pub fn line(&self, id: u16) -> Option<&Line> {
        self.lines.iter().find(|line| line.id == id)
    }

    /// The stored ids and the stored strings. Fails if the strings pass 65,535 bytes.
    pub fn to_bytes(&self) -> Result<(Vec<u8>, Vec<u8>), Error> {
        let mut strings = Vec::new();
        let mut offset = 2 * (self.lines.len() + 1);
        for length in self.lines.iter().map(|line| line.text.len() + 2).chain([0]) {
            let too_long = |_| Error::new(offset, "the strings pass 65535 bytes");
            strings.extend(u16::try_from(offset).map_err(too_long)?.to_le_bytes());
            offset += length;
        }
        for line in &self.lines {
            strings.extend([line.attribute].iter().chain(&line.text).chain(&[0]));
        }
        Ok((self.lines.iter().flat_map(|line| line.id.to_le_bytes()).collect(), strings))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const IDS: &[u8] = &[7, 0, 7, 0];
    const STRINGS: &[u8] = b"\x06\0\x0a\0\x0c\0\x01Hi\0\x09\0";

    #[test]
    fn the_first_of_two_equal_ids_wins() {
        let bank = Bank::read(IDS, STRINGS).unwrap();
        assert_eq!(bank.line(7), Some(&Line { id: 7, attribute: 1, text: b"Hi".into() }));
        assert_eq!(bank.to_bytes().unwrap(), (IDS.into(), STRINGS.into()));
    }

    #[test]
    fn cut_strings_are_refused() {
        assert!((0..STRINGS.len()).all(|length| Bank::read(IDS, &STRINGS[..length]).is_err()));
    }
}
