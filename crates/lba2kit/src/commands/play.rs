//! `run` and `test`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use lba2_content::{Content, Note, Playthrough, Verdict};
use lba2_project::CaseFile;
use lba2_sim::{Case, Hold, Name, SceneCase};
use serde::Serialize;

use crate::case_file::{self, is_case};
use crate::output;

const DEFAULT_TICKS: u32 = 500;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Play a scene, and print what happens with the script line that did it
    Run(Run),
    /// Play a project's cases, tests/*.json, and check what they expect
    Test {
        /// The project
        #[arg(value_name = "DIR", default_value = ".")]
        project: PathBuf,
        /// Play only the cases whose file names have this in them
        filter: Option<String>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
}

#[derive(clap::Args)]
pub(crate) struct Run {
    /// A game or a project, or a scene case
    #[arg(value_name = "PATH|CASE.json")]
    path: PathBuf,
    /// The scene's number or name; a case has its own
    scene: Option<String>,
    /// How many ticks to play [default: 500, or the case's]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=i64::from(Case::MAX_TICKS)))]
    ticks: Option<u32>,
    /// Keys to hold, such as `up+left:1-50,talk:60`
    #[arg(long, value_name = "KEYS:FROM-TO", value_delimiter = ',')]
    keys: Vec<Hold>,
    /// A game variable to set first
    #[arg(long = "set", value_name = "VAR=VALUE", value_parser = assignment)]
    game_vars: Vec<(Name, i16)>,
    /// Print a line of JSON for each event
    #[arg(long)]
    json: bool,
}

pub(super) fn assignment(text: &str) -> Result<(Name, i16)> {
    let (name, value) = text.split_once('=').context("write it as in `gate=1`")?;
    Ok((name.into(), value.trim().parse()?))
}

impl Command {
    pub(super) fn run(self) -> Result<()> {
        match self {
            Self::Run(run) => run.run(),
            Self::Test { project, filter, json } => {
                test(&project, &filter.unwrap_or_default(), json)
            }
        }
    }
}

impl Run {
    fn run(self) -> Result<()> {
        let name = self.path.display().to_string();
        let (content, mut file) = if let Some(scene) = &self.scene {
            ensure!(!is_case(&name), "{name}: a case has its own scene; leave out `{scene}`");
            let case = SceneCase::new(scene.as_str().into(), DEFAULT_TICKS);
            (case_file::open(&self.path)?, CaseFile::new(&self.path, case))
        } else {
            ensure!(!self.path.is_dir(), "{name}: say which scene to play, as in `run {name} 0`");
            let file = CaseFile::read(&self.path)?;
            (case_file::open_game(&file)?, file)
        };
        let case = &mut file.case;
        case.ticks = self.ticks.unwrap_or(case.ticks);
        case.inputs.extend(self.keys);
        case.game_vars.extend(self.game_vars);
        // They may lie beyond `--ticks`, and are of no use here.
        (case.frames, case.expect) = Default::default();
        narrate(file.start(&content)?, self.json).context(name)
    }
}

fn narrate(mut play: Playthrough<'_>, json: bool) -> Result<()> {
    let mut out = output::stdout();
    let mut going = Ok(true);
    // What led up to an error is printed before it.
    while going != Ok(false) {
        for note in play.notes() {
            let Note { tick, message, location, .. } = &note;
            match location {
                _ if json => writeln!(out, "{}", serde_json::to_string(&note)?)?,
                Some(location) => writeln!(out, "{tick:>6}  {message}  ({location})")?,
                None => writeln!(out, "{tick:>6}  {message}")?,
            }
        }
        going?;
        going = play.step();
    }
    out.flush()?;
    output::status(format_args!(
        "Played {}",
        output::counted(play.world().ticks() as usize, "tick")
    ));
    Ok(())
}

/// What became of one case.
#[derive(Serialize)]
struct Outcome {
    case: String,
    passed: bool,
    /// Why it could not be played to its end.
    error: Option<String>,
    expectations: Vec<Verdict>,
}

fn test(project: &Path, filter: &str, json: bool) -> Result<()> {
    let name = project.display().to_string();
    ensure!(!is_case(&name), "{name}: give the project, and then some of the case's name");
    let content = case_file::open(project)?;
    let mut outcomes = Vec::new();
    for case in CaseFile::tests(project, filter)? {
        let (expectations, error) = match judge(&project.join(&case), &content) {
            Ok(verdicts) => (verdicts, None),
            Err(error) => (Vec::new(), Some(format!("{error:#}"))),
        };
        let passed = error.is_none() && expectations.iter().all(|verdict| verdict.passed);
        outcomes.push(Outcome { case, passed, error, expectations });
    }
    let failed = outcomes.iter().filter(|outcome| !outcome.passed).count();
    if json {
        output::json(&outcomes)?
    } else {
        outcomes.iter().try_for_each(print)?
    }
    let cases = output::counted(outcomes.len(), "case");
    ensure!(failed == 0, "{failed} of {cases} failed");
    output::status(format_args!("{cases} passed"));
    Ok(())
}

fn judge(path: &Path, project: &Content) -> Result<Vec<Verdict>> {
    let file = CaseFile::read(path)?;
    let other = file.case.game.as_ref().map(|_| case_file::open_game(&file)).transpose()?;
    Ok(file.start(other.as_ref().unwrap_or(project))?.judge(&file.case.expect)?)
}

fn print(Outcome { case, passed, error, expectations }: &Outcome) -> Result<()> {
    output::line(format_args!("{}  {case}", if *passed { "ok    " } else { "FAILED" }))?;
    error.iter().try_for_each(|error| output::line(format_args!("        {error}")))?;
    for Verdict { expected, found, .. } in expectations {
        if let Some(found) = found {
            output::line(format_args!("        expected  {expected}\n        found     {found}"))?;
        }
    }
    Ok(())
}
