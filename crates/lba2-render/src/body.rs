//! Drawing a rigid body: projecting its points, lighting it and sorting its parts.

use lba2_formats::body::{Body, Line, Material, Polygon, Sphere};
use lba2_formats::{Angle, Colour, Vec3};
use lba2_sim::maths::Matrix;
use lba2_sim::{Light, Pixel, View};

use crate::Frame;
use crate::raster::paint::{self, Paint, Remap};
use crate::raster::polygon::Corner;
use crate::raster::{disc, polygon};

const LIGHT_STRENGTH: i32 = 15360;

/// What the bodies of one frame share.
pub(crate) struct Bodies<'a> {
    view: &'a View,
    remap: &'a Remap,
    /// Towards the light, in camera space.
    light: Vec3,
    points: Vec<Option<Point>>,
    parts: Vec<(i32, Part<'a>)>,
}

/// A point that has a place on or near the screen.
#[derive(Clone, Copy)]
struct Point {
    pixel: Pixel,
    /// Larger is nearer.
    rank: i32,
}

#[derive(Clone, Copy)]
enum Part<'a> {
    Polygon(&'a Polygon),
    Line(&'a Line),
    Sphere(&'a Sphere),
}

impl<'a> Bodies<'a> {
    pub(crate) fn new(view: &'a View, Light { alpha, beta }: Light, remap: &'a Remap) -> Self {
        let lamp = Matrix::rotation(alpha, beta, view.rounding()).inverse();
        let light = view.rotation().apply(lamp.apply(Vec3::new(0, 0, LIGHT_STRENGTH)));
        Self { view, remap, light, points: Vec::new(), parts: Vec::new() }
    }

    pub(crate) fn draw(
        &mut self,
        frame: &mut Frame,
        body: &'a Body,
        position: Vec3,
        pitch: Angle,
        yaw: Angle,
    ) {
        let pose = self.view.rotation().turned(Angle(0), yaw).turned(pitch, Angle(0));
        let centre = self.view.relative(position);
        self.project(body, &pose, centre);
        if !self.is_on_screen() {
            return;
        }
        self.gather_parts(body);

        let light = pose.inverse().apply(self.light).to_array().map(|axis| axis as f32 / 65536.0);
        let light_on = |index: u16| {
            let (index, points) = (usize::from(index), &body.point_normals);
            let normal =
                points.get(index).unwrap_or_else(|| &body.face_normals[index - points.len()]);
            self.view.rounding().dot(normal.vector().to_array(), light).max(0)
        };
        for &(rank, part) in &self.parts {
            match part {
                Part::Polygon(polygon) => self.draw_polygon(frame, polygon, light_on),
                Part::Line(line) => {
                    frame.line(self.pixel(line.from), self.pixel(line.to), self.shown(line.colour));
                }
                Part::Sphere(sphere) => {
                    self.draw_sphere(frame, sphere, centre.z.wrapping_add(rank))
                }
            }
        }
    }

    /// The engine keeps points and pixels in 16 bits. A pixel that does not fit is lost.
    fn project(&mut self, body: &Body, pose: &Matrix, centre: Vec3) {
        let view = self.view;
        self.points.clear();
        self.points.extend(body.points.iter().map(|point| {
            let offset = pose.apply(point.vector()).map(|axis| (axis as i16).into());
            let pixel = view.project(centre + offset)?;
            let rank = if view.is_isometric() { (offset.x + offset.z) >> 1 } else { offset.z };
            (pixel.x.abs().max(pixel.y.abs()) <= i16::MAX.into()).then_some(Point { pixel, rank })
        }));
    }

    fn is_on_screen(&self) -> bool {
        let (mut least, mut most) = (Pixel { x: i32::MAX, y: i32::MAX }, Pixel { x: -1, y: -1 });
        for Point { pixel, .. } in self.points.iter().flatten() {
            least = Pixel { x: least.x.min(pixel.x), y: least.y.min(pixel.y) };
            most = Pixel { x: most.x.max(pixel.x), y: most.y.max(pixel.y) };
        }
        self.view.screen().meets(least, most)
    }

    /// Lists the parts that face the camera and have all their points, from back to front.
    fn gather_parts(&mut self, body: &'a Body) {
        let point = |index: u16| self.points[usize::from(index)];
        let polygons = body.polygons.iter().filter_map(|polygon| {
            let [a, b, c, d] = polygon.points;
            let (a, b, c) = (point(a)?, point(b)?, point(c)?);
            if faces_away(a.pixel, b.pixel, c.pixel) {
                return None;
            }
            let d = if polygon.quad { point(d)? } else { c };
            Some((a.rank.min(b.rank).min(c.rank).min(d.rank), Part::Polygon(polygon)))
        });
        let lines = body.lines.iter().filter_map(|line| {
            Some((point(line.from)?.rank.min(point(line.to)?.rank), Part::Line(line)))
        });
        let spheres = body
            .spheres
            .iter()
            .filter_map(|sphere| Some((point(sphere.centre)?.rank, Part::Sphere(sphere))));
        self.parts.clear();
        self.parts.extend(polygons);
        self.parts.extend(lines);
        self.parts.extend(spheres);
        if body.flags & Body::UNSORTED == 0 {
            self.parts.sort_by_key(|&(rank, _)| rank);
        }
    }

    fn draw_polygon(&self, frame: &mut Frame, polygon: &Polygon, light_on: impl Fn(u16) -> i32) {
        let colour = polygon.colour;
        let paint = match polygon.material {
            Material::FLAT => {
                Paint::Solid(self.shown(colour.wrapping_add((light_on(polygon.light) >> 8) as u16)))
            }
            Material::GOURAUD | Material::DITHERED => {
                Paint::Gouraud(Colour(colour as u8), self.remap)
            }
            Material::TRANSPARENT => Paint::Tint(Colour(colour as u8)),
            _ => Paint::Solid(self.shown(colour)),
        };
        let mut corners = [Corner::default(); 4];
        for (corner, &point) in corners.iter_mut().zip(polygon.corners()) {
            let Pixel { x, y } = self.pixel(point);
            let light = if matches!(paint, Paint::Gouraud(..)) { light_on(point) } else { 0 };
            *corner = Corner { at: [x, y], light };
        }
        polygon::draw(frame, &corners[..polygon.corners().len()], paint);
    }

    /// `z` is that of its centre, in camera space.
    fn draw_sphere(&self, frame: &mut Frame, sphere: &Sphere, z: i32) {
        let radius = i32::from(sphere.radius);
        let radius = if self.view.is_isometric() {
            (34 * radius) >> 9
        } else {
            i32::from(View::FOCAL_LENGTH) * radius / -z
        };
        let colour = self.shown(sphere.colour);
        match (sphere.kind, self.pixel(sphere.centre)) {
            (0, centre) => disc::draw(frame, centre, radius, |span| span.fill(colour.0)),
            (_, centre) => disc::draw(frame, centre, radius, |span| paint::tint(span, colour)),
        }
    }

    /// The place of a point of a gathered part.
    fn pixel(&self, point: u16) -> Pixel {
        self.points[usize::from(point)].map_or_else(Pixel::default, |point| point.pixel)
    }

    fn shown(&self, colour: u16) -> Colour {
        Colour(self.remap[usize::from(colour as u8)])
    }
}

fn faces_away(a: Pixel, b: Pixel, c: Pixel) -> bool {
    (b.x - a.x).wrapping_mul(a.y - c.y).wrapping_sub((b.y - a.y).wrapping_mul(a.x - c.x)) < 0
}
