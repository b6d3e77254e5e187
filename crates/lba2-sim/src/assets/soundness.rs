//! Assets that can be read, but that the engine would overrun its memory to draw.

use lba2_formats::body::{Body, Material};
use lba2_formats::shape::Shape;

const MAX_SPRITE_SIZE: usize = 50_000;
const MAX_BODY_POINTS: usize = 550;

pub(super) fn sprite_size(size: usize) -> Result<(), String> {
    if size > MAX_SPRITE_SIZE {
        return Err(format!("its {size} bytes do not fit the engine's cache of {MAX_SPRITE_SIZE}"));
    }
    Ok(())
}

pub(super) fn shape(shape: Shape) -> Result<Shape, String> {
    all_below(
        shape.lines.as_flattened().iter().map(|&end| end.into()),
        shape.points.len(),
        "point",
    )?;
    Ok(shape)
}

pub(super) fn body(body: Body) -> Result<Body, String> {
    let points = body.points.len();
    if points > MAX_BODY_POINTS {
        return Err(format!(
            "it has {points} points, and the engine has room for {MAX_BODY_POINTS}"
        ));
    }
    let corners = body.polygons.iter().flat_map(|polygon| polygon.corners()).copied();
    let ends = body.lines.iter().flat_map(|line| [line.from, line.to]);
    let centres = body.spheres.iter().map(|sphere| sphere.centre);
    all_below(corners.chain(ends).chain(centres), points, "point")?;

    let lights = body.polygons.iter().flat_map(|polygon| match polygon.material {
        Material::FLAT => std::slice::from_ref(&polygon.light),
        Material::GOURAUD | Material::DITHERED => polygon.corners(),
        _ => &[],
    });
    all_below(lights.copied(), body.point_normals.len() + body.face_normals.len(), "normal")?;
    Ok(body)
}

fn all_below(
    mut indexes: impl Iterator<Item = u16>,
    count: usize,
    what: &str,
) -> Result<(), String> {
    match indexes.find(|&index| usize::from(index) >= count) {
        Some(index) => Err(format!("it uses {what} {index}, but has {count}, numbered from 0")),
        None => Ok(()),
    }
}
