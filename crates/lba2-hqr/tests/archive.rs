//! Layouts, edits and the writer's rules.

use std::hash::{BuildHasher, RandomState};

use lba2_hqr::{Archive, Bytes, Entry, Error, Method, Place, Problem, Rules};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn stored(content: &[u8]) -> Entry {
    Entry::pack(Bytes::copy_from_slice(content), Method::Stored, Rules::default()).unwrap()
}

fn entry_bytes(size: u32, stored_size: u32, data: &[u8]) -> Vec<u8> {
    [&size.to_le_bytes()[..], &stored_size.to_le_bytes(), &[0, 0], data].concat()
}

fn file(table: &[u32], rest: &[&[u8]]) -> Bytes {
    table.iter().flat_map(|word| word.to_le_bytes()).chain(rest.concat()).collect()
}

fn edge(name: &str) -> Archive {
    let path = format!("{}/../../vectors/hqr/edge/{name}", env!("CARGO_MANIFEST_DIR"));
    Archive::parse(std::fs::read(path).unwrap().into()).unwrap()
}

fn contents(archive: &Archive) -> Vec<Vec<Bytes>> {
    let slot = |slot| archive.parts(slot).iter().map(|part| part.content().unwrap()).collect();
    (0..archive.len()).map(slot).collect()
}

fn problems(archive: &Archive, name: &str) -> Vec<&'static str> {
    archive.problems(name).into_iter().map(|(_, problem)| problem.name()).collect()
}

#[test]
fn an_edit_keeps_spare_bytes_physical_order_and_slots_at_the_end() {
    let [a, b, c] = [b"a", b"b", b"c"].map(|data| entry_bytes(1, 1, data));
    let gap = b"spare bytes, no header";
    let mut archive = Archive::parse(file(&[20, 64, 53, 75, 75], &[&a, gap, &c, &b])).unwrap();
    assert_eq!(archive.problems("x"), [(Place::Slot { slot: 3, part: 0 }, Problem::NoEntry)]);
    archive.set(0, vec![stored(b"AA")]);
    let expected = file(&[20, 65, 54, 76, 76], &[&entry_bytes(2, 2, b"AA"), gap, &c, &b]);
    assert_eq!(archive.to_bytes().unwrap(), expected);
}

#[test]
fn the_hash_tells_apart_all_that_is_written() {
    let hasher = RandomState::new();
    let edited = |gap: &[u8], content: &[u8]| {
        let [a, b] = [b"a", b"b"].map(|data| entry_bytes(1, 1, data));
        let mut archive = Archive::parse(file(&[12, 26, 37], &[&a, gap, &b])).unwrap();
        archive.set(1, vec![stored(content)]);
        hasher.hash_one(archive)
    };
    assert_eq!(edited(b"one", b"new"), edited(b"one", b"new"));
    assert_ne!(edited(b"one", b"new"), edited(b"one", b"NEW"));
    assert_ne!(edited(b"one", b"new"), edited(b"two", b"new"));
    assert_ne!(edited(b"one", b"b"), edited(b"two", b"b"));
}

#[test]
fn a_stored_entry_is_read_by_its_size_alone() {
    for stored_size in [0, 2, u32::MAX] {
        let archive = Archive::parse(file(&[8, 21], &[&entry_bytes(3, stored_size, b"abc")]));
        let archive = archive.unwrap();
        assert_eq!(contents(&archive), [[&b"abc"[..]]]);
        assert_eq!(problems(&archive, "x"), ["stored-sizes"]);
    }
}

#[test]
fn editing_the_target_of_a_repeat_leaves_the_repeat() {
    let mut archive = edge("hidden-before-repeat.hqr");
    let mut expected = contents(&archive);
    assert_eq!(archive.repeat_of(2), Some(0));
    archive.set(0, vec![stored(b"new")]);
    expected[0] = vec!["new".into()];
    assert_eq!(archive.repeat_of(2), None);
    assert_eq!(contents(&Archive::parse(archive.to_bytes().unwrap()).unwrap()), expected);
}

#[test]
fn every_cut_is_refused() {
    let whole = edge("hidden-before-repeat.hqr").to_bytes().unwrap();
    for size in 0..whole.len() {
        assert!(Archive::parse(whole.slice(..size)).is_err(), "cut to {size}");
    }
}

#[test]
fn slot_0_is_filled_except_in_voice_banks() {
    let mut archive = edge("blank-first.hqr");
    archive.fill_first_slot("EN_000.VOX");
    assert_eq!(problems(&archive, "a.hqr"), ["blank-first"]);
    archive.fill_first_slot("a.hqr");
    assert_eq!(archive.parts(0), [Entry::default()]);
}

#[test]
fn the_margin_decides_between_a_stream_and_storing() {
    let noisy = edge("noisy-tail-1.hqr").parts(0)[0].content().unwrap();
    let pack = |size, rules| Entry::pack(noisy.slice(..size), Method::Lzss, rules).unwrap();
    let voice = Rules::for_slot("a.vox", 0, &Archive::default());
    let brick = Rules::for_slot("lba_bkg.hqr", 3, &backgrounds());
    let sizes: Vec<_> = (20_000..noisy.len()).collect();
    for (rules, most) in [(Rules::default(), 512), (brick, 500)] {
        let index = sizes.partition_point(|&size| pack(size, voice).margin() <= Some(most));
        assert_eq!(pack(sizes[index - 1], rules).margin(), Some(most));
        assert_eq!(pack(sizes[index], rules).method(), Some(Method::Stored));
    }
}

/// One grid in slot 1, one library in slot 2, two bricks and the cube table.
fn backgrounds() -> Archive {
    let mut header = [0; 28];
    header[..10].copy_from_slice(&[1, 0, 2, 0, 2, 0, 3, 0, 2, 0]);
    let mut archive = Archive::default();
    archive.set(0, vec![stored(&header)]);
    archive
}

#[test]
fn each_loader_gets_a_method_that_it_can_take() {
    use Method::{Lzmit, Lzss, Stored};
    let archive = backgrounds();
    let cases: [(&str, &[(usize, Method)]); 6] = [
        ("LBA_BKG.HQR", &[(0, Stored), (2, Lzmit), (3, Lzss), (4, Lzss), (5, Stored), (6, Lzmit)]),
        ("game/Ress.hqr", &[(1, Lzmit), (2, Stored)]),
        ("holomap.hqr", &[(11, Lzmit), (12, Stored)]),
        ("DESERT.ILE", &[(0, Stored), (1, Lzmit)]),
        ("screen.hqr", &[(4, Lzmit), (5, Stored)]),
        ("en_gam.vox", &[(0, Lzss)]),
    ];
    for (name, slots) in cases {
        for &(slot, method) in slots {
            let rules = Rules::for_slot(name, slot, &archive);
            let entry = Entry::pack(vec![0; 16].into(), Lzmit, rules).unwrap();
            assert_eq!(
                (entry.method(), entry.problems(rules)),
                (Some(method), vec![]),
                "{name} {slot}"
            );
        }
    }
}

#[test]
fn broken_rules_are_listed() {
    let zeros = |size| Entry::pack(vec![0; size].into(), Method::Lzmit, Rules::default()).unwrap();
    let mut archive = backgrounds();
    archive.set(1, vec![zeros(100)]);
    archive.set(3, vec![zeros(100)]);
    archive.set(5, vec![zeros(512)]);
    let expected = ["no-room", "wrong-method", "blank-brick", "must-be-stored"];
    assert_eq!(problems(&archive, "lba_bkg.hqr"), expected);
    assert!(archive.raise_declared_sizes("lba_bkg.hqr"));
    assert_eq!(problems(&archive, "lba_bkg.hqr"), expected[1..]);

    archive.set(1, vec![zeros(30_001)]);
    archive.set(2, vec![zeros(200_001)]);
    assert_eq!(problems(&archive, "sprites.hqr"), ["small-cache", "no-room"]);
}

#[test]
fn content_that_overruns_the_engines_buffer_is_refused() {
    let rules = Rules::for_slot("text.hqr", 1, &Archive::default());
    let pack = |size| Entry::pack(vec![0; size].into(), Method::Stored, rules);
    assert!(pack(40_000).is_ok());
    assert_eq!(pack(40_001), Err(Error::NoRoom { size: 40_001, room: 40_000 }));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), ..ProptestConfig::with_cases(1024) })]

    #[test]
    fn edits_change_their_slots_alone(
        name in prop::sample::select(&["hidden-before-repeat.hqr", "out-of-order.hqr", "chain.vox"][..]),
        edits in vec((0..7usize, vec(vec(any::<u8>(), 0..4), 0..3)), 0..6),
        len in 0..12usize,
    ) {
        let mut archive = edge(name);
        let mut expected = contents(&archive);
        for (slot, parts) in edits {
            archive.set(slot, parts.iter().map(|part| stored(part)).collect());
            expected.resize(expected.len().max(slot + 1), Vec::new());
            expected[slot] = parts.into_iter().map(Bytes::from).collect();
        }
        archive.truncate(len);
        expected.truncate(len);
        prop_assert_eq!(contents(&Archive::parse(archive.to_bytes().unwrap()).unwrap()), expected);
    }

    #[test]
    fn a_damaged_file_is_refused_or_survives_an_edit(damage in vec((0..78usize, 0..90u8), 1..4)) {
        let mut file = Vec::from(edge("hidden-before-repeat.hqr").to_bytes().unwrap());
        damage.into_iter().for_each(|(at, byte)| file[at] = byte);
        let Ok(mut archive) = Archive::parse(file.clone().into()) else { return Ok(()) };
        prop_assert_eq!(archive.to_bytes().unwrap(), file);
        for name in ["scene.hqr", "lba_bkg.hqr", "a.vox"] {
            archive.problems(name);
        }
        archive.set(archive.len(), vec![stored(b"new")]);
        let written = Archive::parse(archive.to_bytes().unwrap()).unwrap();
        for slot in 0..archive.len() {
            let content = |archive: &Archive| archive.parts(slot).first().map(Entry::content);
            prop_assert_eq!(content(&written), content(&archive));
        }
    }
}
