//! What a glTF file shows, as loose triangles, lines and spheres in the game's units.

use std::collections::{BTreeSet, HashMap};

use glam::{Mat4, Vec2, Vec3};
use gltf::mesh::Mode;
use gltf::{Node, Primitive, Semantic};

use super::materials::Brush;
use super::paint::{Fill, Paint};
use super::pose::{Place, units};
use super::skeleton::Skeleton;
use crate::Cause;
use crate::forms::gltf::read::Gltf;
use crate::forms::picture::Colours;

/// 550 spheres come to 33,000.
const MOST_CORNERS: usize = 300_000;

/// What had to be approximated.
pub(super) type Notes = BTreeSet<String>;

#[derive(Clone, Copy)]
pub(super) struct Corner {
    /// Before rounding.
    at: Vec3,
    bone: usize,
    tint: Vec3,
    /// Zero if the file has none.
    pub(super) normal: Vec3,
    pub(super) uv: Vec2,
}

#[derive(Default)]
pub(super) struct Sketch {
    /// Each bone's parent and pivot.
    pub(super) joints: Vec<Place>,
    /// Whether it is of a kind that bones pose.
    pub(super) posed: bool,
    pub(super) triangles: Vec<(Paint, [Corner; 3])>,
    pub(super) lines: Vec<(Paint, [Place; 2])>,
    pub(super) spheres: Vec<(Paint, Place, u16)>,
    pub(super) notes: Notes,
    corners_read: usize,
}

/// A bone, and the way from a mesh's axes to the scene's for the vertices that it carries.
type Binding = (usize, Mat4);

impl Corner {
    pub(super) fn place(&self) -> Place {
        Place { bone: self.bone, at: self.at.round().as_ivec3() }
    }

    /// Whether two normals differ by no more than an editor's rounding.
    pub(super) fn faces(&self, normal: Vec3) -> bool {
        self.normal == normal || self.normal.dot(normal) > 0.995
    }
}

impl Sketch {
    pub(super) fn read(gltf: &Gltf, posed: bool, colours: &Colours) -> Result<Self, Cause> {
        let mut sketch = Self { posed, ..Self::default() };
        let nodes = shown_nodes(gltf);
        let Skeleton { joints, bone_of } = Skeleton::read(gltf, &nodes, posed, &mut sketch.notes)?;
        sketch.joints = joints;
        for node in &nodes {
            let Some(mesh) = node.mesh() else { continue };
            let mut add = || -> Result<(), Cause> {
                let own = (bone_of[node.index()], gltf.place(node));
                let skin = bindings(gltf, node, &bone_of)?;
                for primitive in mesh.primitives() {
                    let corners = sketch.corners(gltf, &primitive, own, &skin)?;
                    let brush = Brush::new(&primitive.material(), colours, &mut sketch.notes);
                    let mirrored = skin.first().unwrap_or(&own).1.determinant() < 0.0;
                    sketch.add(primitive.mode(), &corners, mirrored, &brush);
                }
                Ok(())
            };
            let name = node.name().map_or_else(|| node.index().to_string(), |n| format!("`{n}`"));
            add().map_err(|cause| format!("node {name}: {cause}"))?;
        }
        Ok(sketch)
    }

    /// Every place at which the body needs a point.
    pub(super) fn places(&self) -> impl Iterator<Item = Place> {
        let corners = self.triangles.iter().flat_map(|(_, corners)| corners.map(|c| c.place()));
        let ends = self.lines.iter().flat_map(|&(_, ends)| ends);
        let centres = self.spheres.iter().map(|&(_, centre, _)| centre);
        corners.chain(ends).chain(centres).chain(self.joints.iter().skip(1).copied())
    }

    /// A primitive's vertices, in the order of its indexes.
    fn corners(
        &mut self,
        gltf: &Gltf,
        primitive: &Primitive<'_>,
        own: Binding,
        skin: &[Binding],
    ) -> Result<Vec<Corner>, Cause> {
        let positions = attribute::<3>(gltf, primitive, Semantic::Positions)?;
        let indexes: Vec<_> = match primitive.indices() {
            Some(list) => gltf.floats(&list)?.into_iter().map(|[index]| index as usize).collect(),
            None => (0..positions.len()).collect(),
        };
        self.corners_read += indexes.len().max(positions.len());
        if self.corners_read > MOST_CORNERS {
            return Err(format!("the file has over {MOST_CORNERS} corners; simplify it").into());
        }
        let normals = attribute::<3>(gltf, primitive, Semantic::Normals)?;
        let uv = attribute::<2>(gltf, primitive, Semantic::TexCoords(0))?;
        let joints = attribute::<4>(gltf, primitive, Semantic::Joints(0))?;
        let weights = attribute::<4>(gltf, primitive, Semantic::Weights(0))?;
        let tints = attribute::<3>(gltf, primitive, Semantic::Colors(0)).or_else(|_| {
            let tints = attribute(gltf, primitive, Semantic::Colors(0))?;
            Ok::<_, Cause>(tints.into_iter().map(|[r, g, b, _]| [r, g, b]).collect())
        })?;
        let corner = |index: usize| {
            let lacks = || format!("an index is {index}, of {} vertices", positions.len());
            let position = Vec3::from(*positions.get(index).ok_or_else(lacks)?);
            let pulls = joints.get(index).zip(weights.get(index)).filter(|_| !skin.is_empty());
            let (bone, matrix) = match pulls {
                None => own,
                Some((joints, weights)) => {
                    let most = (0..4).fold(0, |a, b| if weights[b] > weights[a] { b } else { a });
                    if self.posed && weights[most] < 0.99 {
                        let note = "a vertex with several weights follows its strongest bone only";
                        self.notes.insert(note.into());
                    }
                    *skin.get(joints[most] as usize).ok_or("a vertex uses a missing joint")?
                }
            };
            let normal = normals.get(index).map_or(Vec3::ZERO, |&normal| normal.into());
            Ok(Corner {
                at: units(matrix.transform_point3(position))?,
                bone,
                tint: tints.get(index).map_or(Vec3::ONE, |&tint| tint.into()),
                normal: (glam::Mat3::from_mat4(matrix).inverse().transpose() * normal)
                    .normalize_or_zero(),
                uv: uv.get(index).map_or(Vec2::ZERO, |&uv| uv.into()),
            })
        };
        indexes.into_iter().map(corner).collect()
    }

    fn add(&mut self, mode: Mode, corners: &[Corner], mirrored: bool, brush: &Brush<'_>) {
        let count = corners.len();
        let (mut pairs, mut triples) = (Vec::new(), Vec::new());
        match mode {
            Mode::Points => drop(self.notes.insert("loose points are left out".into())),
            Mode::Lines => pairs.extend((1..count).step_by(2).map(|n| [n - 1, n])),
            Mode::LineStrip => pairs.extend((1..count).map(|n| [n - 1, n])),
            Mode::LineLoop => pairs.extend((0..count).map(|n| [n, (n + 1) % count])),
            Mode::Triangles => triples.extend((2..count).step_by(3).map(|n| [n - 2, n - 1, n])),
            Mode::TriangleStrip => {
                triples.extend((2..count).map(|n| [n - 2 + n % 2, n - 1 - n % 2, n]));
            }
            Mode::TriangleFan => triples.extend((2..count).map(|n| [0, n - 1, n])),
        }
        for ends in pairs.into_iter().map(|pair| pair.map(|n| corners[n])) {
            let paint = brush.paint(Fill::Line(0), ends[0].tint, &mut self.notes);
            self.lines.push((paint, ends.map(|end| end.place())));
        }
        let mut shells = Vec::new();
        for [a, b, c] in triples.into_iter().map(|triple| triple.map(|n| corners[n])) {
            let triangle = if mirrored { [a, c, b] } else { [a, b, c] };
            let fill = brush.fill(!a.faces(b.normal) || !a.faces(c.normal));
            let paint = brush.paint(fill, (a.tint + b.tint + c.tint) / 3.0, &mut self.notes);
            match paint.fill {
                Fill::Face(_) => self.triangles.push((paint, triangle)),
                Fill::Line(_) => self.lines.push((paint, needle(triangle))),
                Fill::Sphere(_) => shells.push((paint, triangle)),
            }
        }
        self.spheres.extend(balls(&shells));
    }
}

/// The nodes of the file's scene, parents first.
fn shown_nodes(gltf: &Gltf) -> Vec<Node<'_>> {
    let document = &gltf.document;
    let scene = document.default_scene().or_else(|| document.scenes().next());
    let listed: Option<BTreeSet<_>> = scene.map(|s| s.nodes().map(|node| node.index()).collect());
    let is_root = |node: &Node<'_>| {
        gltf.parent(node).is_none() && listed.as_ref().is_none_or(|l| l.contains(&node.index()))
    };
    let mut waiting: Vec<_> = document.nodes().filter(is_root).collect();
    waiting.reverse();
    let mut nodes = Vec::new();
    while let Some(node) = waiting.pop() {
        waiting.extend(node.children().collect::<Vec<_>>().into_iter().rev());
        nodes.push(node);
    }
    nodes
}

/// One for each joint of a node's skin.
fn bindings(gltf: &Gltf, node: &Node<'_>, bone_of: &[usize]) -> Result<Vec<Binding>, Cause> {
    let Some(skin) = node.skin() else { return Ok(Vec::new()) };
    let unbind = skin.inverse_bind_matrices().map(|list| gltf.floats(&list)).transpose()?;
    let unbind = unbind.unwrap_or_default();
    let binding = |(index, joint): (usize, Node<'_>)| {
        let unbind = unbind.get(index).map_or(Mat4::IDENTITY, Mat4::from_cols_array);
        (bone_of[joint.index()], gltf.place(&joint) * unbind)
    };
    Ok(skin.joints().enumerate().map(binding).collect())
}

/// Empty if the primitive lacks it.
fn attribute<const N: usize>(
    gltf: &Gltf,
    primitive: &Primitive<'_>,
    semantic: Semantic,
) -> Result<Vec<[f32; N]>, Cause> {
    primitive.get(&semantic).map_or(Ok(Vec::new()), |accessor| gltf.floats(&accessor))
}

/// The line from a triangle's sharpest corner to the middle of the side opposite.
fn needle(corners: [Corner; 3]) -> [Place; 2] {
    let turned = [0, 1, 2].map(|tip| [0, 1, 2].map(|n| corners[(tip + n) % 3]));
    let width = |[_, a, b]: &[Corner; 3]| (a.bone != b.bone, a.at.distance(b.at).to_bits());
    let [tip, a, b] = turned.into_iter().min_by_key(width).unwrap_or(corners);
    [tip.place(), Corner { at: a.at.midpoint(b.at), ..a }.place()]
}

/// The sphere around each connected set of triangles.
fn balls(triangles: &[(Paint, [Corner; 3])]) -> Vec<(Paint, Place, u16)> {
    let key = |corner: &Corner| (corner.bone, corner.at.to_array().map(f32::to_bits));
    let mut touching = HashMap::<_, Vec<usize>>::new();
    for (index, (_, corners)) in triangles.iter().enumerate() {
        corners.iter().for_each(|corner| touching.entry(key(corner)).or_default().push(index));
    }
    let ball = |&(paint, [first, ..]): &(Paint, [Corner; 3])| {
        let (mut waiting, mut shell) = (vec![first], Vec::new());
        while let Some(corner) = waiting.pop() {
            let Some(next) = touching.remove(&key(&corner)) else { continue };
            waiting.extend(next.into_iter().flat_map(|index| triangles[index].1));
            shell.push(corner.at);
        }
        let [min, max] = [Vec3::min, Vec3::max].map(|pick| shell.iter().copied().reduce(pick));
        let at = min?.midpoint(max?);
        let radius = shell.iter().map(|corner| corner.distance(at)).fold(0.0, f32::max);
        Some((paint, Corner { at, ..first }.place(), radius.round() as u16))
    };
    triangles.iter().filter_map(ball).collect()
}
