//! The videos' names, and the header of a Smacker file.

use crate::reader::Reader;
use crate::{Error, VideoId};

/// The names by which scripts play videos: `ress.hqr` entry 48.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct VideoNames(pub Vec<Vec<u8>>);

impl VideoNames {
    /// The most bytes of a name, with its extension.
    pub const MAX_LENGTH: usize = 14;
    /// How many videos have a bit in the three game variables that say which were seen.
    pub const MAX_REMEMBERED: usize = 48;

    /// Whether a byte ends a name.
    pub const fn separates(byte: u8) -> bool {
        byte <= b' '
    }

    /// Reads the list. Any bytes are one.
    pub fn read(data: &[u8]) -> Self {
        let names = data.split(|&byte| Self::separates(byte)).filter(|name| !name.is_empty());
        Self(names.map(<[u8]>::to_vec).collect())
    }

    /// The stored list: a name to a line.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|name| [name, &b"\r\n"[..]].concat()).collect()
    }

    /// A name without its extension.
    pub fn stem(name: &[u8]) -> &[u8] {
        name.split(|&byte| byte == b'.').next().unwrap_or(name)
    }

    /// The first video of this name, whatever its letter case and its extension.
    pub fn find(&self, name: &[u8]) -> Option<VideoId> {
        let matches = |own: &Vec<u8>| Self::stem(own).eq_ignore_ascii_case(Self::stem(name));
        self.0.iter().take(256).position(matches).map(|slot| VideoId(slot as u8))
    }
}

/// What the start of a Smacker file says.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    /// The width and the height in pixels.
    pub size: [u32; 2],
    /// How many frames there are.
    pub frames: u32,
}

impl Header {
    /// How many bytes the header has.
    pub const SIZE: usize = 104;
    /// The one width and height that the engine shows.
    pub const SCREEN: [u32; 2] = [320, 200];

    /// Reads the header at the start of `data`.
    pub fn read(data: &[u8]) -> Result<Self, Error> {
        if !matches!(data.first_chunk(), Some(b"SMK2" | b"SMK4")) {
            return Err(Error::new(0, "a Smacker file starts with SMK2 or SMK4"));
        }
        let mut fields = Reader::at(Reader::new(data).bytes(Self::SIZE, "a Smacker header")?, 4);
        let size = [fields.u32("the width")?, fields.u32("the height")?];
        Ok(Self { size, frames: fields.u32("the number of frames")? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_match_in_any_case_and_with_any_extension() {
        let names = VideoNames::read(b"\0INTRO.SMK \t\nend.smk\x1a");
        assert_eq!(names.to_bytes(), b"INTRO.SMK\r\nend.smk\r\n");
        assert_eq!([names.find(b"End.acf"), names.find(b"en")], [Some(VideoId(1)), None]);
    }

    #[test]
    fn reads_a_known_header() {
        let data = [&b"SMK2\x40\x01\0\0\xc8\0\0\0\x05"[..], &[0; 91]].concat();
        assert_eq!(Header::read(&data), Ok(Header { size: Header::SCREEN, frames: 5 }));
        assert!(Header::read(&data[..103]).is_err() && Header::read(&data[1..]).is_err());
    }
}
