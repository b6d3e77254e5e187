//! Comparing a trace with another, line by line.

use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use flate2::bufread::MultiGzDecoder;
use lba2_project::file;
use lba2_sim::Difference;
use serde_json::json;

use crate::output;

const GZIP_SIGNATURE: [u8; 2] = [0x1f, 0x8b];
/// More differences on one tick say nothing new.
const MOST_SHOWN: usize = 10;

pub(super) struct Comparison {
    name: String,
    expected: Box<dyn BufRead>,
    /// The tick of the next line. Every earlier one matches.
    tick: u64,
    /// What differs on that tick, once something does.
    differences: Vec<Difference>,
    /// Whether the other trace has no line for that tick.
    ran_out: bool,
}

impl Comparison {
    pub(super) fn open(path: &Path) -> Result<Self> {
        let bytes = Cursor::new(file::read(path)?);
        let expected: Box<dyn BufRead> = if bytes.get_ref().starts_with(&GZIP_SIGNATURE) {
            Box::new(BufReader::new(MultiGzDecoder::new(bytes)))
        } else {
            Box::new(bytes)
        };
        Ok(Self {
            name: path.display().to_string(),
            expected,
            tick: 0,
            differences: Vec::new(),
            ran_out: false,
        })
    }

    pub(super) fn is_decided(&self) -> bool {
        self.ran_out || !self.differences.is_empty()
    }

    pub(super) fn compare(&mut self, line: &str) -> Result<()> {
        if self.is_decided() {
            return Ok(());
        }
        let Some(expected) = self.next_line()? else {
            self.ran_out = true;
            return Ok(());
        };
        self.differences = Difference::between(line, &expected).with_context(|| {
            format!("{}: the line of tick {} is not JSON", self.name, self.tick)
        })?;
        self.tick += u64::from(!self.is_decided());
        Ok(())
    }

    /// The next line that is not blank.
    fn next_line(&mut self) -> Result<Option<String>> {
        let (mut line, mut limited) =
            (String::new(), (&mut self.expected).take(file::MAX_TEXT_SIZE + 1));
        while limited.read_line(&mut line).with_context(|| self.name.clone())? > 0 {
            ensure!(
                limited.limit() > 0,
                "{}: the line of tick {} is past the limit of {} MiB",
                self.name,
                self.tick,
                file::MAX_TEXT_SIZE >> 20
            );
            let bare = line.trim_start_matches('\u{feff}').trim();
            if !bare.is_empty() {
                return Ok(Some(bare.into()));
            }
            line.clear();
        }
        Ok(None)
    }

    pub(super) fn report(mut self, json: bool) -> Result<()> {
        let longer = !self.is_decided() && self.next_line()?.is_some();
        let matches = !self.is_decided() && !longer;
        let Self { name, tick, differences, ran_out, .. } = &self;
        if json {
            let tick = (!matches).then_some(tick);
            output::json(&json!({"matches": matches, "tick": tick, "differences": differences}))?;
        } else if matches {
            output::line(format_args!(
                "The same as {name}: {}",
                output::counted(*tick as usize, "line")
            ))?;
        } else {
            let mut shown = differences.iter().take(MOST_SHOWN);
            shown.try_for_each(|difference| {
                output::line(format_args!("tick {tick}: {difference}"))
            })?;
        }
        ensure!(!ran_out, "{name}: it ends before tick {tick}, and the case goes on");
        ensure!(!longer, "{name}: it goes on to tick {tick}, and the case ends before that");
        if let [first, ..] = &differences[..] {
            bail!("the trace first differs from {name} at tick {tick}, in {}", first.field);
        }
        Ok(())
    }
}
