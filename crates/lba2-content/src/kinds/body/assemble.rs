//! Making a body of a sketch: welding corners into points, and numbering everything by bone.

use std::collections::HashMap;

use glam::{IVec3, Vec2, Vec3};
use lba2_formats::Bounds;
use lba2_formats::body::{Body, Bone, Line, Mapping, Material, Polygon, Sphere, Texture, Vertex};

use super::faces::{self, Face};
use super::original::{Original, face_normal};
use super::paint::{Fill, Lighting, Paint, Patch};
use super::pose::{Place, Rest, facing, too_far, vector};
use super::sketch::{Corner, Sketch};
use crate::Cause;

/// The length of a normal that spans a whole ramp.
const FULL_LIGHT: f32 = 16384.0;

/// A point with its normal, or a face normal with its bone.
#[derive(Clone, Copy)]
struct Entry {
    place: Place,
    normal: IVec3,
    kept: bool,
    /// Whether some face relies on the normal.
    lit: bool,
}

struct Builder<'a> {
    original: &'a Original,
    /// The original's come first, so its indexes hold until all are renumbered.
    points: Vec<Entry>,
    by_place: HashMap<Place, Vec<usize>>,
    face_normals: Vec<Entry>,
    textures: Vec<Texture>,
    light: f32,
}

pub(super) fn body(sketch: &Sketch, original: Original) -> Result<Body, Cause> {
    let old = &original.body;
    let joints = if sketch.joints.is_empty() { &[Place::default()][..] } else { &sketch.joints };
    let mut builder = Builder::new(&original, joints.len());
    let faces = faces::join(&sketch.triangles, &original);
    let mut polygons: Vec<_> = faces.iter().map(|face| builder.polygon(face)).collect();
    let mut lines = builder.lines(sketch);
    let mut spheres = builder.spheres(sketch);
    let pivot = |(index, &joint): (usize, &Place)| {
        (index > 0).then(|| builder.point(joint, old.bones.get(index).map(|bone| bone.pivot)))
    };
    let pivots: Vec<_> = joints.iter().enumerate().map(pivot).collect();

    let Builder { points, face_normals, textures, .. } = builder;
    if points.len() + face_normals.len() > usize::from(u16::MAX) {
        return Err(format!("it has {} points, and the engine takes 550", points.len()).into());
    }
    let ((points, number), (face_normals, light)) = (by_bone(&points), by_bone(&face_normals));
    let renumber = |point: &mut u16| *point = number[usize::from(*point)];
    for polygon in &mut polygons {
        polygon.points[..3 + usize::from(polygon.quad)].iter_mut().for_each(renumber);
        if Lighting::of(polygon.material) == Lighting::Flat {
            polygon.light = points.len() as u16 + light[usize::from(polygon.light)];
        }
    }
    lines.iter_mut().flat_map(|line| [&mut line.from, &mut line.to]).for_each(renumber);
    spheres.iter_mut().for_each(|sphere| renumber(&mut sphere.centre));

    let root = old.bones.first().map_or((u16::MAX, 0), |bone| (bone.parent, bone.pivot));
    let bone = |(index, pivot): (usize, Option<u16>)| {
        let count = |list: &[Entry]| {
            let before = |bone| list.partition_point(|entry| entry.place.bone < bone);
            (before(index + 1) - before(index)) as u16
        };
        let (parent, pivot) =
            pivot.map_or(root, |pivot| (joints[index].bone as u16, number[usize::from(pivot)]));
        Bone { parent, pivot, point_count: count(&points), face_normal_count: count(&face_normals) }
    };
    let position = |e: &Entry| vertex(e.place.at.saturating_sub(joints[e.place.bone].at), e);
    let normals =
        |list: &[Entry]| list.iter().map(|e| vertex(e.normal, e)).collect::<Result<_, _>>();
    let mut body = Body {
        bones: pivots.into_iter().enumerate().map(bone).collect(),
        points: points.iter().map(position).collect::<Result<_, _>>()?,
        point_normals: normals(&points)?,
        face_normals: normals(&face_normals)?,
        polygons,
        lines,
        spheres,
        textures,
        ..Body::default()
    };
    body.flags = flags(&body, old, sketch);
    let unchanged = !old.points.is_empty() && extent(&body) == extent(old);
    body.bounds = if unchanged { old.bounds } else { extent(&body) };
    Ok(body)
}

impl<'a> Builder<'a> {
    fn new(original: &'a Original, bones: usize) -> Self {
        let Original { body, rest, used, .. } = original;
        // What nothing used before stays, so that the rest keep their numbers.
        let entry = |place: Place, normal: Option<&Vertex>, used: bool| {
            let normal = normal.map(vector).unwrap_or_default();
            Entry { place, normal, kept: !used && place.bone < bones, lit: false }
        };
        let mut by_place = HashMap::<_, Vec<_>>::new();
        let point = |(index, &place)| {
            by_place.entry(place).or_default().push(index);
            entry(place, body.point_normals.get(index), used.contains(&index))
        };
        let points = rest.points.iter().enumerate().map(point).collect();

        let posed = body.bones.iter().take(rest.joints.len()).enumerate();
        let mut owners =
            posed.flat_map(|(n, b)| std::iter::repeat_n(n, b.face_normal_count.into()));
        let owned = |normal| {
            entry(Place { bone: owners.next().unwrap_or(0), at: IVec3::ZERO }, Some(normal), false)
        };
        let mut face_normals: Vec<_> = body.face_normals.iter().map(owned).collect();
        for index in body.polygons.iter().filter_map(|polygon| face_normal(polygon, body)) {
            face_normals[index].kept = false;
        }
        let normals = body.point_normals.iter().chain(&body.face_normals);
        let longest = normals.map(|normal| vector(normal).as_vec3().length()).fold(0.0, f32::max);
        let light = if longest > 0.0 { longest.min(FULL_LIGHT) } else { FULL_LIGHT };
        Self { original, points, by_place, face_normals, textures: body.textures.clone(), light }
    }

    /// The points at `place`, beginning with `was` if that is one of them.
    fn at(&self, place: Place, was: Option<u16>) -> impl Iterator<Item = usize> {
        let was = was.map(usize::from);
        let was = was.filter(|&was| self.points.get(was).is_some_and(|point| point.place == place));
        was.into_iter().chain(self.by_place.get(&place).into_iter().flatten().copied())
    }

    /// Keeps a point, or adds one at `place`.
    fn keep(&mut self, found: Option<usize>, place: Place) -> usize {
        let index = found.unwrap_or_else(|| {
            self.by_place.entry(place).or_default().push(self.points.len());
            self.points.push(Entry { place, normal: IVec3::ZERO, kept: true, lit: false });
            self.points.len() - 1
        });
        self.points[index].kept = true;
        index
    }

    fn point(&mut self, place: Place, was: Option<u16>) -> u16 {
        let found = self.at(place, was).next();
        self.keep(found, place) as u16
    }

    /// A point has one normal, so a sharp edge between smooth faces takes a second point.
    fn lit_point(&mut self, corner: &Corner, was: Option<u16>) -> u16 {
        let agrees = |&index: &usize| {
            let normal = self.points[index].normal.as_vec3().try_normalize();
            normal.map_or(was == Some(index as u16), |normal| corner.faces(normal))
        };
        let agreeing = self.at(corner.place(), was).find(agrees);
        let free = self.at(corner.place(), was).find(|&index| !self.points[index].lit);
        let index = self.keep(agreeing.or(free), corner.place());
        if agreeing.is_none() {
            self.points[index].normal = self.scaled(corner.normal);
        }
        self.points[index].lit = true;
        index as u16
    }

    fn scaled(&self, direction: Vec3) -> IVec3 {
        (direction * self.light).round().as_ivec3()
    }

    /// Its `light` is an index into the face normals, if it is lit by one.
    fn polygon(&mut self, face: &Face) -> Polygon {
        let Face { paint, corners, was } = face;
        let places: Vec<_> = corners.iter().map(Corner::place).collect();
        let mut polygon = was.unwrap_or_default();
        for (index, mut corner) in corners.iter().copied().enumerate() {
            let was = was.map(|was| was.points[index]);
            corner.normal = corner.normal.normalize_or(facing(&places));
            polygon.points[index] = if paint.needs_normals() {
                self.lit_point(&corner, was)
            } else {
                self.point(places[index], was)
            };
        }
        if paint.lighting() == Lighting::Flat {
            polygon.light = self.face_normal(&places, was.as_ref());
        }
        Polygon {
            material: if let Fill::Face(material) = paint.fill {
                material
            } else {
                Material::SOLID
            },
            quad: corners.len() == 4,
            colour: paint.colour,
            mapping: paint.patch.map_or(Mapping::None, |patch| self.mapping(face, patch)),
            ..polygon
        }
    }

    fn face_normal(&mut self, places: &[Place], was: Option<&Polygon>) -> u16 {
        let Original { body, moved, .. } = self.original;
        let still = was.filter(|was| was.corners().iter().all(|&n| !moved[usize::from(n)]));
        let index = still.and_then(|was| face_normal(was, body)).unwrap_or_else(|| {
            let place = Place { bone: places[0].bone, at: IVec3::ZERO };
            let normal = self.scaled(facing(places));
            self.face_normals.push(Entry { place, normal, kept: true, lit: true });
            self.face_normals.len() - 1
        });
        self.face_normals[index].kept = true;
        index as u16
    }

    fn mapping(&mut self, face: &Face, patch: Patch) -> Mapping {
        let known = self.textures.iter().position(|&texture| texture == patch.texture());
        let texture = known.unwrap_or_else(|| {
            self.textures.push(patch.texture());
            self.textures.len() - 1
        }) as u16;
        if let Some(scale) = face.paint.mirror {
            return Mapping::Environment { texture, scale };
        }
        let stored = || face.corners.iter().map(|corner| (corner.uv * patch.span()).round());
        let (min, max) = stored().fold((Vec2::MAX, Vec2::MIN), |(a, b), uv| (a.min(uv), b.max(uv)));
        // The patch repeats, so coordinates that cannot be stored move by whole patches.
        let outside = min.cmplt(Vec2::ZERO) | max.cmpgt(Vec2::splat(u16::MAX.into()));
        let shift = Vec2::select(outside, (min / patch.span()).floor() * patch.span(), Vec2::ZERO);
        let mut uv = [[0; 2]; 4];
        uv.iter_mut().zip(stored()).for_each(|(uv, at)| *uv = (at - shift).as_u16vec2().into());
        Mapping::Corners { texture, uv }
    }

    fn lines(&mut self, sketch: &Sketch) -> Vec<Line> {
        let Original { body, rest, .. } = self.original;
        let old: Vec<_> =
            body.lines.iter().map(|line| rest.places(&[line.from, line.to])).collect();
        let new = sketch.lines.iter().map(|(_, ends)| Some(ends.to_vec()));
        let line = |(was, index): (Option<usize>, usize)| {
            let ((paint, [from, to]), was) = (sketch.lines[index], was.map(|was| body.lines[was]));
            let from = self.point(from, was.map(|was| was.from));
            let to = self.point(to, was.map(|was| was.to));
            let kind = if let Fill::Line(kind) = paint.fill { kind } else { 0 };
            Line { kind, colour: paint.colour, from, to }
        };
        in_old_order(&old, new).into_iter().map(line).collect()
    }

    fn spheres(&mut self, sketch: &Sketch) -> Vec<Sphere> {
        let Original { body, rest, .. } = self.original;
        let old: Vec<_> = body.spheres.iter().map(|sphere| rest.places(&[sphere.centre])).collect();
        let new = sketch.spheres.iter().map(|&(_, centre, _)| Some(vec![centre]));
        let sphere = |(was, index): (Option<usize>, usize)| {
            let (Paint { fill, colour, .. }, centre, radius) = sketch.spheres[index];
            let centre = self.point(centre, was.map(|was| body.spheres[was].centre));
            Sphere {
                kind: if let Fill::Sphere(kind) = fill { kind } else { 0 },
                colour,
                centre,
                radius,
            }
        };
        in_old_order(&old, new).into_iter().map(sphere).collect()
    }
}

/// The index of each new part with that of the old part that equals it. Those without come last.
fn in_old_order<T: PartialEq>(
    old: &[T],
    new: impl Iterator<Item = T>,
) -> Vec<(Option<usize>, usize)> {
    let mut free = vec![true; old.len()];
    let mut claim =
        |part: T| (0..old.len()).find(|&n| old[n] == part && std::mem::take(&mut free[n]));
    let mut order: Vec<_> = new.enumerate().map(|(index, part)| (claim(part), index)).collect();
    order.sort_by_key(|&(was, _)| was.unwrap_or(usize::MAX));
    order
}

/// The entries that are kept, in bone order, and the new index of each.
fn by_bone(entries: &[Entry]) -> (Vec<Entry>, Vec<u16>) {
    let mut order: Vec<_> = (0..entries.len()).filter(|&index| entries[index].kept).collect();
    order.sort_by_key(|&index| entries[index].place.bone);
    let mut numbers = vec![0; entries.len()];
    order.iter().zip(0..=u16::MAX).for_each(|(&index, number)| numbers[index] = number);
    (order.into_iter().map(|index| entries[index]).collect(), numbers)
}

fn vertex(vector: IVec3, entry: &Entry) -> Result<Vertex, Cause> {
    let short = glam::I16Vec3::try_from(vector).map_err(|_| too_far(entry.place.at.as_vec3()))?;
    Ok(Vertex { x: short.x, y: short.y, z: short.z, bone: entry.place.bone as i16 })
}

fn flags(body: &Body, old: &Body, sketch: &Sketch) -> u32 {
    let sheer = |body: &Body| {
        let faces = body.polygons.iter().map(|polygon| Fill::Face(polygon.material));
        faces.chain(body.spheres.iter().map(|s| Fill::Sphere(s.kind))).any(Fill::is_transparent)
    };
    let fresh = old.points.is_empty();
    let mut flags = if fresh { Body::VERSION } else { old.flags };
    if fresh || sheer(body) != sheer(old) {
        flags = flags & !Body::TRANSPARENT | (u32::from(sheer(body)) * Body::TRANSPARENT);
    }
    flags | (u32::from(!sketch.joints.is_empty() || (fresh && sketch.posed)) * Body::ANIMATED)
}

/// The box around the points and spheres of a body at rest.
fn extent(body: &Body) -> Bounds {
    let points = Rest::of(body).points;
    let spheres = body.spheres.iter().flat_map(|sphere| {
        let (centre, radius) = (points[usize::from(sphere.centre)].at, i32::from(sphere.radius));
        [centre - radius, centre + radius]
    });
    let all = points.iter().map(|point| point.at).chain(spheres);
    let [min, max] = [IVec3::min, IVec3::max].map(|pick| {
        let IVec3 { x, y, z } = all.clone().reduce(pick).unwrap_or_default();
        lba2_formats::Vec3::new(x, y, z)
    });
    Bounds { min, max }
}
