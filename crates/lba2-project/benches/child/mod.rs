//! Runs a job in a process of its own, which reads what it has used from Linux's `/proc`.

use std::path::Path;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

const ROLE: &str = "child";
/// Of the times in `/proc`, on every architecture.
const TICKS_PER_SECOND: f64 = 100.0;

/// Clock seconds, processor seconds and peak megabytes.
pub(crate) type Cost = [f64; 3];

/// In a child, does its job and says so.
pub(crate) fn serve(job: impl FnOnce(&str)) -> bool {
    let (Some(ROLE), Some(name)) = (env::args().nth(1).as_deref(), env::args().nth(2)) else {
        return false;
    };
    job(&name);
    let [stat, status] =
        ["stat", "status"].map(|it| fs::read_to_string(format!("/proc/self/{it}")).unwrap());
    let number = |word: &str| word.parse::<f64>().unwrap();
    let ticks: f64 = stat.split_whitespace().skip(13).take(2).map(number).sum();
    let peak = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1).unwrap();
    print!("{} {}", ticks / TICKS_PER_SECOND, number(peak) * 1024e-6);
    true
}

/// What the job of that name costs, with `folder` as the current one.
pub(crate) fn measure(folder: &Path, job: &str) -> Cost {
    let (mut child, start) = (Command::new(env::current_exe().unwrap()), Instant::now());
    let output = child.args([ROLE, job]).current_dir(folder).output().unwrap();
    let clock = start.elapsed().as_secs_f64();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let (processor, peak) = str::from_utf8(&output.stdout).unwrap().split_once(' ').unwrap();
    [clock, processor.parse().unwrap(), peak.parse().unwrap()]
}
