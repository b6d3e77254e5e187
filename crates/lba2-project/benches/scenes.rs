//! Times unpacking and building the 222 scenes of `vectors/scripts` against decompressing them
//! with a plain byte-at-a-time decoder, and against ten times as many scenes.
//!
//! Rounds are interleaved and the fastest of each kind counts, so that the ratios hold on a busy
//! machine. The work is timed both in memory and with the files on disk.

use std::fs;
use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use lba2_content::{Content, Game, Manifest, MemoryFiles};
use lba2_formats::ArchiveName;
use lba2_hqr::{Archive, Bytes};
use tempfile::TempDir;
use testkit::{plain_decode, vector};

const ROUNDS: usize = 5;
const FILE: &str = "SCENE.HQR";
const ENTRY_HEADER: usize = 10;

/// Each scene's stream, with its unpacked size.
fn streams<'a>(file: &'a [u8], archive: &Archive) -> Vec<(&'a [u8], usize)> {
    let stream = |slot: usize| {
        let start = u32::from_le_bytes(*file[4 * slot..].first_chunk().unwrap()) as usize;
        let (stream, entry) = (&file[start + ENTRY_HEADER..], &archive.parts(slot)[0]);
        assert!(plain_decode(stream, entry.size()) == entry.content().unwrap());
        (stream, entry.size())
    };
    (1..archive.len()).map(stream).collect()
}

fn tenfold(archive: &Archive) -> Bytes {
    let mut larger = archive.clone();
    for slot in (1..archive.len()).cycle().take(9 * (archive.len() - 1)) {
        larger.set(larger.len(), archive.parts(slot).to_vec());
    }
    larger.to_bytes().unwrap()
}

fn timed<T>(job: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(job());
    start.elapsed()
}

fn in_memory(file: &Bytes) -> Duration {
    timed(|| {
        let files = MemoryFiles::from_iter([(FILE, file.clone())]);
        let game = Game::new(Arc::new(files), [(ArchiveName::SCENE, FILE.into())]);
        let sources = MemoryFiles::from_iter(lba2_content::unpack(&game).unwrap().files);
        let content = Content::compile(Arc::new(sources), Manifest::default(), game);
        assert!(!content.check_build().iter().any(|finding| finding.is_error()));
        assert!(content.game().changed_files().unwrap().is_empty());
    })
}

fn on_disk(file: &Bytes) -> Duration {
    let folder = TempDir::new().unwrap();
    let [game, project, output] = ["game", "project", "out"].map(|name| folder.path().join(name));
    fs::create_dir(&game).unwrap();
    fs::write(game.join(FILE), file).unwrap();
    let time = timed(|| {
        lba2_project::unpack(&game, &project).unwrap();
        lba2_project::build(&project, &output).unwrap()
    });
    assert!(fs::read(output.join(FILE)).unwrap() == *file);
    time
}

fn main() {
    let file = Bytes::from(fs::read(vector("scripts").join(FILE)).unwrap());
    let archive = Archive::parse(file.clone()).unwrap();
    let (streams, larger) = (streams(&file, &archive), tenfold(&archive));

    let decode_all = || {
        streams.iter().for_each(|&(stream, size)| drop(black_box(plain_decode(stream, size))));
    };
    let mut best = [Duration::MAX; 5];
    for _ in 0..ROUNDS {
        let plain = (0..10).map(|_| timed(decode_all)).min().unwrap();
        let times = [plain, in_memory(&file), in_memory(&larger), on_disk(&file), on_disk(&larger)];
        best = std::array::from_fn(|job| best[job].min(times[job]));
    }

    let [plain, memory, memory_10, disk, disk_10] = best.map(|time| time.as_secs_f64() * 1e3);
    println!("{} scenes, best of {ROUNDS} rounds", streams.len());
    println!("plain decoder             {plain:7.1} ms");
    for (place, once, tenfold) in [("in memory", memory, memory_10), ("on disk", disk, disk_10)] {
        let (cost, growth) = (once / plain, tenfold / once);
        println!("unpack + build, {place:9} {once:7.1} ms  {cost:5.1} times its time");
        println!("  ten times the scenes    {tenfold:7.1} ms  {growth:5.1} times as long");
    }
}
