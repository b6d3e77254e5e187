//! Which character each glyph of the font shows.

use yore::code_pages::CP850;

/// A character for each byte. The default is the game's own, code page 850.
///
/// Control bytes stand as their Unicode pictures, such as `␁`, so that they can be seen and typed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CodePage([char; 256]);

impl Default for CodePage {
    fn default() -> Self {
        let bytes: [u8; 256] = std::array::from_fn(|byte| byte as u8);
        let mut characters = ['\0'; 256];
        characters.iter_mut().zip(CP850.decode(&bytes).chars()).for_each(|(slot, c)| *slot = c);
        characters.iter_mut().zip('␀'..='␟').for_each(|(slot, picture)| *slot = picture);
        characters[0x7f] = '␡';
        Self(characters)
    }
}

impl CodePage {
    /// Notes that a font draws `character` for `byte`.
    pub fn set(&mut self, byte: u8, character: char) {
        self.0[usize::from(byte)] = character;
    }

    /// What the font draws for `byte`.
    pub fn character(&self, byte: u8) -> char {
        self.0[usize::from(byte)]
    }

    /// The first byte for which the font draws `character`.
    pub fn byte(&self, character: char) -> Option<u8> {
        self.0.iter().position(|&own| own == character).map(|byte| byte as u8)
    }

    /// What the font draws for `glyphs`.
    pub fn decode(&self, glyphs: &[u8]) -> String {
        glyphs.iter().map(|&byte| self.character(byte)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_has_a_character_of_its_own() {
        let page = CodePage::default();
        assert_eq!(page.decode(b"A\x82\x9b\xc6\x01"), "Aéøã␁");
        assert!((0..=255).all(|byte| page.byte(page.character(byte)) == Some(byte)));
    }
}
