//! From a game to the files of its changed archives.

use bytes::Bytes;
use lba2_formats::ArchiveName;
use lba2_hqr::{Archive, Entry, Method, Rules};

use super::Read;
use crate::{File, Game, GameError, Key};

impl Game {
    /// The archives that differ from the files they came from, packed and ready to write.
    pub fn changed_files(&self) -> Result<Vec<File>, GameError> {
        self.changed_archives().map(|name| self.pack(name)).collect()
    }

    /// The archives that differ from the files they came from.
    pub fn changed_archives(&self) -> impl Iterator<Item = &ArchiveName> {
        self.archives.iter().filter(|(_, member)| member.to_pack.is_some()).map(|(name, _)| name)
    }

    /// A key that changes with the result of [`Self::pack`], and is far quicker to make.
    pub fn key_of(&self, name: &ArchiveName) -> Key {
        let to_pack = self.archives.get(name).map(|member| &member.to_pack);
        Key::of((name, self.state_of(name, &[Read::Whole]), to_pack))
    }

    /// The file of an archive as it now is.
    pub fn pack(&self, name: &ArchiveName) -> Result<File, GameError> {
        let mut archive = self.archive(name)?.cloned().unwrap_or_default();
        let member = self.archives.get(name);
        let waiting: Vec<_> = member.iter().flat_map(|m| m.to_pack.iter().flatten()).collect();
        let packed = self.workers.each("Packing", &waiting, |&(&(slot, part), &method)| {
            let rules = Rules::for_slot(name.as_str(), slot, &archive);
            self.pack_entry(archive.parts(slot).get(part)?, method, rules)
        });
        for ((&(slot, part), _), packed) in waiting.into_iter().zip(packed) {
            // What is too large for its slot stays stored: whether it may be built is for the checks.
            let Some(packed) = packed else { continue };
            let mut parts = archive.parts(slot).to_vec();
            parts[part] = packed;
            archive.set(slot, parts);
        }
        let path = self.path(name);
        let file = archive.to_bytes().map_err(|cause| GameError::new(&path, cause))?;
        if *name != ArchiveName::VIDEO {
            return Ok(File::new(path, file));
        }
        let file = self.stand_ins.expand(file).map_err(|cause| GameError::new(&path, cause))?;
        Ok(File::streamed(&path, file))
    }

    fn pack_entry(&self, stored: &Entry, method: Method, rules: Rules) -> Option<Entry> {
        let pack = || Entry::pack(stored.content().ok()?, method, rules).ok();
        let Some(cache) = &self.cache else { return pack() };
        // An entry is cached as an archive that holds it alone.
        let key = Key::of((stored, method, rules));
        if let Some(Ok(holder)) = cache.get(key).map(Archive::parse) {
            return holder.parts(0).first().cloned();
        }
        let (packed, mut holder) = (pack()?, Archive::default());
        holder.set(0, vec![packed.clone()]);
        holder.to_bytes().into_iter().for_each(|file: Bytes| cache.put(key, file));
        Some(packed)
    }
}
