//! Writes the starter's raw entries: `cargo run -p starter-art`.

use std::path::Path;

fn main() -> anyhow::Result<()> {
    for (path, content) in starter_art::files()? {
        lba2_project::file::write(&Path::new(starter_art::RAW_FOLDER).join(path), &content)?;
    }
    Ok(())
}
