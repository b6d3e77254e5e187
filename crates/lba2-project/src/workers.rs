//! Long jobs, on every core and with a progress bar.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use lba2_content::{Game, Workers};
use rayon::prelude::*;

/// A shorter job would only make the terminal flicker.
const PATIENCE: Duration = Duration::from_millis(300);
const BAR: &str = "{msg:>10} [{bar:40}] {pos}/{len}";

static SHOWN: AtomicBool = AtomicBool::new(false);

/// From now on, long jobs show their progress on standard error, if that is a terminal.
pub fn show_progress() {
    SHOWN.store(io::stderr().is_terminal(), Ordering::Relaxed);
}

/// Does `job` on one thread of its own, so that no other job waits for a worker meanwhile.
pub fn in_background<T: Send>(job: impl FnOnce() -> T + Send) -> io::Result<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build();
    Ok(pool.map_err(io::Error::other)?.install(job))
}

pub(crate) fn on_all_cores(game: Game) -> Game {
    game.with_workers(Arc::new(AllCores))
}

struct AllCores;

impl Workers for AllCores {
    fn run(&self, activity: &str, count: usize, step: &(dyn Fn(usize) + Sync)) {
        if !SHOWN.load(Ordering::Relaxed) {
            return (0..count).into_par_iter().for_each(step);
        }
        let style = ProgressStyle::with_template(BAR).expect("the template is well formed");
        let bar = ProgressBar::hidden().with_style(style.progress_chars("=> "));
        bar.set_length(count as u64);
        bar.set_message(activity.to_owned());
        let (start, waiting) = (Instant::now(), AtomicBool::new(true));
        (0..count).into_par_iter().for_each(|number| {
            step(number);
            if start.elapsed() > PATIENCE && waiting.swap(false, Ordering::Relaxed) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            bar.inc(1);
        });
        bar.finish_and_clear();
    }
}
