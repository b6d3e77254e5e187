//! Each hazard of archives, with an input that raises it and a near miss that does not.

use lba2_content::Content;
use lba2_formats::{ArchiveName, Entries};
use lba2_hqr::{Archive, Entry, Method, Rules};

use crate::fixture::{Sources, game, project, rules, vector, vector_game};

fn raised(archives: Sources<'_>) -> String {
    rules(&Content::from(game(archives)).check())
}

/// An archive of zero-filled entries, packed with no regard to their slots.
fn zeros(entries: &[(usize, usize, Method)]) -> Vec<u8> {
    let mut archive = Archive::default();
    for &(slot, size, method) in entries {
        archive
            .set(slot, vec![Entry::pack(vec![0; size].into(), method, Rules::default()).unwrap()]);
    }
    archive.fill_first_slot("any.hqr");
    archive.to_bytes().unwrap().into()
}

#[test]
fn the_edge_archives() {
    for (file, expected) in [
        ("every-match", ""),
        ("margin-512", ""),
        ("margin-513", "in-place-margin"),
        ("noisy-tail-2", "in-place-margin"),
        ("overshoot", "stream-overrun"),
        ("empty-compressed", "stream-overrun"),
        ("before-start", "broken-stream"),
        ("truncated-stream", "broken-stream"),
        ("equal-sizes", "odd-packing"),
        ("padding", "odd-packing"),
        ("blank-first", "blank-first-slot"),
        ("final-zero", "final-slot"),
        ("out-of-order", ""),
        ("hidden-before-repeat", ""),
    ] {
        assert_eq!(
            raised(&[("any.hqr", vector(&format!("hqr/edge/{file}.hqr")))]),
            expected,
            "{file}"
        );
    }
}

#[test]
fn slots_that_must_be_stored() {
    for (file, slot, size) in
        [("ress.hqr", 2, 16), ("holomap.hqr", 12, 9760), ("a.ile", 0, 256), ("screen.hqr", 1, 768)]
    {
        let with = |method| raised(&[(file, zeros(&[(slot, size, method)]))]);
        assert_eq!([with(Method::Lzss), with(Method::Stored)], ["must-be-stored", ""], "{file}");
    }
}

#[test]
fn entries_past_their_buffers() {
    for (file, slot, room, rule) in [
        ("text.hqr", 0, 1024, "entry-too-large"),
        ("screen.hqr", 0, 307_200, "entry-too-large"),
        ("a.ile", 1, 65_536, "entry-too-large"),
        ("samples.hqr", 0, 150_000, "small-cache"),
    ] {
        // Zeros alone are not a whole screen, which is another rule's business.
        let with = |size| {
            raised(&[(file, zeros(&[(slot, size, Method::Stored)]))]).replace("malformed-entry", "")
        };
        assert_eq!([with(room + 1), with(room)], [rule, ""], "{file}");
    }
}

#[test]
fn voices() {
    let with = |entries: &[_]| raised(&[("vox/en_000.vox", zeros(entries))]);
    assert_eq!(with(&[(0, 99, Method::Lzss), (510, 99, Method::Stored)]), "");
    assert_eq!(with(&[(0, 99, Method::Lzmit)]), "unknown-method");
    assert_eq!(with(&[(511, 99, Method::Stored)]), "too-many-slots");
    let mut flagged = zeros(&[(0, 1, Method::Stored)]);
    *flagged.last_mut().unwrap() = 1;
    assert_eq!(raised(&[("vox/en_000.vox", flagged)]), "voice-chain");
}

#[test]
fn a_slot_at_the_end_of_the_file() {
    let mut file = zeros(&[(0, 9, Method::Stored), (2, 9, Method::Stored)]);
    assert_eq!(raised(&[("any.hqr", file.clone())]), "");
    file.copy_within(12..16, 4);
    assert_eq!(raised(&[("any.hqr", file)]), "no-entry");
}

/// What a build says once `edit` has changed an entry of a game in `vectors/`.
fn edited(folder: &str, archives: &[&str], slot: usize, edit: impl Fn(&mut Vec<u8>)) -> String {
    let base = vector_game(folder, archives);
    let mut content =
        base.read(&ArchiveName::new(archives[0]).entry(slot)).unwrap().unwrap_or_default().to_vec();
    edit(&mut content);
    rules(&project(&base, &[(&format!("raw/{}/{slot}.bin", archives[0]), content)]).check_build())
}

#[test]
fn sizes_that_a_game_declares() {
    for (archives, slot, offset, rule) in [
        (&["lba_bkg.hqr"][..], 0, 20, "entry-too-large"),
        (&["lba_bkg.hqr"], 0, 24, "entry-too-large"),
        (&["ress.hqr", "desert.ile", "desert.obl"], 2, 0, "small-cache"),
        (&["ress.hqr", "desert.obl"], 2, 4, "small-cache"),
        (&["ress.hqr", "desert.ile", "desert.obl"], 2, 8, "small-cache"),
    ] {
        let with = |word: u32| {
            edited("exterior/game", archives, slot, |bytes| {
                bytes[offset..][..4].copy_from_slice(&word.to_le_bytes())
            })
        };
        assert_eq!([with(20), with(1 << 20)], [rule, ""], "{archives:?} at {offset}");
    }
}

#[test]
fn the_clip_list_stays_last() {
    let base = vector_game("game", &["anim3ds.hqr"]);
    let name = ArchiveName::new("anim3ds.hqr");
    let frame = base.read(&name.clone().entry(0)).unwrap().unwrap();
    let frame_at = |slot| edited("game", &["anim3ds.hqr"], slot, |bytes| *bytes = frame.to_vec());
    assert_eq!([frame_at(base.slot_count(&name)), frame_at(1)], ["clip-list malformed-entry", ""]);
}
