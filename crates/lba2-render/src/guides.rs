//! Outlines of what the game does not show: zones, points and boxes.

use lba2_formats::palette::Palette;
use lba2_formats::vocabulary::ZoneKind;
use lba2_formats::{Bounds, Colour, Vec3};
use lba2_sim::{Pixel, View, World};

use crate::Frame;

const POLE: Vec3 = Vec3::new(0, 500, 0);
/// Three bits for each of five rows, from the top.
const DIGITS: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];
const DOT: i32 = 2;

/// Which outlines to draw, each with its number.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Guides {
    /// The zones, in a colour for each kind.
    pub zones: bool,
    /// The points, as poles.
    pub points: bool,
    /// The boxes of the living actors.
    pub boxes: bool,
}

impl Guides {
    /// The ends on screen of a line in the world, as far as it is in front of the camera.
    pub fn line(view: &View, ends: [Vec3; 2]) -> Option<[Pixel; 2]> {
        let [from, to] = ends.map(|end| view.relative(end));
        Some([end(view, from, to)?, end(view, to, from)?])
    }

    /// The same for each edge of a box.
    pub fn edges(view: &View, Bounds { min, max }: Bounds) -> impl Iterator<Item = [Pixel; 2]> {
        let corner = move |bits: usize| {
            let side = |bit: usize, low, high| if bits >> bit & 1 == 0 { low } else { high };
            Vec3::new(side(0, min.x, max.x), side(1, min.y, max.y), side(2, min.z, max.z))
        };
        let pairs = (0..8).flat_map(|bits| [1, 2, 4].map(|axis| [bits, bits | axis]));
        pairs
            .filter(|[from, to]| from != to)
            .filter_map(move |ends| Self::line(view, ends.map(corner)))
    }

    /// Draws over a frame of `world`, in the nearest colours that `palette` has.
    pub fn draw(self, frame: &mut Frame, world: &World, palette: &Palette) {
        let mut pen = Pen { frame, view: world.view(), palette };
        for zone in world.zones().iter().filter(|_| self.zones) {
            pen.outline(zone.bounds(), zone.id(), zone_colour(zone.known_kind()));
        }
        for (number, &point) in (0..).zip(world.points()).filter(|_| self.points) {
            pen.outline(Bounds { min: point, max: point + POLE }, number, [255, 255, 0]);
        }
        for (number, actor) in
            (0..).zip(world.actors()).filter(|(_, actor)| self.boxes && !actor.is_dead())
        {
            pen.outline(actor.world_bounds(), number, [255; 3]);
        }
    }
}

fn zone_colour(kind: Option<ZoneKind>) -> [u8; 3] {
    match kind {
        Some(ZoneKind::Exit) => [0, 255, 0],
        Some(ZoneKind::Camera) => [160, 160, 255],
        Some(ZoneKind::Scenario) => [0, 255, 255],
        Some(ZoneKind::Damage) => [255, 0, 0],
        Some(ZoneKind::Bonus | ZoneKind::Text) => [255, 160, 0],
        _ => [255, 0, 255],
    }
}

/// The pixel of one end of a line in camera space, or of the place where it meets the near plane.
fn end(view: &View, own: Vec3, other: Vec3) -> Option<Pixel> {
    view.project(own).or_else(|| {
        view.project(other)?;
        let plane = -view.near();
        let [part, whole] = [plane, other.z].map(|z| f64::from(z) - f64::from(own.z));
        let between = |from: i32, to: i32| {
            (f64::from(from) + (f64::from(to) - f64::from(from)) * part / whole) as i32
        };
        view.project(Vec3 { z: plane, ..own.zip(other, between) })
    })
}

struct Pen<'a> {
    frame: &'a mut Frame,
    view: &'a View,
    palette: &'a Palette,
}

impl Pen<'_> {
    fn outline(&mut self, bounds: Bounds, number: i32, rgb: [u8; 3]) {
        let (colour, view) = (self.palette.nearest(rgb, Colour(0)), self.view);
        for [from, to] in Guides::edges(view, bounds) {
            self.frame.line(from, to, colour);
        }
        let top = view.locate(Vec3 { y: bounds.max.y, ..bounds.min });
        if let Some(Pixel { x, y }) = top.filter(|&top| view.screen().meets(top, top)) {
            let at = Pixel { x: x + DOT, y: y - 6 * DOT };
            Guides::number(self.frame, number.unsigned_abs(), at, colour);
        }
    }
}

impl Guides {
    /// Writes a number in small digits, from its top left corner.
    pub fn number(frame: &mut Frame, number: u32, at: Pixel, colour: Colour) {
        for (place, digit) in (0..).zip(number.to_string().bytes()) {
            let glyph = DIGITS[usize::from(digit - b'0')];
            for bit in (0..15).filter(|bit| glyph >> (14 - bit) & 1 == 1) {
                let (x, y) = (at.x + (4 * place + bit % 3) * DOT, at.y + bit / 3 * DOT);
                (y..y + DOT).for_each(|y| frame.span(y, x, x + DOT).fill(colour.0));
            }
        }
    }
}
