//! Where a body's points and bones are when no bone is turned.

use glam::{IVec3, Vec3};
use lba2_formats::body::{Body, Vertex};

use crate::Cause;
use crate::forms::gltf::UNITS_PER_METRE;

/// A position in the body's own axes, and the bone that carries it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub(super) bone: usize,
    pub(super) at: IVec3,
}

#[derive(Default)]
pub(super) struct Rest {
    /// Each bone's parent and pivot. A body that is not animated has none.
    pub(super) joints: Vec<Place>,
    pub(super) points: Vec<Place>,
}

impl Rest {
    /// A pivot or a parent that does not come before its bone counts as the origin or the root.
    pub(super) fn of(body: &Body) -> Self {
        let mut rest = Self::default();
        let mut points = body.points.iter().map(vector);
        let bones = if body.flags & Body::ANIMATED == 0 { &[][..] } else { &body.bones };
        for (index, bone) in bones.iter().enumerate() {
            let pivot = rest.points.get(usize::from(bone.pivot)).map_or(IVec3::ZERO, |p| p.at);
            let parent = Some(usize::from(bone.parent)).filter(|&parent| parent < index);
            rest.joints.push(Place { bone: parent.unwrap_or(0), at: pivot });
            let own = points.by_ref().take(bone.point_count.into());
            rest.points.extend(own.map(|at| Place { bone: index, at: pivot.saturating_add(at) }));
        }
        rest.points.extend(points.map(|at| Place { bone: 0, at }));
        rest
    }

    /// The places of some points, if the body has them all.
    pub(super) fn places(&self, points: &[u16]) -> Option<Vec<Place>> {
        points.iter().map(|&point| self.points.get(usize::from(point)).copied()).collect()
    }
}

pub(super) fn vector(vertex: &Vertex) -> IVec3 {
    vertex.vector().to_array().into()
}

/// The direction in which a triangle or a quadrilateral faces.
pub(super) fn facing(corners: &[Place]) -> Vec3 {
    let at = |corner: usize| corners[corner % corners.len()].at.as_vec3();
    (at(2) - at(0)).cross(at(3) - at(1)).normalize_or(Vec3::Y)
}

/// A position of glTF in the game's units, if a body can reach it.
pub(super) fn units(metres: Vec3) -> Result<Vec3, Cause> {
    // The corners that stand for a line or a sphere may lie past the last point.
    const REACH: f32 = 3.0 * 32768.0;
    let units = metres * UNITS_PER_METRE;
    if units.abs().cmple(Vec3::splat(REACH)).all() { Ok(units) } else { Err(too_far(units)) }
}

pub(super) fn too_far(units: Vec3) -> Cause {
    let metres = units / UNITS_PER_METRE;
    format!("a point is at {metres:.1}, and a body reaches 32 m at most; scale it down").into()
}
