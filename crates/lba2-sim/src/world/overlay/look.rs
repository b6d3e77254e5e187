//! What a renderer needs to know of an overlay, beyond its badge.

use lba2_formats::text::BankId;
use lba2_formats::{Angle, Colour, FixedBodyId, TextId};

use super::{Badge, Overlay};
use crate::Assets;
use crate::world::{Outcome, World};

/// The first of the names of the behaviours, among the menus' texts.
const MODE_NAMES: i16 = 80;
const MODE_COLOUR: Colour = Colour(15);
/// A speaker's words are in this shade of the speaker's colour.
const SPEECH_SHADE: u8 = 14;
const MOST_LETTERS: usize = 255;
/// How far a framed object turns in a millisecond.
const SPIN: i32 = 4;

/// The bodies of the forms of each item that does not have just one, of its own number.
const FORMS: [(u8, [u8; 4]); 10] = [
    (1, [1, 40, 41, 42]),
    (4, [4, 47, 0, 0]),
    (5, [5, 24, 0, 0]),
    (8, [8, 43, 0, 0]),
    (9, [49, 9, 50, 0]),
    (12, [12, 48, 0, 0]),
    (19, [19, 51, 52, 53]),
    (23, [23, 46, 0, 0]),
    (24, [45, 0, 0, 0]),
    (31, [31, 44, 0, 0]),
];

impl Badge {
    /// The body that it shows in a frame, if it does.
    pub fn body(self) -> Option<FixedBodyId> {
        match self {
            Self::Object(entry) => Some(FixedBodyId(entry as _)),
            Self::Item { item, form } => {
                let listed = FORMS.iter().find(|(listed, _)| *listed == item);
                let forms = listed.map_or([item, 0, 0, 0], |(_, forms)| *forms);
                forms.get(usize::from(form)).map(|&entry| FixedBodyId(entry.into()))
            }
            _ => None,
        }
    }
}

impl World {
    /// The words of an overlay, in English and the game's code page, and their colour.
    ///
    /// There are none if it is not of words, or if the game lacks them.
    pub fn words<'a>(
        &self,
        overlay: &Overlay,
        assets: &'a Assets<'_>,
    ) -> Outcome<Option<(&'a [u8], Colour)>> {
        let (bank, text, colour) = match overlay.badge {
            Badge::Speech(text) => {
                let colour = Colour(overlay.ramp << 4 | SPEECH_SHADE);
                (BankId::of_island(0, self.settings.island.into()), text, colour)
            }
            Badge::Mode(mode) => {
                (Some(BankId::MENUS), TextId(MODE_NAMES + mode as i16), MODE_COLOUR)
            }
            _ => return Ok(None),
        };
        let line = bank.map(|bank| assets.line(bank, text)).transpose()?.flatten();
        let letters = line.and_then(|line| line.text.split(|&letter| letter == 0).next());
        Ok(letters.map(|letters| (&letters[..letters.len().min(MOST_LETTERS)], colour)))
    }

    /// The pixels between words.
    pub fn space_width(&self) -> i32 {
        if self.conversation.has_opened_box { 7 } else { 8 }
    }

    /// How far the objects in frames have turned.
    pub fn spin(&self) -> Angle {
        Angle::wrapping((self.now().0 as i32).wrapping_mul(SPIN))
    }
}
