//! Drawing a body: lighting it, sorting its parts and choosing the paint of each.

mod deep;

use std::iter::{repeat, repeat_n};

use lba2_formats::animation::Key;
use lba2_formats::body::{Body, Line, Mapping, Material, Polygon, Sphere, Vertex};
use lba2_formats::{Angle, Colour, Vec3};
use lba2_sim::maths::Matrix;
use lba2_sim::posing::{Point, Posed};
use lba2_sim::{Light, Pixel, Rounding, View};

use crate::Frame;
use crate::raster::paint::{self, Blend, Lighting, Paint, Shading, Surface};
use crate::raster::polygon::Corner;
use crate::raster::{disc, polygon};

const LIGHT_STRENGTH: i32 = 15360;
/// The length of a normal.
const UNIT: i32 = 1 << 14;

/// What the bodies of one frame share.
pub(crate) struct Bodies<'a> {
    view: &'a View,
    pub(crate) shading: Shading<'a>,
    /// The texture page.
    page: &'a [u8],
    /// Towards the light, in camera space.
    light: Vec3,
    posed: Posed,
    /// Towards the light, in the axes of each bone.
    lamps: Vec<[f32; 3]>,
    /// The bone of each normal: those of points, then those of faces. Empty for a rigid body.
    owners: Vec<usize>,
    parts: Vec<(i32, Part<'a>)>,
}

#[derive(Clone, Copy)]
enum Part<'a> {
    Polygon(&'a Polygon),
    Line(&'a Line),
    Sphere(&'a Sphere),
}

impl<'a> Bodies<'a> {
    pub(crate) fn new(view: &'a View, light: Light, shading: Shading<'a>, page: &'a [u8]) -> Self {
        let light = towards(light, view.rounding(), view);
        let (posed, lamps, owners, parts) = Default::default();
        Self { view, shading, page, light, posed, lamps, owners, parts }
    }

    /// Uses a light whose direction was worked out in another rounding than the camera's.
    pub(crate) fn relight(&mut self, light: Light, rounding: Rounding) {
        self.light = towards(light, rounding, self.view);
    }

    /// Uses a light whose direction was worked out for another view with the same angles.
    pub(crate) fn light_as(&mut self, light: Light, view: &View) {
        self.light = towards(light, view.rounding(), view);
    }

    /// Draws a rigid body. Gives the corners of what it touched, uncut, unless nothing shows.
    pub(crate) fn draw(
        &mut self,
        frame: &mut Frame,
        body: &'a Body,
        position: Vec3,
        pitch: Angle,
        yaw: Angle,
    ) -> Option<[Pixel; 2]> {
        self.place(body, position, pitch, yaw);
        self.draw_posed(frame, body)
    }

    /// Makes ready to draw a rigid body.
    #[inline(always)]
    pub(crate) fn place(&mut self, body: &Body, position: Vec3, pitch: Angle, yaw: Angle) {
        let matrix = self.view.rotation().turned(Angle(0), yaw).turned(pitch, Angle(0));
        self.posed.rigid(self.view, body, position, matrix);
        self.owners.clear();
    }

    /// Makes ready to draw an actor's body, with a key for each bone after the first.
    pub(crate) fn pose(&mut self, body: &Body, keys: &[Key], position: Vec3, angles: [Angle; 3]) {
        self.posed.animated(self.view, body, keys, position, angles);
        let bones = || body.bones.iter().enumerate();
        let points = bones().flat_map(|(n, bone)| repeat_n(n, bone.point_count.into()));
        let faces = bones().flat_map(|(n, bone)| repeat_n(n, bone.face_normal_count.into()));
        self.owners.clear();
        self.owners.extend(points.chain(repeat(0)).take(body.point_normals.len()));
        self.owners.extend(faces.take(body.face_normals.len()));
    }

    /// Lights the body that was made ready and puts its parts in order, unless nothing shows.
    #[inline(always)]
    fn prepare(&mut self, frame: &Frame, body: &'a Body) -> Option<[Pixel; 2]> {
        let extent = self.posed.extent(self.view, body, frame.clip())?;
        self.gather_parts(body);
        let lamp = |bone: &Matrix| bone.inverse().apply(self.light).to_array();
        self.lamps.clear();
        self.lamps.extend(self.posed.bones().iter().map(|it| lamp(it).map(|n| n as f32 / 65536.0)));
        Some(extent)
    }

    /// Draws the body that was made ready, and gives what [`Self::draw`] does.
    pub(crate) fn draw_posed(&mut self, frame: &mut Frame, body: &'a Body) -> Option<[Pixel; 2]> {
        let extent = self.prepare(frame, body)?;
        for &(_, part) in &self.parts {
            match part {
                Part::Polygon(it) => self
                    .paint(body, it, false, |corners, paint| polygon::draw(frame, corners, paint)),
                Part::Line(line) => {
                    let colour = self.shading.shown(line.colour as u8);
                    frame.line(self.point(line.from).pixel, self.point(line.to).pixel, colour);
                }
                Part::Sphere(sphere) => self.draw_sphere(frame, sphere),
            }
        }
        Some(extent)
    }

    /// Lists the parts that face the camera and have all their points, from back to front.
    fn gather_parts(&mut self, body: &'a Body) {
        let posed = &self.posed;
        let rank = |index: u16| {
            posed.points().get(usize::from(index)).filter(|it| !it.is_lost()).map(|it| it.rank)
        };
        let polygons =
            body.polygons.iter().filter_map(|it| Some((posed.rank(it)?, Part::Polygon(it))));
        let lines = body
            .lines
            .iter()
            .filter_map(|it| Some((rank(it.from)?.min(rank(it.to)?), Part::Line(it))));
        let spheres =
            body.spheres.iter().filter_map(|it| Some((rank(it.centre)?, Part::Sphere(it))));
        self.parts.clear();
        self.parts.extend(polygons);
        self.parts.extend(lines);
        self.parts.extend(spheres);
        if body.flags & Body::UNSORTED == 0 {
            self.parts.sort_by_key(|&(rank, _)| rank);
        }
    }

    /// Calls `fill` with a polygon's corners and paint, as they are with the depth buffer or without.
    #[inline(always)]
    fn paint(
        &self,
        body: &Body,
        polygon: &Polygon,
        is_deep: bool,
        fill: impl FnOnce(&mut [Corner], Paint<'_>),
    ) {
        let (colour, shading) = (Colour(polygon.colour as u8), &self.shading);
        let paint = match polygon.material {
            Material::SOLID => Paint::Solid(shading.shown(colour.0)),
            Material::FLAT => {
                Paint::Solid(shading.shown(colour.0.wrapping_add(self.level(body, polygon))))
            }
            Material::TRANSPARENT => Paint::Tint(colour),
            // The engine loses the colour of such a face.
            Material::SCREENED if is_deep => Paint::Screen(shading.shown(0)),
            Material::SCREENED => Paint::Screen(shading.shown(colour.0)),
            Material::GOURAUD => Paint::Ramp(colour, Blend::Smooth, shading.remap),
            Material::DITHERED => Paint::Ramp(colour, Blend::Dithered, shading.remap),
            Material::GOURAUD_TABLE => Paint::Shaded(colour, Blend::Smooth, shading),
            Material::DITHERED_TABLE => Paint::Shaded(colour, Blend::Dithered, shading),
            _ => return self.paint_textured(body, polygon, is_deep, fill),
        };
        let mut corners = self.corners(body, polygon, paint);
        fill(&mut corners[..polygon.corners().len()], paint);
    }

    #[inline(never)]
    fn paint_textured(
        &self,
        body: &Body,
        polygon: &Polygon,
        is_deep: bool,
        fill: impl FnOnce(&mut [Corner], Paint<'_>),
    ) {
        let Some(surface) = self.surface(body, polygon, is_deep) else { return };
        let paint = Paint::Textured(&surface);
        let mut corners = self.corners(body, polygon, paint);
        for (n, &point) in polygon.corners().iter().enumerate() {
            let z = self.posed.centre().z.wrapping_add(self.point(point).rank);
            corners[n].nearness = (1i32 << 30).checked_div(z).unwrap_or(0);
            corners[n].uv = match polygon.mapping {
                Mapping::Corners { uv, .. } => uv[n],
                Mapping::Environment { scale, .. } => self.reflection(body, point, scale),
                Mapping::None => [0; 2],
            };
        }
        fill(&mut corners[..polygon.corners().len()], paint);
    }

    /// From 8 on, a material's number holds its lighting in two bits, then a bit each for holes and
    /// for perspective.
    fn surface(&self, body: &Body, polygon: &Polygon, is_deep: bool) -> Option<Surface<'_>> {
        let bits = polygon.material.0.checked_sub(Material::TEXTURE.0).filter(|&bits| bits < 16)?;
        let (keyed, perspective, shading) = (bits & 4 != 0, bits & 8 != 0, &self.shading);
        let lighting = match (bits & 3, perspective) {
            (0, _) => Lighting::Even(shading.remap),
            // The engine loses the light of such a face.
            (1, false) if !is_deep => Lighting::Even(shading.lit(0)),
            (1, _) => Lighting::Even(shading.lit(self.level(body, polygon))),
            (3, false) => Lighting::Corners(Blend::Dithered, shading),
            _ => Lighting::Corners(Blend::Smooth, shading),
        };
        let texture = match polygon.mapping {
            // It also loses the texture's number of an unlit triangle in perspective.
            Mapping::Corners { .. } if perspective && bits & 3 == 0 && !polygon.quad => 0,
            Mapping::Corners { texture, .. } | Mapping::Environment { texture, .. } => texture,
            Mapping::None => return None,
        };
        let patch = *body.textures.get(usize::from(texture))?;
        Some(Surface { page: self.page, patch, keyed, perspective, lighting })
    }

    /// The place in the texture that a point's normal picks.
    fn reflection(&self, body: &Body, point: u16, scale: u16) -> [u16; 2] {
        let normal = body.point_normals.get(usize::from(point)).copied().unwrap_or_default();
        let bones = self.posed.bones();
        let Some(bone) = bones.get(normal.bone as usize).or(bones.first()) else { return [0; 2] };
        let (Vec3 { x, y, .. }, [across, down]) =
            (bone.apply(normal.vector()), scale.to_le_bytes());
        let along =
            |axis: i32, scale: u8| (u32::from((axis + UNIT) as u16) * u32::from(scale)) >> 4;
        // What u has beyond 16 bits spills into v.
        let (u, v) = (along(x, across), along(y, down));
        [u as u16, (v | u >> 16) as u16]
    }

    #[inline(always)]
    fn corners(&self, body: &Body, polygon: &Polygon, paint: Paint<'_>) -> [Corner; 4] {
        let (mut corners, is_lit) = ([Corner::default(); 4], paint.blend().is_some());
        for (corner, &point) in corners.iter_mut().zip(polygon.corners()) {
            let Pixel { x, y } = self.point(point).pixel;
            corner.at = [x, y];
            if is_lit {
                corner.light = self.light_on(body, point);
            }
        }
        corners
    }

    /// The light on a face, in whole shades.
    fn level(&self, body: &Body, polygon: &Polygon) -> u8 {
        (self.light_on(body, polygon.light) >> 8) as u8
    }

    #[inline(always)]
    fn light_on(&self, body: &Body, normal: u16) -> u16 {
        let (index, points) = (usize::from(normal), &body.point_normals);
        let normal = points.get(index).or_else(|| body.face_normals.get(index - points.len()));
        let lamp = self.lamps.get(self.owners.get(index).copied().unwrap_or(0));
        normal.map(Vertex::vector).zip(lamp).map_or(0, |(normal, &lamp)| {
            self.view.rounding().dot(normal.to_array(), lamp).max(0) as u16
        })
    }

    fn draw_sphere(&self, frame: &mut Frame, sphere: &Sphere) {
        let Some((centre, radius)) = self.posed.disc(self.view, sphere) else { return };
        let colour = self.shading.shown(sphere.colour as u8);
        match sphere.kind {
            0 => disc::draw(frame, centre, radius, |span, _| span.fill(colour.0)),
            _ => disc::draw(frame, centre, radius, |span, _| paint::tint(span, colour)),
        }
    }

    /// A point of a gathered part.
    #[inline]
    fn point(&self, index: u16) -> &Point {
        &self.posed.points()[usize::from(index)]
    }
}

/// The way to the light, in camera space.
fn towards(light: Light, rounding: Rounding, view: &View) -> Vec3 {
    let lamp = Matrix::rotation(light.alpha, light.beta, rounding).inverse();
    view.rotation().apply(lamp.apply(Vec3::new(0, 0, LIGHT_STRENGTH)))
}
