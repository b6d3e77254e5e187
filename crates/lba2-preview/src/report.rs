//! What a preview gives back.

use std::fmt;

use lba2_formats::{Millis, SampleId};

/// A finished file, and what is in it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Preview {
    /// The file's content.
    pub file: Vec<u8>,
    /// The time that it covers.
    pub duration: Millis<u32>,
    /// Its pictures, unless it is sound.
    pub frames: Option<Frames>,
    /// Why it may not be what was expected.
    pub notes: Vec<Note>,
}

/// The pictures in a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frames {
    /// How many there are.
    pub count: usize,
    /// The width and height of each.
    pub size: [usize; 2],
    /// How many are in a row, if the file is a sheet.
    pub columns: Option<usize>,
}

/// Something about a preview that its user should know.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// The impact draws nothing.
    Invisible,
    /// The impact plays nothing.
    Silent,
    /// No duration was given, and the effect was still going at this time.
    CutOff(Millis<u32>),
    /// The effect spreads beyond the widest view.
    Cropped,
    /// This sample is in no format that the engine knows, so its bytes play as they are.
    UnrecognisedSample(SampleId),
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invisible => f.write_str("the impact draws nothing"),
            Self::Silent => f.write_str("the impact plays no sound that the game has"),
            Self::CutOff(Millis(time)) => {
                write!(f, "the effect was still going after {time} ms; give a duration to go on")
            }
            Self::Cropped => f.write_str("the effect spreads beyond the widest view"),
            Self::UnrecognisedSample(sample) => {
                write!(f, "{sample} is not a whole WAV or VOC file; the engine plays its raw bytes")
            }
        }
    }
}
