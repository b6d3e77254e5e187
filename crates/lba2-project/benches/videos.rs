//! Measures the peak memory of each command on a made-up video archive of 250 MB.

mod child;

use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

use lba2_project::install::{self, Overwrite};
use lba2_project::{build, open, open_game, unpack};
use tempfile::TempDir;

const TOTAL: u32 = 250_000_000;
const TARGET_MB: f64 = 150.0;

fn video(size: u32, filler: u8) -> impl Read {
    let header = b"SMK2\x40\x01\0\0\xc8\0\0\0";
    header.chain(io::repeat(filler)).take(size.into())
}

fn write_archive(path: &Path, count: u32) -> io::Result<()> {
    let (mut file, size) = (fs::File::create(path)?, TOTAL / count);
    for slot in 0..=count {
        file.write_all(&(4 * (count + 1) + slot * (10 + size)).to_le_bytes())?;
    }
    for slot in 0..count {
        file.write_all(&[&size.to_le_bytes()[..], &size.to_le_bytes(), &[0, 0]].concat())?;
        io::copy(&mut video(size, slot as u8), &mut file)?;
    }
    Ok(())
}

fn job(command: &str) {
    let [game, project, output] = ["game", "project", "out"].map(Path::new);
    match command {
        "unpack" => drop(unpack(game, project).unwrap()),
        "verify" => {
            assert!(lba2_content::verify(&open_game(game).unwrap()).unwrap().is_identical())
        }
        "check" => assert_eq!(open(project).unwrap().check(), []),
        "diff" => {
            let [old, new] = [game, output].map(|side| open(side).unwrap());
            assert_eq!(lba2_content::diff(&old, &new).unwrap().len(), 2);
        }
        "install" => drop(install::project(project, None, Overwrite::OnlyOurs).unwrap()),
        _ => drop(build(project, output).unwrap()),
    }
}

fn measure(folder: &Path, command: &str) {
    let [.., peak] = child::measure(folder, command);
    println!("  {command:15} {peak:6.1} MB");
    assert!(peak < TARGET_MB);
}

fn main() -> io::Result<()> {
    if child::serve(job) {
        return Ok(());
    }
    for count in [34, 1] {
        println!("{count} in the archive");
        let folder = TempDir::new()?;
        let path = |path: &str| folder.path().join(path);
        let run = |commands: &[&str]| commands.iter().for_each(|c| measure(folder.path(), c));
        fs::create_dir_all(path("game/VIDEO"))?;
        write_archive(&path("game/VIDEO/VIDEO.HQR"), count)?;
        run(&["unpack", "build", "verify", "check"]);
        for (slot, size) in [(0, TOTAL / count), (count, TOTAL / 34)] {
            let mut file = fs::File::create(path(&format!("project/video/{slot:03}.smk")))?;
            io::copy(&mut video(size, 255), &mut file)?;
        }
        run(&["build, edited", "diff", "install"]);
        fs::write(path("project/lba2kit.toml"), "format = 1\n")?;
        run(&["build, no base"]);
    }
    Ok(())
}
