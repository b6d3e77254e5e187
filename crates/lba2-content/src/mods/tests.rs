use std::sync::Arc;

use bytes::Bytes;
use lba2_formats::{ArchiveName, EntryId};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::format::{seal, unseal};
use super::*;
use crate::table::Table;
use crate::{Manifest, MemoryFiles};

/// Assembled from the manual's description of format 1, not by this crate. It never changes.
const VERSION_1: &[u8] = include_bytes!("version-1.bin");

type Sources<'a> = &'a [(&'static str, &'static str)];

fn compile(base: Game, sources: Sources) -> Content {
    let files = Arc::new(MemoryFiles::from_iter(sources.iter().copied()));
    let project = Content::compile(files, Manifest::default(), base);
    assert_eq!(project.findings(), []);
    project
}

fn base() -> Game {
    let sources = [
        ("effects/impacts/000.imp", "flow 7"),
        ("raw/samples.hqr/000.bin", "first"),
        ("raw/samples.hqr/001.bin", "second"),
    ];
    compile(Game::default(), &sources).game
}

fn mod_of(sources: Sources) -> Mod {
    Mod::of(&compile(base(), sources)).unwrap()
}

fn stacked(game: &Game, mods: &[&Mod]) -> Result<Game, Vec<String>> {
    let mods: Vec<_> = ('a'..).zip(mods).map(|(label, &m)| (label.into(), m.clone())).collect();
    let content = stack(game, &mods);
    content.map(|c| c.game).map_err(|findings| findings.into_iter().map(|f| f.message).collect())
}

fn sample(slot: usize) -> RecordId {
    RecordId::entry(ArchiveName::SAMPLES.entry(slot))
}

/// The fixture with some bytes of its body replaced, and a checksum that fits.
fn forged(old: &[u8], new: &[u8]) -> Result<Mod, ModError> {
    let mut body = unseal(VERSION_1).unwrap();
    let at = body.windows(old.len()).position(|window| window == old).unwrap();
    body.splice(at..at + old.len(), new.iter().copied());
    Mod::from_bytes(&seal(&body))
}

#[test]
fn format_1_opens_and_applies() {
    let read = Mod::from_bytes(VERSION_1).unwrap();
    let about = [&read.name, &read.author, &read.version].map(Option::as_deref);
    assert_eq!(about, [Some("Fixture"), None, Some("1.0")]);
    assert_eq!(Vec::from_iter(read.allowed()), [("some-rule", "impact 0".into())]);
    assert_eq!(unseal(&read.to_bytes().unwrap()), unseal(VERSION_1));

    let game = stacked(&base(), &[&read]).unwrap();
    assert_eq!(game.items(Table::Impacts).unwrap(), [&[3, 9, 0][..], &[0], &[3, 1, 0]]);
    let samples = [0, 1, 200].map(|slot| game.record(&sample(slot)).unwrap());
    assert_eq!(samples, [Some("first".into()), None, Some("added".into())]);
    let again = stack(&game, &[("again".into(), read)]).unwrap();
    assert_eq!(again.changes().count(), 0);
}

#[test]
fn any_cut_or_flipped_bit_is_refused() {
    for at in 0..VERSION_1.len() {
        let mut flipped = VERSION_1.to_vec();
        flipped[at] ^= 1;
        assert!(Mod::from_bytes(&flipped).is_err() && Mod::from_bytes(&VERSION_1[..at]).is_err());
    }
}

#[test]
fn a_forged_body_is_refused_with_the_cause() {
    for path in ["../../x.hqr", "/tmp/ab.hqr", "..\\..\\x.hqr", "C:/ress.hqr", "lba2kit.exe"] {
        let refusal = ModError::ForeignPath(path.into());
        assert_eq!(forged(b"samples.hqr", path.as_bytes()), Err(refusal));
    }
    assert_eq!(forged(b"impact", b"future"), Err(ModError::UnknownTable("future".into())));
    let (size, huge) = (b"\x05\x08\x05added", b"\xff\xff\xff\xff\x7f\x08\x05added");
    assert!(matches!(forged(size, huge), Err(ModError::TooLarge(_))));
    assert!(matches!(forged(b"\xc8\x01\0", b"\xff\xff\x7f\0"), Err(ModError::TooLarge(_))));
    let errors = stacked(&base(), &[&forged(b"added", b"other").unwrap()]).err().unwrap();
    assert!(errors[0].contains("damaged: samples.hqr entry 200"), "{errors:?}");
    assert_eq!(forged(b"Fix", b"\x1b[H").unwrap().name.unwrap(), "\u{fffd}[Hture");
}

#[test]
fn a_long_name_is_cut() {
    let long = Mod { name: Some("é".repeat(1001)), ..mod_of(&[]) };
    assert_eq!(Mod::from_bytes(&long.to_bytes().unwrap()).unwrap().name, Some("é".repeat(1000)));
}

#[test]
fn too_many_records_or_archives_are_refused() {
    let past = |limit: &str| Some(ModError::TooLarge(limit.into()));
    let header = b"\0\0\0\xa1\xc2\x1e\0";
    assert_eq!(Mod::from_bytes(&seal(header)).err(), past("500000 records"));
    let with_archives = |count| {
        let record = |n| RecordId::entry(ArchiveName::parse(&format!("{n}.ile")).unwrap().entry(0));
        let patches = (0..count).map(|n| (record(n), Patch::between(None, Some(b"new"))));
        Mod { patches: patches.collect(), ..mod_of(&[]) }.to_bytes().err()
    };
    assert_eq!([256, 257].map(with_archives), [None, past("256 archives")]);
}

#[test]
fn a_gap_is_free_for_another_mod() {
    let (near, far) = (("effects/impacts/1.imp", "flow 1"), ("effects/impacts/2.imp", "flow 2"));
    let expected = compile(base(), &[near, far]).game.changed_files();
    let (near, far) = (mod_of(&[near]), mod_of(&[far]));
    assert_eq!(stacked(&base(), &[&far, &near, &far]).unwrap().changed_files(), expected);
    let with_gap = stacked(&base(), &[&far]).unwrap();
    assert_eq!(stacked(&with_gap, &[&near]).unwrap().changed_files(), expected);
}

#[test]
fn a_whole_entry_conflicts_with_an_item_of_another_mod() {
    let whole = ("raw/ress.hqr/047.bin", "");
    let item = ("effects/impacts/000.imp", "flow 1");
    let errors = stacked(&base(), &[&mod_of(&[item]), &mod_of(&[whole])]).err().unwrap();
    let entry = EntryId::IMPACTS;
    assert_eq!(errors, [format!("b changes {entry} as a whole, and a changes impact 0 within it")]);

    let game = stacked(&base(), &[&mod_of(&[whole, item]), &mod_of(&[whole])]).unwrap();
    assert_eq!(game.items(Table::Impacts).unwrap(), [&[3, 1, 0][..]]);
}

#[test]
fn a_removed_entry_conflicts_with_a_part_after_it() {
    let removal = Mod::from_bytes(VERSION_1).unwrap();
    let part = mod_of(&[("raw/samples.hqr/001+1.bin", "hidden")]);
    let errors = stacked(&base(), &[&part, &removal]).err().unwrap();
    assert!(errors[0].starts_with("b removes samples.hqr entry 1 as a whole, and a adds"));
}

#[test]
fn only_the_edits_of_a_large_record_are_stored() {
    let old: Bytes = (0..100_000_u32).flat_map(|n| hash(&n.to_le_bytes())).collect();
    let new = [&old[2_000_000..], b"inserted", &old[..777], b"x", &old[778..1_999_000]].concat();
    let steps = delta::between(&old, &new);
    assert!(steps.len() < 40, "{} bytes", steps.len());
    assert!(delta::apply(&old, &steps, new.len() as u64) == Some(new));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_difference_gives_back_the_new_record(old in vec(0..2_u8, 0..200), new in vec(0..2_u8, 0..200)) {
        let (steps, size) = (delta::between(&old, &new), new.len() as u64);
        prop_assert_eq!(delta::apply(&old, &steps, size + 1), None);
        prop_assert_eq!(delta::apply(&old, &steps, size), Some(new));
    }
}
