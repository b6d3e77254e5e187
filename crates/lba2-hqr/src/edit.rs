//! Reading and replacing content as a user sees it, with whatever else has to change.

use bytes::Bytes;

use crate::{Archive, Entry, Error, Kind, Method, Rules};

/// In a voice bank, a flag stands in for the first letter of this.
const WAV_MAGIC: &[u8] = b"RIFF";

impl Archive {
    /// The content of one of a slot's [`parts`](Self::parts), as a file of its own: a voice that
    /// is a WAV gets its first letter back in place of its flag.
    pub fn export(&self, file_name: &str, slot: usize, part: usize) -> Result<Bytes, Error> {
        let content = self.parts(slot).get(part).ok_or(Error::NoPart)?.content()?;
        if Kind::of(file_name) == Kind::Voices && content.get(1..4) == Some(&WAV_MAGIC[1..]) {
            return Ok(with_first_byte(content, WAV_MAGIC[0]));
        }
        Ok(content)
    }

    /// Replaces one of a slot's [`parts`](Self::parts), or adds one after the last.
    ///
    /// The slot's [`Rules`] apply. With no `method`, the old part's is kept, and so is its stream
    /// if the content is the same. A voice's flags are made to chain its parts, slot 0 is not left
    /// blank, and the sizes that it declares are raised as needed. On failure nothing changes.
    pub fn import(
        &mut self,
        file_name: &str,
        (slot, part): (usize, usize),
        content: Bytes,
        method: Option<Method>,
    ) -> Result<(), Error> {
        let rules = Rules::for_slot(file_name, slot, self);
        let is_voice = Kind::of(file_name) == Kind::Voices;
        let mut parts = self.parts(slot).to_vec();
        if part > parts.len() {
            return Err(Error::NoPart);
        }
        let count = parts.len().max(part + 1);
        let pack = |old: Option<&Entry>, content, method: Option<Method>, index: usize| {
            let old_content = old.and_then(|old| old.content().ok());
            let old_flag = old_content.as_ref().and_then(|old| old.first().copied());
            let flag = if index + 1 < count { old_flag.unwrap_or(1).max(1) } else { 0 };
            let content = if is_voice { with_first_byte(content, flag) } else { content };
            if let (Some(old), None) = (old, method)
                && old_content.as_ref() == Some(&content)
            {
                return Ok(old.clone());
            }
            let method = method.or_else(|| old?.method()).unwrap_or(Method::Lzss);
            Entry::pack(content, method, rules)
        };

        let entry = pack(parts.get(part), content, method, part)?;
        if part < parts.len() {
            parts[part] = entry;
        } else {
            if is_voice && let Some(last) = parts.last_mut() {
                *last = pack(Some(last), last.content()?, None, part - 1)?;
            }
            parts.push(entry);
        }
        if parts != self.parts(slot) {
            self.set(slot, parts);
            self.fill_first_slot(file_name);
            self.raise_declared_sizes(file_name);
        }
        Ok(())
    }
}

fn with_first_byte(content: Bytes, byte: u8) -> Bytes {
    let mut content = Vec::from(content);
    if let Some(first) = content.first_mut() {
        *first = byte;
    }
    content.into()
}
