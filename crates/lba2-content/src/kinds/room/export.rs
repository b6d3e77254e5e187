//! A room as one glTF model.
//!
//! Each cell is a box or a slope. Its brick is projected onto it along the game's line of sight, so
//! the model looks like the game from there.

use std::collections::BTreeMap;

use glam::{IVec3, Vec3};
use lba2_formats::room::{CELL_SIZE, Cells, Collision, Grid};
use lba2_formats::{BrickId, EntryId, Namespace};
use serde_json::json;

use super::atlas::Atlas;
use super::list::hidden_brick;
use crate::forms::gltf::{Document, UNITS_PER_METRE};
use crate::forms::picture::palette;
use crate::record::RecordId;
use crate::{Cause, Game};

const UNLIT: &str = "KHR_materials_unlit";
/// The `[x, z]` of a cell's corners, anticlockwise from above.
const CORNERS: [[i32; 2]; 4] = [[0, 0], [0, 1], [1, 1], [1, 0]];
/// The way that the side from each corner to the next faces.
const SIDES: [IVec3; 4] = [IVec3::NEG_X, IVec3::Z, IVec3::X, IVec3::NEG_Z];

#[derive(Clone, Copy)]
struct Solid {
    brick: BrickId,
    collision: Collision,
}

pub(crate) fn glb(game: &Game, room: usize) -> Result<Vec<u8>, Cause> {
    let record = RecordId::of(Namespace::Room, room).filter(|record| game.has(record));
    let record = record.ok_or_else(|| format!("there is no room {room}"))?;
    let Grid { header, cells } = Grid::read(&game.record(&record)?.unwrap_or_default())?;
    let library = super::library(game, header.library)
        .ok_or_else(|| format!("its {} is missing or cannot be read", header.library))?;

    let (hidden, mut solids) = (hidden_brick(game), Cells::filled(Grid::SIZE, None));
    for (place, cell) in cells.iter() {
        if let (Some(part), Some(solid)) = (library.part(cell), solids.get_mut(place)) {
            let brick = part.brick.filter(|&brick| brick != hidden);
            *solid = brick.map(|brick| Solid { brick, collision: part.collision });
        }
    }
    let atlas = Atlas::of(game, solids.iter().filter_map(|(_, solid)| Some(solid?.brick)))?;
    let covers = |place: IVec3| {
        let solid = solids.get(place.to_array().map(|n| n as usize)).flatten();
        solid.is_some_and(|it| {
            it.collision.slope_height(0, 0, 1).is_none() && atlas.is_full(it.brick)
        })
    };

    let scale = IVec3::from(CELL_SIZE).as_vec3() / UNITS_PER_METRE;
    let (mut positions, mut texels, mut indexes) = (Vec::new(), Vec::new(), Vec::new());
    for (place, solid) in solids.iter().filter_map(|(place, solid)| Some((place, solid?))) {
        let (place, mut shared) = (IVec3::from(place.map(|n| n as i32)), BTreeMap::new());
        for corner in triangles(solid.collision, |side| covers(place + side)).into_iter().flatten()
        {
            indexes.push(*shared.entry(corner.to_array()).or_insert_with(|| {
                positions.push(Vec3::to_array(&((place + corner).as_vec3() * scale)));
                texels.push(atlas.project(solid.brick, corner));
                positions.len() as u32 - 1
            }));
        }
    }

    let mut document = Document::default();
    let mut node = json!({"name": format!("room {room}")});
    if !indexes.is_empty() {
        let png = atlas.picture.to_png(&palette(game, &EntryId::INTERIOR_COLOURS))?;
        let texture = json!({"index": document.texture("bricks", png)});
        let material = json!({
            "name": "bricks",
            "alphaMode": "MASK",
            "pbrMetallicRoughness": {"baseColorTexture": texture, "metallicFactor": 0},
            "extensions": {UNLIT: {}},
        });
        document.push("extensionsUsed", UNLIT.into());
        let primitive = json!({
            "attributes": {
                "POSITION": document.attribute(&positions),
                "TEXCOORD_0": document.attribute(&texels),
            },
            "indices": document.indexes(&indexes),
            "material": document.push("materials", material),
        });
        node["mesh"] = document.push("meshes", json!({"primitives": [primitive]})).into();
    }
    let root = document.push("nodes", node);
    Ok(document.into_glb(&[root]))
}

/// The surface of a cell of size 1, without the faces against a neighbour that `covers` them.
fn triangles(collision: Collision, covers: impl Fn(IVec3) -> bool) -> Vec<[IVec3; 3]> {
    let height = |x, z, full| collision.slope_height(x, z, full).unwrap_or(full);
    let low = CORNERS.map(|[x, z]| IVec3::new(x, 0, z));
    let mut top = CORNERS.map(|[x, z]| IVec3::new(x, height(x, z, 1), z));
    let mut faces = Vec::new();
    for from in (0..SIDES.len()).filter(|&side| !covers(SIDES[side])) {
        let to = (from + 1) % SIDES.len();
        faces.push([low[from], low[to], top[to], top[from]]);
    }
    if !covers(IVec3::NEG_Y) {
        faces.push([low[3], low[2], low[1], low[0]]);
    }
    if top.iter().any(|corner| corner.y == 0) || !covers(IVec3::Y) {
        // A corner piece folds along the diagonal that passes through its centre.
        let folds_across = height(1, 1, 2) != top[0].y + top[2].y;
        top.rotate_left(folds_across.into());
        faces.push(top);
    }
    let halves = faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
    halves.filter(|&[a, b, c]| (b - a).cross(c - a) != IVec3::ZERO).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_shape_is_closed_and_has_its_volume() {
        // In sixths of a cell: two boxes, four slopes, four inner corners and four outer ones.
        for (number, sixths) in (0..).zip([6, 6, 3, 3, 3, 3, 4, 4, 4, 4, 2, 2, 2, 2]) {
            let faces = triangles(Collision(number), |_| false);
            let away = |face: &[IVec3; 3]| face.map(|corner| corner + IVec3::new(3, 5, 7));
            let volume: i32 = faces.iter().map(away).map(|[a, b, c]| a.dot(b.cross(c))).sum();
            assert_eq!(volume, sixths, "collision {number}");
        }
        assert_eq!(triangles(Collision::SOLID, |side| side != IVec3::Y).len(), 2);
    }
}
