//! Archives, their codecs, and disc images.
#![no_main]

use std::fs;

use bytes::Bytes;
use lba2_formats::Entries;
use lba2_fuzz::games::vectors;
use lba2_fuzz::{pick, picking};
use lba2_hqr::lz::Codec;
use lba2_hqr::{Archive, Method};

lba2_fuzz::target!(seeds, run);

const SECTOR: usize = 2048;
const FILE_NAMES: [&str; 5] = ["ress.hqr", "lba_bkg.hqr", "samples.hqr", "en_000.vox", "a.ile"];

fn run(input: &[u8]) -> Option<()> {
    let (body, data) = pick(&[archive, codecs, disc], input)?;
    body(data)
}

/// An archive is written back as it was, and an edit changes one slot alone.
fn archive(data: &[u8]) -> Option<()> {
    let old = Archive::parse(Bytes::copy_from_slice(data)).ok()?;
    assert_eq!(old.to_bytes().unwrap(), data);
    let (name, slot) = (FILE_NAMES[data.len() % 5], data.len() % (old.len() + 2));
    let _ = (old.problems(name), old.export(name, slot, 0));

    let (mut new, content) = (old.clone(), Bytes::copy_from_slice(&data[..data.len().min(99)]));
    new.import(name, (slot, 0), content, Method::from_number(data.len() as u16 % 4)).ok()?;
    let written = Archive::parse(new.to_bytes().ok()?).unwrap();
    let content = |archive: &Archive, slot| archive.parts(slot).first()?.content().ok();
    assert_eq!(content(&written, slot), content(&new, slot));
    for other in (1..old.len()).filter(|&other| other != slot) {
        let before = content(&old, other);
        assert!(before.is_none() || before == content(&written, other), "slot {other}");
    }
    Some(())
}

fn codecs(data: &[u8]) -> Option<()> {
    let data = data.get(..5000).unwrap_or(data);
    for codec in [Codec::Lzss, Codec::Lzmit] {
        assert!(codec.decode(data, data.len()).iter().all(|it| it.len() == data.len()));
        assert_eq!(codec.decode(&codec.encode(data), data.len()).unwrap(), data);
    }
    Some(())
}

/// `data` is what follows the sixteen unused sectors, which are plain or raw.
fn disc(data: &[u8]) -> Option<()> {
    let unused = vec![0; 16 * [SECTOR, 2352][data.len() % 2]];
    let folder = tempfile::tempdir().unwrap();
    let image = folder.path().join("game.iso");
    fs::write(&image, [&unused, data].concat()).unwrap();
    let game = lba2_project::open_game(&image).ok()?;
    game.archive_names().for_each(|name| _ = game.read(&name.clone().entry(0)));
    Some(())
}

fn seeds() -> Vec<Vec<u8>> {
    let mut files = [vectors("hqr", ".hqr"), vectors("", ".vox"), vectors("", ".obl")].concat();
    files.retain(|file| file.content.len() < 6000);
    let mut seeds = Vec::from_iter(files.iter().map(|file| picking(0, &file.content)));
    seeds.extend(files.iter().take(4).map(|file| picking(1, &file.content)));

    let archive = &vectors("game", "video.hqr")[0].content;
    let mut sectors = [
        [&b"\x01CD001"[..], &[0; 150], &record("\0", 17, SECTOR, 2)].concat(),
        [record("RESS.HQR;1", 19, archive.len(), 0), record("VIDEO", 18, SECTOR, 2)].concat(),
        record("VIDEO.HQR;1", 19, archive.len(), 0),
        archive.to_vec(),
    ];
    sectors.iter_mut().for_each(|sector| sector.resize(SECTOR, 0));
    let raw = sectors.iter().flat_map(|sector| [&[0; 16], &sector[..], &[0; 288]].concat());
    seeds.extend([sectors.concat(), raw.chain([0]).collect()].map(|image| picking(2, &image)));
    seeds
}

fn record(name: &str, sector: u8, size: usize, flags: u8) -> Vec<u8> {
    let mut record = [&[0; 33], name.as_bytes()].concat();
    record[10..14].copy_from_slice(&(size as u32).to_le_bytes());
    (record[0], record[2]) = (record.len() as u8, sector);
    (record[25], record[32]) = (flags, name.len() as u8);
    record
}
