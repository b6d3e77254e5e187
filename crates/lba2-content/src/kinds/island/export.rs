//! A whole island as one glTF, with the map's north-west corner at the origin.

mod ground;

use std::collections::{BTreeMap, BTreeSet};

use lba2_formats::body::Body;
use lba2_formats::island::{CUBE_SIZE, Cube, Decor, IslandFiles, Map, Page};
use serde_json::{Value, json};

use self::ground::Materials;
use super::Terrain;
use super::decor::radians;
use crate::forms::gltf::{Document, UNITS_PER_METRE};
use crate::forms::picture::palette;
use crate::kinds::body::model::{Look, add_rigid};
use crate::record::RecordId;
use crate::{Cause, Game};

/// The terrain, the sea and all decor, whether or not a variable hides it. An object whose model
/// cannot be read is an empty node.
pub(crate) fn glb(game: &Game, files: IslandFiles) -> Result<Vec<u8>, Cause> {
    let terrain = Terrain(files);
    if !game.has(&terrain.record(Map::SLOT)) {
        return Err(format!("the game has no {}", files.terrain()).into());
    }
    let map = Map::read(&terrain.entry(game, Map::SLOT)?)?;
    let palette = palette(game, &files.colours());
    let ground = terrain.entry(game, Page::Ground.slot())?;
    let sky = game.record(&RecordId::entry(files.sky()))?.unwrap_or_default();
    let page = terrain.entry(game, Page::Decor.slot())?;
    let look = Look { palette: &palette, page: &page };

    let mut document = Document::default();
    let materials = Materials::new(&mut document, &palette, &ground, &sky)?;
    let (mut models, mut cubes) = (BTreeMap::new(), BTreeMap::new());
    for id in BTreeSet::from_iter(map.cubes().map(|(_, id)| id)) {
        let cube = terrain.cube(game, id).map_err(|cause| format!("{id}: {cause}"))?;
        for &Decor { model, .. } in cube.live_decor() {
            models.entry(model).or_insert_with(|| {
                let body = Body::read(&game.record(&terrain.model(model)).ok()??).ok()?;
                add_rigid(&mut document, &body, look)
            });
        }
        cubes.insert(id, (materials.meshes(&mut document, &cube, &palette), cube));
    }
    let place = |([x, y], id): ([usize; 2], _)| {
        let (meshes, cube): &(Vec<_>, Cube) = &cubes[&id];
        let meshes = meshes.iter().map(|(name, mesh)| json!({"name": name, "mesh": mesh}));
        let decor = cube.live_decor().iter().map(|decor| object(decor, models[&decor.model]));
        let children = Vec::from_iter(meshes.chain(decor).map(|node| document.push("nodes", node)));
        let corner = metres([x as i32 * CUBE_SIZE, 0, y as i32 * CUBE_SIZE]);
        let mut node = json!({"name": format!("cube_{:02}", id.number()), "translation": corner});
        if !children.is_empty() {
            node["children"] = children.into();
        }
        document.push("nodes", node)
    };
    let roots = Vec::from_iter(map.cubes().map(place));
    Ok(document.into_glb(&roots))
}

fn object(decor: &Decor, mesh: Option<usize>) -> Value {
    let (sin, cos) = (radians(decor.heading) / 2.0).sin_cos();
    let mut node = json!({
        "name": format!("decor_{:03}", decor.model),
        "translation": metres(decor.position.to_array()),
        "rotation": [0.0, sin as f32, 0.0, cos as f32],
    });
    if let Some(mesh) = mesh {
        node["mesh"] = mesh.into();
    }
    node
}

fn metres(units: [i32; 3]) -> [f32; 3] {
    units.map(|units| units as f32 / UNITS_PER_METRE)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use lba2_formats::ArchiveName;

    use super::*;
    use crate::MemoryFiles;

    #[test]
    fn an_island_has_its_cubes_and_decor_in_place() {
        let names = ["desert.ile", "desert.obl", "ress.hqr"];
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../vectors/exterior/game");
        let files = names.map(|name| (name, std::fs::read(format!("{folder}/{name}")).unwrap()));
        let archives = names.map(|name| (ArchiveName::new(name), name.into()));
        let game = Game::new(Arc::new(MemoryFiles::from_iter(files)), archives);
        let export = |name| glb(&game, IslandFiles::named(name).unwrap());
        assert!(export("ascence").unwrap_err().to_string().contains("no ascence.ile"));

        let file = gltf::Gltf::from_slice(&export("desert").unwrap()).unwrap();
        let named =
            |start| file.nodes().filter(move |node| node.name().unwrap().starts_with(start));
        let shown = |start| named(start).filter(|node| node.mesh().is_some()).count();
        assert_eq!(["terrain", "sea", "decor"].map(shown), [4, 4, 32]);
        let corner = named("cube_02").next().unwrap().transform().decomposed().0;
        assert_eq!(corner, [7.0 * 32.0, 0.0, 8.0 * 32.0]);
    }
}
