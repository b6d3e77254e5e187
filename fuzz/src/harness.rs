//! Writes a target's seeds, and can keep it going past a panic.

use std::path::PathBuf;
use std::sync::{LazyLock, Mutex};
use std::{env, fs, panic};

/// Where to keep the inputs that panic. Without it, the first one ends the run.
static FINDINGS: LazyLock<Option<PathBuf>> =
    LazyLock::new(|| env::var_os("LBA2KIT_FUZZ_FINDINGS").map(PathBuf::from));
/// A file name for the place of the latest panic, and its message.
static LATEST: Mutex<(String, String)> = Mutex::new((String::new(), String::new()));

/// Makes a fuzz target of `seeds`, which gives inputs, and `body`, which tries one.
#[macro_export]
macro_rules! target {
    ($seeds:ident, $body:ident) => {
        libfuzzer_sys::fuzz_target!(
            init: $crate::harness::start($seeds),
            |input: &[u8]| $crate::harness::attempt($body, input)
        );
    };
}

/// Runs once, before the first input.
pub fn start(seeds: fn() -> Vec<Vec<u8>>) {
    if let Some(folder) = env::var_os("LBA2KIT_FUZZ_SEEDS").map(PathBuf::from) {
        fs::create_dir_all(&folder).unwrap();
        for (number, seed) in seeds().iter().enumerate() {
            fs::write(folder.join(format!("seed-{number}")), seed).unwrap();
        }
    }
    if FINDINGS.is_some() {
        panic::set_hook(Box::new(|info| {
            let place = info.location().map(ToString::to_string).unwrap_or_default();
            let name = place.rsplit("src/").next().unwrap_or_default().replace(['/', ':'], "-");
            *LATEST.lock().unwrap() = (name, info.to_string());
        }));
    }
}

/// Tries one input. A body gives `None` where it refuses one. For each place that panics, the
/// shortest input is kept.
pub fn attempt(body: fn(&[u8]) -> Option<()>, input: &[u8]) {
    let Some(folder) = &*FINDINGS else {
        body(input);
        return;
    };
    if panic::catch_unwind(|| body(input)).is_err() {
        let (name, message) = &*LATEST.lock().unwrap();
        let path = folder.join(format!("panic-{name}"));
        if !fs::metadata(&path).is_ok_and(|kept| kept.len() <= input.len() as u64) {
            fs::write(&path, input).unwrap();
            fs::write(path.with_added_extension("txt"), message).unwrap();
        }
    }
}
