//! Runs of slots that follow one another in an archive, so that adding to one moves the next.

use std::ops::Range;

use lba2_formats::ArchiveName;
use lba2_formats::room::Header;
use lba2_hqr::Archive;

use crate::Cause;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Section {
    Grids,
    Fragments,
    Libraries,
    Bricks,
    /// One item: which grid each scene has.
    CubeGrids,
    Frames,
    /// One item: the runs of frames that have names.
    Clips,
}

const CUBE_GRIDS_SIZE: usize = 512;

impl Section {
    pub(super) const ALL: [Self; 7] = {
        use Section::*;
        [Grids, Fragments, Libraries, Bricks, CubeGrids, Frames, Clips]
    };

    pub(crate) fn archive(self) -> ArchiveName {
        match self {
            Self::Frames | Self::Clips => ArchiveName::ANIM3DS,
            _ => ArchiveName::BACKGROUNDS,
        }
    }

    pub(crate) fn slots(self, archive: &Archive) -> Result<Range<usize>, Cause> {
        let Some(last) = archive.len().checked_sub(1) else { return Ok(0..0) };
        let index = match self {
            Self::Frames => return Ok(0..last),
            Self::Clips => return Ok(last..last + 1),
            _ => self as usize,
        };
        let Header { first_grid, first_fragment, first_library, first_brick, bricks, .. } =
            header(archive)?;
        let [a, b, c, d] =
            [first_grid, first_fragment, first_library, first_brick].map(usize::from);
        let end = d + usize::from(bricks);
        let bounds = [1, a, b, c, d, end, end + 1, archive.len().max(end + 1)];
        if !bounds.is_sorted() || end > archive.len() {
            return Err("the header's sections are out of order, or pass the archive's end".into());
        }
        Ok(bounds[index + 1]..bounds[index + 2])
    }

    /// The header of `archive` once this section has `extra` more slots, if it has a header.
    pub(crate) fn grown(self, archive: &Archive, extra: usize) -> Result<Option<Vec<u8>>, Cause> {
        if self.archive() != ArchiveName::BACKGROUNDS {
            return Ok(None);
        }
        let mut header = header(archive)?;
        let Header { first_fragment, first_library, first_brick, bricks, .. } = &mut header;
        let mut words = [first_fragment, first_library, first_brick, bricks];
        let moved = if self == Self::Bricks { 3..4 } else { (self as usize).min(3)..3 };
        for word in &mut words[moved] {
            let grown = u16::try_from(usize::from(**word) + extra);
            **word = grown.map_err(|_| "the archive would pass 65535 slots")?;
        }
        Ok(Some(header.to_bytes()))
    }
}

/// The entries that an archive with sections has when all of them are empty.
pub(crate) fn skeleton(name: &ArchiveName) -> Vec<Vec<u8>> {
    if *name == ArchiveName::ANIM3DS {
        return vec![Vec::new()];
    }
    let [first_grid, first_fragment, first_library, first_brick] = [1; 4];
    let hidden_brick = Header::NO_HIDDEN_BRICK;
    let zero = Header::default();
    let header =
        Header { first_grid, first_fragment, first_library, first_brick, hidden_brick, ..zero };
    vec![header.to_bytes(), vec![0; CUBE_GRIDS_SIZE]]
}

fn header(archive: &Archive) -> Result<Header, Cause> {
    Ok(Header::read(&archive.parts(0).first().ok_or("it has no header")?.content()?)?)
}
