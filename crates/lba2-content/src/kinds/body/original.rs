//! The body from which a glTF file was made. It supplies what glTF has no place for: the order of
//! points and parts, which triangles were quadrilaterals, the lengths of normals, flags and the box.

use std::collections::{HashMap, HashSet};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use bytes::Bytes;
use lba2_formats::body::{Body, Polygon};
use serde_json::{Value, json};

use super::check::missing_point;
use super::paint::Lighting;
use super::pose::{Place, Rest};
use super::sketch::Sketch;
use crate::forms::gltf::read::Gltf;

const EXTRA: &str = "lba2_original_v1";
/// Matching takes quadratic time at worst, so it is done up to this many points or parts.
const MOST_MATCHED: usize = 4096;

#[derive(Default)]
pub(super) struct Original {
    pub(super) body: Body,
    /// With each point where the edit has put it.
    pub(super) rest: Rest,
    /// By point: whether it has moved.
    pub(super) moved: Vec<bool>,
    /// The points that its parts and bones used.
    pub(super) used: HashSet<usize>,
}

impl Original {
    /// `body` with its points moved to those of `sketch`, or an empty one if that is another model.
    pub(super) fn fitted(body: Body, sketch: &Sketch) -> Self {
        let size = body.points.len().max(body.polygons.len()).max(body.lines.len());
        if size.max(body.spheres.len()) > MOST_MATCHED || missing_point(&body).is_some() {
            return Self::default();
        }
        let mut rest = Rest::of(&body);
        let corners = body.polygons.iter().flat_map(|polygon| polygon.corners().iter().copied());
        let ends = body.lines.iter().flat_map(|line| [line.from, line.to]);
        let centres = body.spheres.iter().map(|sphere| sphere.centre);
        let pivots = body.bones.iter().take(rest.joints.len()).skip(1).map(|bone| bone.pivot);
        let used = corners.chain(ends).chain(centres).chain(pivots).map(usize::from);
        let used: HashSet<_> = used.collect();

        let old = (0..rest.points.len()).filter(|n| used.contains(n)).map(|n| rest.points[n]);
        let old = without(old, []);
        let gone = without(old.iter().copied(), sketch.places());
        let mut fresh = without(sketch.places(), rest.points.iter().copied());
        if fresh.len() > MOST_MATCHED || (gone.len() == old.len() && gone.len() != fresh.len()) {
            return Self::default();
        }
        let nearest = |from: Place| {
            let gap = |to: Place| to.at.as_vec3().distance(from.at.as_vec3()).to_bits();
            let nearest = (0..fresh.len()).min_by_key(|&index| gap(fresh[index]))?;
            Some((from, fresh.remove(nearest)))
        };
        let moves: HashMap<_, _> = gone.into_iter().map_while(nearest).collect();
        let shift = |point: &mut Place| moves.get(point).map(|to| *point = *to).is_some();
        let moved = rest.points.iter_mut().map(shift).collect();
        Self { body, rest, moved, used }
    }
}

/// Each of `places` once, but for those among `others`.
fn without(
    places: impl Iterator<Item = Place>,
    others: impl IntoIterator<Item = Place>,
) -> Vec<Place> {
    let mut seen: HashSet<_> = others.into_iter().collect();
    places.filter(|&place| seen.insert(place)).collect()
}

/// The index of the face normal that lights a polygon.
pub(super) fn face_normal(polygon: &Polygon, body: &Body) -> Option<usize> {
    let index = usize::from(polygon.light).checked_sub(body.points.len())?;
    (Lighting::of(polygon.material) == Lighting::Flat && index < body.face_normals.len())
        .then_some(index)
}

pub(super) fn to_extras(entry: &[u8]) -> Value {
    json!({EXTRA: BASE64_STANDARD.encode(entry)})
}

pub(super) fn from_extras(gltf: &Gltf) -> Option<Bytes> {
    gltf.document.nodes().find_map(|node| {
        let extras: Value = serde_json::from_str(node.extras().as_ref()?.get()).ok()?;
        BASE64_STANDARD.decode(extras[EXTRA].as_str()?).ok().map(Bytes::from)
    })
}
