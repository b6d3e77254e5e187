//! Generates the colours, sprites, debris and sounds of the starter project.
//!
//! Everything is computed, and gives the same bytes on every platform. After a change, run
//! `cargo run -p starter-art` and commit what it writes.
//!
//! ```no_run
//! assert!(starter_art::files()?.contains_key("samples.hqr/000-boom.bin"));
//! # Ok::<(), lba2_formats::Error>(())
//! ```

mod bodies;
mod colours;
mod maths;
mod sounds;
mod sprites;

use std::collections::BTreeMap;

use lba2_formats::sprite::SpriteBox;
use lba2_formats::{ArchiveName, EntryId, Error};

/// Where the files are committed.
pub const RAW_FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../lba2-project/starter/raw");

/// Lower numbers are left for the sprites that the engine uses by number, such as hearts and keys.
const FIRST_SPRITE: usize = 32;

/// The content of each file, by its path within [`RAW_FOLDER`].
pub fn files() -> Result<BTreeMap<String, Vec<u8>>, Error> {
    let mut files = BTreeMap::new();
    let mut add = |EntryId { archive, slot }, name: &str, content| {
        files.insert(format!("{archive}/{slot:03}-{name}.bin"), content);
    };

    let tables = colours::tables();
    add(EntryId::PALETTE, "palette", tables.palette.to_bytes());
    add(EntryId::FIRST_ISLAND_COLOURS, "island_colours", tables.to_bytes());
    add(EntryId::INTERIOR_COLOURS, "interior_colours", tables.to_bytes());

    let mut boxes = SpriteBox::default().to_bytes().repeat(FIRST_SPRITE);
    for (slot, (name, sprite)) in (FIRST_SPRITE..).zip(sprites::all()) {
        add(ArchiveName::SPRIRAW.entry(slot), &name, sprite.to_bytes()?);
        boxes.extend(sprites::box_around(&sprite).to_bytes());
    }
    add(EntryId::RAW_SPRITE_BOXES, "sprite_boxes", boxes);

    for (slot, (name, solid)) in bodies::ALL.iter().enumerate() {
        add(ArchiveName::OBJFIX.entry(slot), name, solid.body().to_bytes()?);
    }
    for (slot, recipe) in sounds::ALL.iter().enumerate() {
        add(ArchiveName::SAMPLES.entry(slot), recipe.name, recipe.record().to_wav()?);
    }
    Ok(files)
}
