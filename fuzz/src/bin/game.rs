//! A game with one entry replaced: it is unpacked, rebuilt to the same bytes, and checked.
#![no_main]

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use bytes::Bytes;
use lba2_content::{Content, File, Finding, verify};
use lba2_formats::{ArchiveName, EntryId};
use lba2_fuzz::games::{entries, game};
use lba2_fuzz::{pick, picking};
use lba2_hqr::{Archive, Entry, Method, Rules};

lba2_fuzz::target!(seeds, run);

type Entries = BTreeMap<EntryId, Bytes>;

/// An entry, and a game cut down to what that is unpacked with, for speed.
static GAMES: LazyLock<Vec<(EntryId, Entries)>> = LazyLock::new(|| {
    let (mut games, mut seen) = (Vec::new(), BTreeSet::new());
    for whole in ["buggy/game", "media/game"].map(entries) {
        for (id, content) in &whole {
            let is_table = id.archive == ArchiveName::RESS;
            let sort =
                (id.archive.clone(), content.len().max(1).ilog2(), is_table.then_some(id.slot));
            if content.len() < 50_000 && seen.insert(sort) {
                let near = whole.iter().filter(|(other, _)| goes_with(id, other));
                games.push((id.clone(), near.map(|(a, b)| (a.clone(), b.clone())).collect()));
            }
        }
    }
    games
});

fn goes_with(id: &EntryId, other: &EntryId) -> bool {
    let is_near = match id.archive.as_str() {
        "lba_bkg.hqr" | "anim3ds.hqr" => true,
        "text.hqr" | "screen.hqr" | "scrshot.hqr" | "holomap.hqr" => other.slot / 2 == id.slot / 2,
        name if name.ends_with(".ile") => {
            other.slot == 0 || (other.slot + 3) / 6 == (id.slot + 3) / 6
        }
        _ => other.slot == id.slot,
    };
    *other == EntryId::PALETTE || (other.archive == id.archive && is_near)
}

fn run(input: &[u8]) -> Option<()> {
    let ((replaced, entries), data) = pick(&GAMES, input)?;
    let mut archives = BTreeMap::<_, Archive>::new();
    for (id, content) in entries {
        let content = if id == replaced { Bytes::copy_from_slice(data) } else { content.clone() };
        let rules = Rules::for_slot("", 0, &Archive::default());
        let entry = Entry::pack(content, Method::Stored, rules).ok()?;
        archives.entry(id.archive.as_str()).or_default().set(id.slot, vec![entry]);
    }
    let file = |(name, archive): (&str, Archive)| File::new(name, archive.to_bytes().unwrap());
    let game = game(archives.into_iter().map(file).collect());
    let verification = verify(&game).unwrap();
    assert!(verification.is_identical(), "{replaced}: {verification:?}");
    Content::from(game).check().first().map(Finding::render).map(drop)
}

fn seeds() -> Vec<Vec<u8>> {
    GAMES.iter().enumerate().map(|(index, (id, game))| picking(index, &game[id])).collect()
}
