//! The data in a disc image's sectors, as ordinary files.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;

/// The bytes of data in a sector.
pub(super) const SECTOR: u64 = 2048;
const DESCRIPTOR_SECTOR: u32 = 16;
const DESCRIPTOR_MARK: &[u8] = b"\x01CD001";
/// The size of a stored sector and where its data starts: plain; raw mode 1; raw mode 2; mode 2
/// without its header; and raw with subchannels.
const FRAMINGS: [(u64, u64); 6] =
    [(2048, 0), (2352, 16), (2352, 24), (2336, 8), (2448, 16), (2448, 24)];
const BUFFER: usize = 1 << 16;

#[derive(Clone)]
pub(super) struct Track {
    image: Arc<Path>,
    stride: u64,
    lead: u64,
}

/// Where one file is in an image.
#[derive(Clone)]
pub(crate) struct Extent {
    track: Track,
    sector: u64,
    size: u64,
}

impl Track {
    /// The data track of an image and its volume descriptor, if the file is an image.
    pub(super) fn open(image: &Path) -> io::Result<Option<(Self, Vec<u8>)>> {
        for (stride, lead) in FRAMINGS {
            let track = Self { image: image.into(), stride, lead };
            let mut descriptor = Vec::new();
            let read =
                track.extent(DESCRIPTOR_SECTOR, SECTOR as u32).open()?.read_to_end(&mut descriptor);
            if read.is_ok() && descriptor.starts_with(DESCRIPTOR_MARK) {
                return Ok(Some((track, descriptor)));
            }
        }
        Ok(None)
    }

    pub(super) fn extent(&self, sector: u32, size: u32) -> Extent {
        Extent { track: self.clone(), sector: sector.into(), size: size.into() }
    }
}

impl Extent {
    pub(crate) fn size(&self) -> u64 {
        self.size
    }

    pub(crate) fn image(&self) -> &Path {
        &self.track.image
    }

    pub(crate) fn open(&self) -> io::Result<Opened> {
        let image = BufReader::with_capacity(BUFFER, File::open(&self.track.image)?);
        Ok(Opened { extent: self.clone(), image, image_position: 0, position: 0 })
    }
}

pub(crate) struct Opened {
    extent: Extent,
    image: BufReader<File>,
    /// Kept here, because asking for it or seeking to it would empty the buffer.
    image_position: u64,
    position: u64,
}

impl Read for Opened {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Extent { track: Track { stride, lead, .. }, sector, size } = self.extent;
        let within = self.position % SECTOR;
        let wanted =
            (SECTOR - within).min(size.saturating_sub(self.position)).min(buffer.len() as u64);
        if wanted == 0 {
            return Ok(0);
        }
        let start = (sector + self.position / SECTOR) * stride + lead + within;
        self.image.seek_relative(start as i64 - self.image_position as i64)?;
        self.image_position = start;
        let count = self.image.read(&mut buffer[..wanted as usize])?;
        if count == 0 {
            return Err(io::Error::other("the disc image is cut short"));
        }
        self.image_position += count as u64;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Opened {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        let position = match target {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(offset) => self.extent.size.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
