//! One piece of content, as an archive stores it.

use bytes::Bytes;

use crate::lz::{self, Codec, Survey};
use crate::{Error, Rules};

/// How an entry's content is stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Method {
    /// As it is.
    Stored = 0,
    /// As a [`Codec::Lzss`] stream.
    Lzss = 1,
    /// As a [`Codec::Lzmit`] stream.
    Lzmit = 2,
}

impl Method {
    /// The method that has this number in an entry's header.
    pub const fn from_number(number: u16) -> Option<Self> {
        match number {
            0 => Some(Self::Stored),
            1 => Some(Self::Lzss),
            2 => Some(Self::Lzmit),
            _ => None,
        }
    }

    const fn codec(self) -> Option<Codec> {
        match self {
            Self::Stored => None,
            Self::Lzss => Some(Codec::Lzss),
            Self::Lzmit => Some(Codec::Lzmit),
        }
    }
}

/// The ten bytes that start an entry.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Header {
    pub(crate) size: u32,
    pub(crate) stored_size: u32,
    pub(crate) method: u16,
}

impl Header {
    pub(crate) const SIZE: usize = 10;

    pub(crate) fn read(bytes: &[u8]) -> Option<Self> {
        let (size, rest) = bytes.split_first_chunk()?;
        let (stored_size, rest) = rest.split_first_chunk()?;
        Some(Self {
            size: u32::from_le_bytes(*size),
            stored_size: u32::from_le_bytes(*stored_size),
            method: u16::from_le_bytes(*rest.first_chunk()?),
        })
    }
}

/// A header and the bytes that follow it. Cloning shares them. The default is an empty entry.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Entry {
    pub(crate) header: Header,
    pub(crate) data: Bytes,
}

impl Entry {
    /// Makes the smallest stream of `method`, or of [`Method::Lzss`] where the rules allow only
    /// that. The content is stored instead where a stream is forbidden, unsafe or no smaller.
    ///
    /// Fails if the content is larger than the rules allow.
    pub fn pack(content: Bytes, method: Method, rules: Rules) -> Result<Self, Error> {
        let size = Error::check_size(content.len() as u64)?;
        if let Some(room) = rules.room().filter(|&room| size > room) {
            return Err(Error::NoRoom { size, room });
        }
        let method = rules.nearest_allowed(method);
        let compressed = method
            .codec()
            .map(|codec| Self::new(method, size, codec.encode(&content).into()))
            .filter(|entry| entry.stored_size() < size)
            .filter(|entry| entry.margin().is_some_and(|margin| rules.allows_margin(margin)));
        Ok(compressed.unwrap_or_else(|| Self::new(Method::Stored, size, content)))
    }

    pub(crate) fn new(method: Method, size: usize, data: Bytes) -> Self {
        let (size, stored_size) = (size as u32, data.len() as u32);
        Self { header: Header { size, stored_size, method: method as u16 }, data }
    }

    /// How the content is stored, unless the engine has no such method.
    pub fn method(&self) -> Option<Method> {
        Method::from_number(self.header.method)
    }

    /// The size of the content, according to the header.
    pub fn size(&self) -> usize {
        self.header.size as usize
    }

    /// The size of what follows the header, according to the header.
    pub fn stored_size(&self) -> usize {
        self.header.stored_size as usize
    }

    /// The decoded content. A stored entry's is shared, not copied.
    pub fn content(&self) -> Result<Bytes, Error> {
        match self.codec()? {
            Some(codec) => codec.decode(&self.data, self.size()),
            None => Ok(self.data.slice(..self.size())),
        }
    }

    /// How many bytes beyond the content's size a buffer needs for the stream to be decoded in
    /// place, as the engine does. `None` for an entry that is stored or cannot be decoded.
    pub fn margin(&self) -> Option<usize> {
        Some(self.survey().ok()??.margin)
    }

    /// `None` for a stored entry.
    pub(crate) fn survey(&self) -> Result<Option<Survey>, Error> {
        self.codec()?.map(|codec| lz::survey(codec, &self.data, self.size())).transpose()
    }

    fn codec(&self) -> Result<Option<Codec>, Error> {
        self.method().map(Method::codec).ok_or(Error::UnknownMethod(self.header.method))
    }

    pub(crate) fn written_size(&self) -> usize {
        Header::SIZE + self.data.len()
    }

    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        out.extend(self.header.size.to_le_bytes());
        out.extend(self.header.stored_size.to_le_bytes());
        out.extend(self.header.method.to_le_bytes());
        out.extend_from_slice(&self.data);
    }
}
