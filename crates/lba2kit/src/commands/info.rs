//! `info`.

use std::path::PathBuf;

use anyhow::Result;
use lba2_content::Release;
use lba2_project::{ArchiveInfo, GAME_DIR_VARIABLE};

use crate::output;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Name a game's release and list what it holds
    Info {
        /// The game's folder or disc image
        #[arg(env = GAME_DIR_VARIABLE)]
        game: PathBuf,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
}

impl Command {
    pub(super) fn run(self) -> Result<()> {
        let Self::Info { game, json } = self;
        let info = lba2_project::info(&game)?;
        if json {
            return output::json(&info);
        }
        let release = info.release.map_or("unknown", Release::name);
        let modified = if info.modified { " (modified)" } else { "" };
        output::line(format_args!("Release: {release}{modified}"))?;
        let width = info.archives.iter().map(|archive| archive.file.len()).max().unwrap_or(0);
        for ArchiveInfo { file, size, slots, on_disc, .. } in &info.archives {
            let place = if *on_disc { "  in the disc image" } else { "" };
            let noun = if *slots == 1 { "slot" } else { "slots" };
            output::line(format_args!("{file:width$}  {size:>9} bytes  {slots:>5} {noun}{place}"))?;
        }
        let lists = [
            ("Islands", info.islands.join(", ")),
            ("Voices", Vec::from_iter(info.voices).join(", ")),
            ("Missing", info.missing.join(", ")),
        ];
        let mut filled = lists.iter().filter(|(_, list)| !list.is_empty());
        filled.try_for_each(|(title, list)| output::line(format_args!("{title}: {list}")))
    }
}
