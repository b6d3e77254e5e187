//! Content that stays where it is until it is read.

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};
use std::{fmt, ptr};

use bytes::Bytes;

use super::{Files, Stream};
use crate::Key;

/// Some bytes of an open file. Reading uses them up; cloning is cheap.
#[derive(Clone)]
pub(crate) struct Extent {
    file: Arc<Mutex<Box<dyn Stream>>>,
    range: Range<u64>,
    stamp: Option<Key>,
}

impl Extent {
    pub(crate) fn open(files: &dyn Files, path: &str) -> io::Result<Self> {
        Ok(Self {
            stamp: files.stamp(path).map(|it| Key::of((path, it))),
            ..Self::of(files.open(path)?)?
        })
    }

    fn of(mut file: Box<dyn Stream>) -> io::Result<Self> {
        let range = 0..file.seek(SeekFrom::End(0))?;
        Ok(Self { range, file: Arc::new(Mutex::new(file)), stamp: None })
    }

    /// A key that stands for these bytes, if there is one without reading them.
    pub(crate) fn key(&self) -> Option<Key> {
        Some(Key::of((self.stamp?, &self.range)))
    }

    pub(crate) fn len(&self) -> u64 {
        self.range.end - self.range.start
    }

    /// As much of `range` as there is.
    pub(crate) fn slice(&self, range: Range<u64>) -> Self {
        let [start, end] = [range.start, range.end].map(|at| self.range.start + at.min(self.len()));
        Self { range: start..end, ..self.clone() }
    }

    pub(crate) fn to_bytes(&self) -> io::Result<Bytes> {
        let mut bytes = vec![0; self.len() as usize];
        self.clone().read_exact(&mut bytes)?;
        Ok(bytes.into())
    }
}

impl From<Bytes> for Extent {
    fn from(bytes: Bytes) -> Self {
        let range = 0..bytes.len() as u64;
        Self { file: Arc::new(Mutex::new(Box::new(io::Cursor::new(bytes)))), range, stamp: None }
    }
}

impl Read for Extent {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.len().min(buffer.len() as u64) as usize;
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.range.start))?;
        file.read_exact(&mut buffer[..count])?;
        self.range.start += count as u64;
        Ok(count)
    }
}

impl PartialEq for Extent {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(&*self.file, &*other.file) && self.range == other.range
    }
}

impl Eq for Extent {}

impl fmt::Debug for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.range.fmt(f)
    }
}

/// Extents, read as one file.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Splice {
    /// Each with the position at which it ends.
    extents: Vec<(u64, Extent)>,
    position: u64,
}

impl Splice {
    pub(crate) fn len(&self) -> u64 {
        self.extents.last().map_or(0, |&(end, _)| end)
    }

    pub(crate) fn to_bytes(&self) -> io::Result<Bytes> {
        Extent::of(Box::new(self.clone()))?.to_bytes()
    }
}

impl FromIterator<Extent> for Splice {
    fn from_iter<I: IntoIterator<Item = Extent>>(extents: I) -> Self {
        let mut splice = Self::default();
        for extent in extents {
            splice.extents.push((splice.len() + extent.len(), extent));
        }
        splice
    }
}

impl Read for Splice {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let index = self.extents.partition_point(|&(end, _)| end <= self.position);
        let Some((end, extent)) = self.extents.get(index) else { return Ok(0) };
        let count = extent.slice(extent.len() - (end - self.position)..u64::MAX).read(buffer)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Splice {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.len().checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
