//! `new`, `unpack`, `build` and `fmt`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use lba2_content::{File, Selection};
use lba2_project::watch::Watch;
use serde_json::json;

use crate::game_argument::{self, GameThen};
use crate::output::{self, counted, reporting};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Write the starter project, which needs no game
    New {
        /// A new or empty folder
        dir: PathBuf,
        /// What to start from
        #[arg(long, value_enum, default_value_t = Template::Game, ignore_case = true)]
        template: Template,
    },
    /// Write a game's archives as a project of source files
    #[command(override_usage = "lba2kit unpack [OPTIONS] [GAME] <DIR>")]
    Unpack {
        /// The game's folder or disc image, or LBA2_GAME_DIR if left out; then a new or empty folder
        #[arg(value_names = ["GAME", "DIR"], num_args = 1..=2, required = true, action = clap::ArgAction::Set)]
        paths: Vec<PathBuf>,
        /// Only these kinds of asset, such as `scenes,text` or `bricks`. The rest stay in the base
        #[arg(long, value_name = "KINDS", value_delimiter = ',')]
        only: Vec<String>,
        /// A fan font's table, by which to read the text. It becomes text/codepage.toml
        #[arg(long, value_name = "TOML")]
        code_page: Option<PathBuf>,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
    /// Compile a project and write a complete game folder
    Build {
        /// The project
        dir: PathBuf,
        /// The folder to write
        #[arg(short, long, value_name = "OUT")]
        output: PathBuf,
        /// Build again whenever a source changes, until interrupted
        #[arg(long)]
        watch: bool,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
    /// Lay out a project's sources in the standard way
    Fmt {
        /// The project
        dir: PathBuf,
        /// Write nothing, and fail if a file would change
        #[arg(long)]
        check: bool,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Template {
    /// The Last Lamp, a small adventure
    Game,
    /// Only its effects
    Effects,
}

impl Command {
    pub(super) fn run(self) -> Result<()> {
        match self {
            Self::New { dir, template } => new(&dir, template),
            Self::Unpack { paths, only, code_page, json } => {
                unpack(&game_argument::split(paths), &selection(&only, code_page.as_deref())?, json)
            }
            Self::Build { dir, output, watch: false, json } => build(&dir, &output, json),
            Self::Build { dir, output, watch: true, json } => watch(&dir, &output, json),
            Self::Fmt { dir, check, json } => format(&dir, check, json),
        }
    }
}

fn new(dir: &Path, template: Template) -> Result<()> {
    let (template, command) = match template {
        Template::Game => (lba2_project::Template::Game, "studio ."),
        Template::Effects => (lba2_project::Template::Effects, "preview . explosion -o boom.gif"),
    };
    lba2_project::create_from(template, dir)?;
    output::line(format_args!("Created {}. In it, try: lba2kit {command}", dir.display()))
}

fn selection(only: &[String], code_page: Option<&Path>) -> Result<Selection> {
    let selection = Selection::only(only)?;
    let Some(path) = code_page else { return Ok(selection) };
    let name = path.display().to_string();
    let content = std::fs::read(path).with_context(|| format!("cannot read {name}"))?;
    selection.with_code_page(File::new(&name, content)).map_err(|errors| {
        output::findings(&errors);
        anyhow!("{name} is not a code page")
    })
}

fn unpack(GameThen { game, path }: &GameThen, selection: &Selection, json: bool) -> Result<()> {
    let unpacked = lba2_project::unpack_only(game, path, selection)?;
    output::findings(&unpacked.findings);
    let files = unpacked.file_count;
    if json {
        return output::json(
            &json!({"files": files, "counts": unpacked.counts, "findings": unpacked.findings}),
        );
    }
    output::line(format_args!("Wrote {} to {}", counted(files, "file"), path.display()))?;
    output::counts(&unpacked.counts)
}

fn watch(dir: &Path, out: &Path, json: bool) -> Result<()> {
    let watch = Watch::new(dir)?;
    loop {
        match build(dir, out, json) {
            Err(error) if error.is::<lba2_project::Error>() => _ = output::failure(&error),
            printed => printed?,
        }
        if output::reader_left() {
            return Ok(());
        }
        output::status(format_args!("Watching {} for changes", dir.display()));
        watch.wait()?;
    }
}

fn build(dir: &Path, out: &Path, json: bool) -> Result<()> {
    let built = reporting(lba2_project::build(dir, out), json)?;
    output::findings(&built.findings);
    if json {
        return output::json(
            &json!({"changes": built.changes, "archives": built.archives, "findings": built.findings}),
        );
    }
    let changes = match &built.changes[..] {
        [] => "no changes".into(),
        few @ ([_] | [_, _] | [_, _, _]) => few.join(", "),
        many => counted(many.len(), "record"),
    };
    let archives = if built.archives.is_empty() { "" } else { " in " };
    output::line(format_args!(
        "Built {}: {changes}{archives}{}",
        out.display(),
        built.archives.join(", ")
    ))
}

fn format(dir: &Path, check: bool, json: bool) -> Result<()> {
    let files = if check { lba2_project::unformatted(dir)? } else { lba2_project::format(dir)? };
    if json {
        output::json(&json!({"files": files}))?;
    } else {
        files.iter().try_for_each(output::line)?;
    }
    ensure!(!check || files.is_empty(), "`fmt` would rewrite {}", counted(files.len(), "file"));
    Ok(())
}
