//! `export`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use lba2_content::ExportFormat;
use lba2_project::{file, refuse_input};
use serde_json::json;

use crate::output::{self, counted};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Write an animated character, a model, a room or an island as one glTF file
    Export {
        /// A game or a project
        path: PathBuf,
        /// A kind and a number or name, as in `entity:0`, `room:4` or `island:desert`; or a name alone
        #[arg(num_args = 1..=2, required = true)]
        thing: Vec<String>,
        /// The file to write. Its extension gives the format
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
}

impl Command {
    pub(super) fn run(self) -> Result<()> {
        let Self::Export { path, thing, output, json } = self;
        let format = format_of(&output)?;
        refuse_input(&path, &output)?;
        let content = lba2_project::open(&path)?.export(&thing.join(" "), format)?;
        file::write(&output, &content)?;
        let (name, bytes) = (output.display().to_string(), content.len());
        if json {
            output::json(&json!({"file": name, "format": format.extension(), "bytes": bytes}))
        } else {
            output::line(format_args!("wrote {name} ({})", counted(bytes, "byte")))
        }
    }
}

fn format_of(file: &Path) -> Result<ExportFormat> {
    let format = file.extension().and_then(|ending| ExportFormat::with_extension(ending.to_str()?));
    format.with_context(|| {
        let known: Vec<_> = ExportFormat::ALL.iter().map(|format| format.extension()).collect();
        format!("{}: the name must end in .{}", file.display(), known.join(" or ."))
    })
}
