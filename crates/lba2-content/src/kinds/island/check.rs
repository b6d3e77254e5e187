//! The engine's limits on islands.

use std::collections::{BTreeMap, BTreeSet};

use lba2_formats::island::{
    CELLS, Cube, CubeId, CubePart, Decor, Map, Page, Settings, TextureCoordinates, VERTICES,
};
use lba2_lang::Spot;

use super::{Terrain, decor};
use crate::check::{At, rules};
use crate::{Cause, Game};

rules! {
    "Islands"
    ENTRY_SIZE: Error "island-entry-size",
        "An entry of an island that is missing or too short, such as fewer decor records than the cube counts.",
        "It exits, or uses whatever was in the buffer before.",
        "Build the entry from its source form, or replace it from a good copy.";
    EXCESS: Warning "island-excess-bytes",
        "An entry of a cube with bytes left over.",
        "It ignores them, but they take room in a cache of fixed size.",
        "Cut the entry to size.";
    MISSING_CUBE: Error "missing-cube",
        "A place on the map whose cube the island does not have.",
        "It exits when that place comes into view.",
        "Add the cube, or take it off the map.";
    TOO_MANY_CUBES: Warning "too-many-cubes",
        "More than 20 cubes on an island's map.",
        "Its caches are sized for 20.",
        "Use fewer, or put one cube in several places.";
    SEAM: Note "cube-seam",
        "Neighbouring cubes whose heights differ along the edge that they share.",
        "It shows a crack, and the hero jumps up or down on crossing.",
        "Give both height pictures the same pixels along that edge.";
    TOO_MUCH_DECOR: Error "too-much-decor",
        "More than 200 decor objects in a cube.",
        "It overruns a fixed table.",
        "Use fewer, or join several into one model.";
    MISSING_MODEL: Error "missing-decor-model",
        "Decor whose model the island does not have.",
        "It exits or crashes when the object comes into view.",
        "Add the model to the island's `decor` folder, or choose another.";
    DECOR_VARIABLE: Error "decor-variable",
        "Decor that follows a game variable past 255.",
        "It reads other memory, so the object comes and goes by chance.",
        "Choose a variable from 1 to 255.";
    INSIDE_OUT: Warning "decor-box",
        "A decor box whose `min` is above its `max`.",
        "Actors may pass through the object.",
        "Swap the two, or leave the box out to have it fitted to the model.";
    MISSING_COORDINATES: Error "missing-texture-coordinates",
        "A textured triangle whose texture coordinates the cube does not have.",
        "It takes other memory for them, and draws a stray part of the page.",
        "Add lines to the cube's `uv.toml`, or repaint its `uv.png`.";
    TILE_OFF_PAGE: Error "animated-tile",
        "An animated tile that does not lie within the ground page.",
        "It writes the tile's frames over other memory.",
        "Give 256 × y + x with x and y from 0 to 224, or -1 for no tile.";
    FOG: Warning "fog-range",
        "Fog that does not start before the far clip.",
        "It has no distance over which to fade.",
        "Make `fog_start` less than `far_clip`.";
}

pub(super) fn island(terrain: Terrain, game: &Game, at: &mut At<'_, '_>) -> Result<(), Cause> {
    for slot in Page::ALL.map(Page::slot) {
        let size = terrain.entry(game, slot)?.len();
        let message = format_args!("the page in entry {slot} has {size} bytes of {}", Page::SIZE);
        at.raise_if(size < Page::SIZE, ENTRY_SIZE, Spot::whole(), message);
    }
    let map = Map::read(&terrain.entry(game, Map::SLOT)?)?;
    let ids: BTreeSet<_> = map.cubes().map(|(_, id)| id).collect();
    let (spot, message) = (Spot::field("map"), format!("the map has {} cubes", ids.len()));
    at.raise_if(ids.len() > CubeId::MAX_PER_ISLAND, TOO_MANY_CUBES, spot, message);

    let read = |id| Some((id, terrain.cube(game, id).ok()?.heights));
    let heights: BTreeMap<_, _> = ids.into_iter().filter_map(read).collect();
    for ([x, y], id) in map.cubes() {
        let missing = !game.has(&terrain.record(id.slot(CubePart::Settings)));
        at.raise_if(missing, MISSING_CUBE, spot, format_args!("there is no {id}, for {x}, {y}"));
        for [east, south] in [[1, 0], [0, 1]] {
            let Some(next) = map.cube(x + east, y + south) else { continue };
            let (Some(own), Some(other)) = (heights.get(&id), heights.get(&next)) else { continue };
            let vertex = |along, across| if east == 1 { [across, along] } else { [along, across] };
            let differs = |&along: &usize| own[vertex(along, CELLS)] != other[vertex(along, 0)];
            let count = (0..VERTICES).filter(differs).count();
            let message = format_args!("{id} at {x}, {y} and {next} differ in {count} heights");
            at.raise_if(count > 0, SEAM, spot, message);
        }
    }
    Ok(())
}

pub(super) fn cube(
    terrain: Terrain,
    id: CubeId,
    game: &Game,
    at: &mut At<'_, '_>,
) -> Result<(), Cause> {
    let mut whole = true;
    for part in CubePart::ALL {
        let slot = id.slot(part);
        let size = terrain.entry(game, slot)?.len();
        let record = if part == CubePart::Decor { Decor::SIZE } else { TextureCoordinates::SIZE };
        let due = part.size().unwrap_or(size - size % record);
        let rule = if size < due { ENTRY_SIZE } else { EXCESS };
        let message = format_args!("entry {slot} has {size} bytes rather than {due}");
        at.raise_if(size != due, rule, Spot::whole(), message);
        whole &= size >= due;
    }
    if whole {
        let cube = terrain.cube(game, id)?;
        settings(&cube.settings, at);
        objects(&cube, |model| game.has(&terrain.model(model)), at);
        textures(&cube, at);
    }
    Ok(())
}

fn settings(settings: &Settings, at: &mut At<'_, '_>) {
    let [start, end] = settings.fog();
    let message = format_args!("fog starts at {start}, and the far clip is {end}");
    at.raise_if(start >= end, FOG, Spot::field("fog_start"), message);
    let last = (Page::SIZE - (Settings::TILE_SIDE - 1) * Page::SIDE - Settings::TILE_SIDE) as i32;
    for offset in (0..settings.animated_tiles.len()).filter_map(|n| settings.animated_tile(n)) {
        let (spot, message) = (Spot::field("animated_tiles"), format!("a tile starts at {offset}"));
        at.raise_if(!(0..=last).contains(&offset), TILE_OFF_PAGE, spot, message);
    }
}

fn objects(cube: &Cube, has_model: impl Fn(u16) -> bool, at: &mut At<'_, '_>) {
    let (count, live) = (cube.settings.decor_count, cube.live_decor());
    let message = format_args!("the cube counts {count} decor objects, and has {}", live.len());
    at.raise_if(usize::try_from(count) != Ok(live.len()), ENTRY_SIZE, Spot::whole(), message);
    let spot = Spot::item(Decor::MAX_PER_CUBE).with_field("decor");
    let message = format_args!("the cube has {count} decor objects");
    at.raise_if(live.len() > Decor::MAX_PER_CUBE, TOO_MUCH_DECOR, spot, message);
    for (index, object) in live.iter().enumerate() {
        let spot = |field| Spot::item(index).with_field(field);
        let message = format_args!("the island has no model {}", object.model);
        at.raise_if(!has_model(object.model), MISSING_MODEL, spot("decor.model"), message);
        let inside_out = !object.bounds.contains(object.bounds.min);
        at.raise_if(inside_out, INSIDE_OUT, spot("decor.box"), "the box is inside out");
        if let Some(variable @ 256..) = object.variable() {
            let message = format_args!("there is no game variable {variable}");
            at.raise(DECOR_VARIABLE, spot(decor::visibility_key(object).1), message);
        }
    }
}

fn textures(cube: &Cube, at: &mut At<'_, '_>) {
    let known = cube.coordinates.len();
    let triangles = cube.triangles.values().as_flattened().iter().enumerate();
    let mut lacking =
        triangles.filter(|(_, t)| t.is_textured() && usize::from(t.coordinates) >= known);
    if let Some((first, triangle)) = lacking.next() {
        let (x, y, count) = (first % (2 * CELLS), first / (2 * CELLS), 1 + lacking.count());
        let message = format_args!(
            "the triangle at pixel {x}, {y} takes line {} of {known} (triangles past the end: {count})",
            triangle.coordinates
        );
        at.raise(MISSING_COORDINATES, Spot::whole(), message);
    }
}
