//! A body as glTF nodes, in the game's axes.

use std::collections::{HashMap, HashSet};

use glam::{Mat4, Vec2, Vec3};
use lba2_formats::body::{Body, Mapping, Material, Polygon};
use lba2_formats::palette::Palette;
use serde_json::{Value, json};

use super::paint::{Fill, Paint, Patch, linear};
use super::pose::{Place, Rest, facing, vector};
use crate::forms::gltf::{Document, UNITS_PER_METRE};
use crate::forms::picture::Picture;

/// What a body is seen in.
#[derive(Clone, Copy)]
pub(crate) struct Look<'a> {
    pub(crate) palette: &'a Palette,
    /// The 256 × 256 texture page. What it lacks is colour 0.
    pub(crate) page: &'a [u8],
}

pub(crate) struct Nodes {
    /// Moving this moves the whole body.
    pub(crate) root: usize,
    /// Each is at its pivot and not turned. A body that is not animated has none.
    pub(crate) bones: Vec<usize>,
    /// What the scene has to hold: the root, and a skinned mesh, which glTF wants beside it.
    pub(crate) scene: Vec<usize>,
}

/// Adds a body. Parts that use points which it lacks are left out.
pub(crate) fn add(document: &mut Document, body: &Body, look: Look<'_>) -> Nodes {
    let rest = Rest::of(body);
    let mesh = add_mesh(document, body, &rest, look);
    let root = document.push("nodes", json!({"name": "body"}));
    let mut nodes = Nodes { root, bones: Vec::new(), scene: vec![root] };
    for (index, joint) in rest.joints.iter().enumerate() {
        let offset = metres(joint.at.as_vec3() - rest.joints[joint.bone].at.as_vec3());
        let node = json!({"name": format!("bone_{index:02}"), "translation": offset.to_array()});
        let node = document.push("nodes", node);
        let parent = nodes.bones.get(joint.bone).copied().unwrap_or(root);
        match &mut document.get_mut("nodes", parent)["children"] {
            Value::Array(children) => children.push(node.into()),
            none => *none = json!([node]),
        }
        nodes.bones.push(node);
    }
    match mesh {
        None => {}
        Some(mesh) if rest.joints.is_empty() => {
            document.get_mut("nodes", root)["mesh"] = mesh.into();
        }
        Some(mesh) => {
            let unbind = |joint: &Place| Mat4::from_translation(-metres(joint.at.as_vec3()));
            let matrices: Vec<_> = rest.joints.iter().map(|j| unbind(j).to_cols_array()).collect();
            let matrices = document.series(&matrices);
            let skin = json!({"joints": nodes.bones, "inverseBindMatrices": matrices});
            let skin = document.push("skins", skin);
            let node = json!({"name": "skin", "mesh": mesh, "skin": skin});
            nodes.scene.push(document.push("nodes", node));
        }
    }
    nodes
}

/// Adds a mesh that many nodes can show: the points as they stand, which is how decor is drawn.
/// A body without parts has none.
pub(crate) fn add_rigid(document: &mut Document, body: &Body, look: Look<'_>) -> Option<usize> {
    let body = Body { flags: body.flags & !Body::ANIMATED, ..body.clone() };
    add_mesh(document, &body, &Rest::of(&body), look)
}

fn metres(units: Vec3) -> Vec3 {
    units / UNITS_PER_METRE
}

#[derive(Clone, Copy)]
struct Corner {
    at: Vec3,
    normal: Vec3,
    uv: Vec2,
    bone: usize,
}

/// The triangles of one paint.
#[derive(Default)]
struct Surface {
    corners: Vec<Corner>,
    indexes: Vec<u32>,
    known: HashMap<([u32; 8], usize), u32>,
    triangles: HashSet<[u32; 3]>,
}

impl Surface {
    fn add(&mut self, triangle: [Corner; 3]) {
        let mut indexes = triangle.map(|corner @ Corner { at, normal, uv, bone }| {
            let key = [at.x, at.y, at.z, normal.x, normal.y, normal.z, uv.x, uv.y];
            *self.known.entry((key.map(f32::to_bits), bone)).or_insert_with(|| {
                self.corners.push(corner);
                self.corners.len() as u32 - 1
            })
        });
        let mut sorted = indexes;
        sorted.sort_unstable();
        // Blender drops a face that repeats a vertex, or that has those of another, as a back does.
        if !sorted.is_sorted_by(|a, b| a < b) || !self.triangles.insert(sorted) {
            indexes = [0, 1, 2].map(|corner| self.corners.len() as u32 + corner);
            self.corners.extend(triangle);
        }
        self.indexes.extend(indexes);
    }

    fn primitive(&self, document: &mut Document, textured: bool, skinned: bool) -> Value {
        let corners = self.corners.iter();
        let positions: Vec<_> = corners.clone().map(|c| metres(c.at).to_array()).collect();
        let normals: Vec<_> = corners.clone().map(|c| c.normal.to_array()).collect();
        let [positions, normals] = [positions, normals].map(|list| document.attribute(&list));
        let mut attributes = json!({"POSITION": positions, "NORMAL": normals});
        if textured {
            let uv: Vec<_> = corners.clone().map(|c| c.uv.to_array()).collect();
            attributes["TEXCOORD_0"] = document.attribute(&uv).into();
        }
        if skinned {
            let joints: Vec<_> = corners.map(|c| [c.bone as u16, 0, 0, 0]).collect();
            let weights = vec![[1.0, 0.0, 0.0, 0.0]; joints.len()];
            attributes["JOINTS_0"] = document.joints(&joints).into();
            attributes["WEIGHTS_0"] = document.attribute(&weights).into();
        }
        json!({"attributes": attributes, "indices": document.indexes(&self.indexes)})
    }
}

fn add_mesh(document: &mut Document, body: &Body, rest: &Rest, look: Look<'_>) -> Option<usize> {
    let faces = body.polygons.iter().filter_map(|polygon| {
        let paint = Paint::of(polygon, body);
        Some((paint, face(polygon, &paint, &rest.places(polygon.corners())?, body)))
    });
    let lines = body.lines.iter().filter_map(|line| {
        let ends = rest.places(&[line.from, line.to])?;
        Some((Paint::plain(Fill::Line(line.kind), line.colour), vec![needle(ends[0], ends[1])]))
    });
    let spheres = body.spheres.iter().filter_map(|sphere| {
        let triangles = ball(rest.places(&[sphere.centre])?[0], sphere.radius);
        Some((Paint::plain(Fill::Sphere(sphere.kind), sphere.colour), triangles))
    });
    let (mut paints, mut surfaces) = (Vec::new(), HashMap::new());
    for (paint, triangles) in faces.chain(lines).chain(spheres) {
        let surface = surfaces.entry(paint).or_insert_with(|| {
            paints.push(paint);
            Surface::default()
        });
        triangles.into_iter().for_each(|triangle| surface.add(triangle));
    }
    let mut textures = HashMap::new();
    let primitive = |paint: &Paint| {
        let (textured, skinned) = (paint.patch.is_some(), !rest.joints.is_empty());
        let mut primitive = surfaces[paint].primitive(document, textured, skinned);
        primitive["material"] = add_material(document, paint, look, &mut textures).into();
        primitive
    };
    let primitives: Vec<_> = paints.iter().map(primitive).collect();
    (!primitives.is_empty()).then(|| document.push("meshes", json!({"primitives": primitives})))
}

fn face(polygon: &Polygon, paint: &Paint, places: &[Place], body: &Body) -> Vec<[Corner; 3]> {
    let (flat, smooth) = (facing(places), paint.needs_normals());
    let corner = |index: usize| {
        let normal = body.point_normals.get(usize::from(polygon.points[index])).filter(|_| smooth);
        let normal = normal.map_or(flat, |normal| vector(normal).as_vec3().normalize_or(flat));
        let uv = match (polygon.mapping, paint.patch) {
            (Mapping::Corners { uv, .. }, Some(patch)) => {
                Vec2::from(uv[index].map(f32::from)) / patch.span()
            }
            _ => normal.truncate() / 2.0 + 0.5,
        };
        Corner { at: places[index].at.as_vec3(), normal, uv, bone: places[index].bone }
    };
    (2..places.len()).map(|last| [0, last - 1, last].map(corner)).collect()
}

/// A line as a thin triangle, because Blender does not export loose edges unless it is asked to.
fn needle(from: Place, to: Place) -> [Corner; 3] {
    let (tip, end) = (from.at.as_vec3(), to.at.as_vec3());
    let (side, normal) = (end - tip).normalize_or(Vec3::Y).any_orthonormal_pair();
    let side = side * (tip.distance(end) / 8.0).clamp(0.1, 4.0);
    [(tip, from.bone), (end + side, to.bone), (end - side, to.bone)].map(|(at, bone)| Corner {
        at,
        normal,
        uv: Vec2::ZERO,
        bone,
    })
}

/// A sphere as an icosahedron.
fn ball(centre: Place, radius: u16) -> Vec<[Corner; 3]> {
    const GOLDEN: f32 = 1.618_034;
    let signs = [(1.0, GOLDEN), (1.0, -GOLDEN), (-1.0, GOLDEN), (-1.0, -GOLDEN)];
    let tips = signs.map(|(a, b)| [[0.0, a, b], [a, b, 0.0], [b, 0.0, a]].map(Vec3::from));
    let tips = tips.as_flattened();
    let triples = (0..12).flat_map(|a| (0..a).flat_map(move |b| (0..b).map(move |c| [a, b, c])));
    let neighbours = |[a, b, c]: &[Vec3; 3]| a.dot(*b).min(b.dot(*c)).min(c.dot(*a)) > 0.0;
    let outwards =
        |[a, b, c]: [Vec3; 3]| if a.cross(b).dot(c) > 0.0 { [a, b, c] } else { [a, c, b] };
    let corner = |normal: Vec3| {
        let at = centre.at.as_vec3() + normal * f32::from(radius).max(0.25);
        Corner { at, normal, uv: Vec2::ZERO, bone: centre.bone }
    };
    let faces = triples.map(|triple| triple.map(|tip| tips[tip].normalize())).filter(neighbours);
    faces.map(|face| outwards(face).map(corner)).collect()
}

fn add_material(
    document: &mut Document,
    paint: &Paint,
    look: Look<'_>,
    textures: &mut HashMap<(Patch, bool), Option<usize>>,
) -> usize {
    let mut material = json!({"name": paint.to_string()});
    let mut surface = json!({"metallicFactor": 0});
    if let Some(patch) = paint.patch {
        let holes = matches!(paint.fill, Fill::Face(Material(12..16 | 20..24)));
        let texture = textures.entry((patch, holes)).or_insert_with(|| {
            let png = picture(patch, holes, look.page).to_png(look.palette).ok()?;
            Some(document.texture(&patch.to_string(), png))
        });
        if let Some(texture) = texture {
            surface["baseColorTexture"] = json!({"index": texture});
        }
        if holes {
            material["alphaMode"] = "MASK".into();
        }
    } else {
        let sheer = paint.fill.is_transparent() || paint.fill == Fill::Face(Material::SCREENED);
        let [red, green, blue] = paint.shown(look.palette).map(linear);
        surface["baseColorFactor"] = json!([red, green, blue, if sheer { 0.5 } else { 1.0 }]);
        if sheer {
            material["alphaMode"] = "BLEND".into();
        }
    }
    material["doubleSided"] = matches!(paint.fill, Fill::Line(_)).into();
    material["pbrMetallicRoughness"] = surface;
    document.push("materials", material)
}

fn picture(patch: Patch, holes: bool, page: &[u8]) -> Picture {
    let ([width, height], [u_mask, v_mask]) = (patch.size(), patch.masks);
    let pixel = |at: usize| {
        let within = u16::from_le_bytes([(at % width) as u8 & u_mask, (at / width) as u8 & v_mask]);
        let index = page.get(usize::from(within) + usize::from(u16::from_le_bytes(patch.corner)));
        Some(index.copied().unwrap_or(0)).filter(|&index| index != 0 || !holes)
    };
    Picture { width, height, pixels: (0..width * height).map(pixel).collect() }
}
