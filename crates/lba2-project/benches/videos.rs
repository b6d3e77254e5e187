//! Measures the peak memory of each command on a made-up video archive of 250 MB.
//!
//! Each command runs in a child process, which reads its own peak from Linux's `/proc`.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::Command;
use std::{env, fs};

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

/// Runs one command in the current folder, and prints the peak in KiB.
fn child(command: &str) {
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
    let status = fs::read_to_string("/proc/self/status").unwrap();
    print!("{}", status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1).unwrap());
}

fn measure(folder: &Path, command: &str) -> io::Result<()> {
    let mut child = Command::new(env::current_exe()?);
    let output = child.args(["child", command]).current_dir(folder).output()?;
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let peak = String::from_utf8_lossy(&output.stdout).parse::<f64>().unwrap() * 1024e-6;
    println!("  {command:15} {peak:6.1} MB");
    assert!(peak < TARGET_MB);
    Ok(())
}

fn main() -> io::Result<()> {
    if let [_, role, command] = &Vec::from_iter(env::args())[..]
        && role == "child"
    {
        child(command);
        return Ok(());
    }
    for count in [34, 1] {
        println!("{count} in the archive");
        let folder = TempDir::new()?;
        let path = |path: &str| folder.path().join(path);
        let run = |commands: &[&str]| commands.iter().try_for_each(|c| measure(folder.path(), c));
        fs::create_dir_all(path("game/VIDEO"))?;
        write_archive(&path("game/VIDEO/VIDEO.HQR"), count)?;
        run(&["unpack", "build", "verify", "check"])?;
        for (slot, size) in [(0, TOTAL / count), (count, TOTAL / 34)] {
            let mut file = fs::File::create(path(&format!("project/video/{slot:03}.smk")))?;
            io::copy(&mut video(size, 255), &mut file)?;
        }
        run(&["build, edited", "diff", "install"])?;
        fs::write(path("project/lba2kit.toml"), "format = 1\n")?;
        run(&["build, no base"])?;
    }
    Ok(())
}
