//! Drawing a body against the depth buffer.

use lba2_formats::body::Body;
use lba2_sim::Pixel;

use super::{Bodies, Part};
use crate::Frame;
use crate::raster::depth::{Depths, Fog};
use crate::raster::{deep, disc, line};

impl<'a> Bodies<'a> {
    /// Draws the body that was made ready. Gives the corners of what it touched, uncut, and whether
    /// any of its polygons was on screen.
    pub(crate) fn draw_deep(
        &mut self,
        frame: &mut Frame,
        body: &'a Body,
        depths: Depths<'_>,
        fog: Fog,
    ) -> Option<([Pixel; 2], bool)> {
        let (extent, mut any) = (self.prepare(frame, body)?, false);
        // What records its depth goes from the front, unless something is to show through.
        if depths.records && body.flags & (Body::UNSORTED | Body::TRANSPARENT) == 0 {
            self.parts.reverse();
        }
        let depth = |point| {
            fog.depth(self.posed.centre().z.wrapping_add(self.point(point).rank).wrapping_neg())
        };
        for &(_, part) in &self.parts {
            match part {
                Part::Polygon(polygon) => self.paint(body, polygon, true, |corners, paint| {
                    for (corner, &point) in corners.iter_mut().zip(polygon.corners()) {
                        corner.depth = depth(point);
                    }
                    any |= deep::draw(frame, depths, corners, paint);
                }),
                Part::Line(it) => {
                    let ends = [it.from, it.to].map(|end| (self.point(end).pixel, depth(end)));
                    line::draw_deep(frame, depths, ends, self.shading.shown(it.colour as u8));
                }
                Part::Sphere(sphere) if sphere.kind == 0 => {
                    let Some((centre, radius)) = self.posed.disc(self.view, sphere) else {
                        continue;
                    };
                    let (colour, depth) =
                        (self.shading.shown(sphere.colour as u8), depth(sphere.centre));
                    disc::draw(frame, centre, radius, |span, index| {
                        depths.lay(span, index, || (depth, ()), |(), _| Some(colour.0));
                    });
                }
                Part::Sphere(sphere) => self.draw_sphere(frame, sphere),
            }
        }
        Some((extent, any))
    }
}
