//! Joining the triangles of glTF into the polygons of a body.

use std::collections::HashMap;

use lba2_formats::body::Polygon;

use super::original::Original;
use super::paint::Paint;
use super::pose::{Place, facing};
use super::sketch::Corner;

/// The cosine of the sharpest fold that a new quadrilateral may have.
const FLAT_ENOUGH: f32 = 0.95;

pub(super) struct Face {
    pub(super) paint: Paint,
    pub(super) corners: Vec<Corner>,
    /// The original's polygon that has these corners.
    pub(super) was: Option<Polygon>,
}

type Triangle = (Paint, [Corner; 3]);

/// The original's polygons that are still there, in its order, and then the new ones.
pub(super) fn join(triangles: &[Triangle], original: &Original) -> Vec<Face> {
    let mut by_places = HashMap::<_, Vec<_>>::new();
    for (index, triangle) in triangles.iter().enumerate() {
        for turned in turns(triangle) {
            by_places.entry(turned.1.map(|c| c.place())).or_default().push((index, turned));
        }
    }
    let mut taken = vec![false; triangles.len()];
    let survivor = |polygon: &Polygon| {
        let places = original.rest.places(polygon.corners())?;
        let paint = Paint::of(polygon, &original.body);
        let find = |corners: [usize; 3], but: Option<usize>| {
            let alike = by_places.get(&corners.map(|n| places[n % places.len()]))?.iter();
            let free = alike.filter(|&&(index, _)| !taken[index] && Some(index) != but);
            free.min_by_key(|(_, triangle)| triangle.0 != paint).copied()
        };
        let cut_from = |start: usize| {
            let (first, one) = find([start, start + 1, start + 2], None)?;
            let (second, other) = find([start, start + 2, start + 3], Some(first))?;
            let mut corners = quad(&one, &other)?;
            corners.rotate_right(start);
            Some(([first, second], one.0, corners.to_vec()))
        };
        let (halves, paint, corners) = if polygon.quad {
            cut_from(0).or_else(|| cut_from(1))?
        } else {
            find([0, 1, 2], None).map(|(index, (paint, all))| ([index; 2], paint, all.to_vec()))?
        };
        halves.into_iter().for_each(|half| taken[half] = true);
        Some(Face { paint, corners, was: Some(*polygon) })
    };
    let mut faces: Vec<_> = original.body.polygons.iter().filter_map(survivor).collect();

    let left = triangles.iter().zip(taken).filter(|(_, taken)| !taken);
    let mut left = left.map(|(triangle, _)| triangle).peekable();
    while let Some(triangle) = left.next() {
        // Exporters write the halves of a quadrilateral one after the other.
        let whole = left.peek().and_then(|next| {
            let pairs = turns(triangle).into_iter().flat_map(|a| turns(next).map(|b| (a, b)));
            pairs.filter_map(|(one, other)| quad(&one, &other)).find(is_sound)
        });
        left.next_if(|_| whole.is_some());
        let corners = whole.map_or_else(|| triangle.1.to_vec(), Vec::from);
        faces.push(Face { paint: triangle.0, corners, was: None });
    }
    faces
}

fn turns(&(paint, [a, b, c]): &Triangle) -> [Triangle; 3] {
    [[a, b, c], [b, c, a], [c, a, b]].map(|corners| (paint, corners))
}

/// The corners ABCD, if the triangles are ABC and ACD and look the same where they meet.
fn quad(&(paint, [a, b, c]): &Triangle, &(other, [a2, c2, d]): &Triangle) -> Option<[Corner; 4]> {
    let meet = |one: Corner, two: Corner| {
        one.place() == two.place()
            && (!paint.needs_normals() || one.faces(two.normal))
            && (paint.patch.is_none() || paint.mirror.is_some() || one.uv.abs_diff_eq(two.uv, 1e-5))
    };
    (paint == other && meet(a, a2) && meet(c, c2)).then_some([a, b, c, d])
}

/// Whether it is convex and nearly flat, as the engine takes it to be.
fn is_sound(corners: &[Corner; 4]) -> bool {
    let places: [Place; 4] = corners.map(|corner| corner.place());
    let whole = facing(&places);
    (0..4).all(|n| facing(&[n, n + 1, n + 2].map(|n| places[n % 4])).dot(whole) > FLAT_ENOUGH)
}
