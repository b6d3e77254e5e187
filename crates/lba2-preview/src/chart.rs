//! A scene's map as a picture from above, with x to the right and z downwards.

use lba2_formats::palette::Palette;
use lba2_formats::vocabulary::ZoneKind;
use lba2_formats::{Colour, Vec3};
use lba2_render::{Frame, Guides};
use lba2_sim::nav::{Map, Spot, Standing, Way};
use lba2_sim::{Pixel, Screen, World};

use crate::Error;

const CELL: i32 = 512;
const CELLS: i32 = 64;
/// The picture's longer side is about this many pixels.
const SIZE: i32 = 900;
const LARGEST_CELL: i32 = 48;
/// Room for the coordinates, on the left and at the top.
const MARGIN: Pixel = Pixel { x: 48, y: 20 };
const PIXELS_PER_LABEL: i32 = 56;

/// Each of these has a ramp of shades, for the floors from the lowest to the highest.
#[derive(Clone, Copy)]
enum Ink {
    Paper,
    Reached,
    Unreached,
    Deadly,
    Hero,
    Exit,
    Zone,
    Drop,
    Jump,
    Ladder,
}

const INKS: [[u8; 3]; 10] = [
    [20, 23, 30],
    [120, 220, 150],
    [140, 146, 160],
    [220, 80, 70],
    [255, 255, 255],
    [255, 220, 60],
    [70, 170, 255],
    [20, 60, 40],
    [255, 150, 40],
    [230, 90, 230],
];
const SHADES: u8 = 16;

impl Ink {
    fn shade(self, shade: u8) -> Colour {
        Colour(self as u8 * SHADES + shade)
    }

    fn full(self) -> Colour {
        self.shade(SHADES - 1)
    }
}

struct Chart {
    frame: Frame,
    /// The low corner of the cell at the top left.
    origin: Vec3,
    /// Pixels to a cell.
    scale: i32,
}

/// A PNG of `map`, with the hero and the zones of `world`. A cell has a band for each of its floors.
pub fn chart(world: &World, map: &Map) -> Result<Vec<u8>, Error> {
    let spots: Vec<_> = map.spots().collect();
    let places = || spots.iter().map(|spot| spot.position);
    let extreme =
        |pick: fn(i32, i32) -> i32| places().reduce(|a, b| a.zip(b, pick)).unwrap_or_default();
    let (low, high) = (extreme(i32::min), extreme(i32::max));
    let mut chart = Chart::over(low, high);
    let cell_of = |spot: &Spot| [spot.position.x / CELL, spot.position.z / CELL];
    let share = |y: i32| f64::from(y - low.y + 1) / f64::from(high.y - low.y + 1);
    for floors in spots.chunk_by(|a, b| cell_of(a) == cell_of(b)) {
        chart.cell(floors, |y| (share(y) * f64::from(SHADES - 1)) as u8);
    }
    for crossing in map.crossings() {
        let halfway = crossing.from.zip(crossing.to, i32::midpoint);
        let (end, ink) = match crossing.way {
            Way::Drop => (halfway, Ink::Drop),
            Way::Ladder => (crossing.to, Ink::Ladder),
            // Most jumps down are beside a drop to the same floor.
            _ if crossing.to.y < crossing.from.y => continue,
            _ => (crossing.to, Ink::Jump),
        };
        chart.frame.line(chart.pixel(crossing.from), chart.pixel(end), ink.full());
    }
    for zone in world.zones() {
        let ink = match zone.known_kind() {
            Some(ZoneKind::Exit) => Ink::Exit,
            Some(ZoneKind::Ladder) => Ink::Ladder,
            Some(ZoneKind::Camera | ZoneKind::Fragment | ZoneKind::Rail) => continue,
            _ => Ink::Zone,
        };
        let corners = [Vec3::new(zone.x0, 0, zone.z0), Vec3::new(zone.x1, 0, zone.z1)];
        chart.outline(corners.map(|corner| chart.pixel(corner)), ink.full());
    }
    let (Pixel { x, y }, radius) = (chart.pixel(world.actors()[0].position()), chart.scale / 4 + 1);
    chart.fill([-radius, radius].map(|by| Pixel { x: x + by, y: y + by }), Ink::Hero.full());
    chart.label_axes(high);
    crate::png(&chart.frame, &palette())
}

fn palette() -> Palette {
    Palette(std::array::from_fn(|index| {
        let (ink, shade) = (index / usize::from(SHADES), index as u32 % u32::from(SHADES));
        INKS.get(ink).unwrap_or(&[0; 3]).map(|full| (u32::from(full) * (15 + shade) / 30) as u8)
    }))
}

impl Chart {
    fn over(low: Vec3, high: Vec3) -> Self {
        let origin = low.map(|at| (at / CELL - 1).max(0) * CELL);
        let cells = (high - origin).map(|length| length / CELL + 2);
        let scale = (SIZE / cells.x.max(cells.z)).min(LARGEST_CELL);
        let (width, height) = (MARGIN.x + cells.x * scale, MARGIN.y + cells.z * scale);
        let screen =
            Screen::new(width as u16, height as u16).expect("a scene has 64 cells each way");
        Self { frame: Frame::new(screen, Ink::Paper.full()), origin, scale }
    }

    fn pixel(&self, place: Vec3) -> Pixel {
        let along = |at: i32, origin| (at.clamp(0, CELLS * CELL) - origin) * self.scale / CELL;
        let Vec3 { x, z, .. } = place.zip(self.origin, along);
        Pixel { x: MARGIN.x + x, y: MARGIN.y + z }
    }

    /// The highest floor is the top band.
    fn cell(&mut self, floors: &[Spot], shade: impl Fn(i32) -> u8) {
        let Pixel { x, y } = self.pixel(floors[0].position.map(|at| at / CELL * CELL));
        let (side, bands) = (self.scale - 1, floors.len() as i32);
        for (band, spot) in (0..).zip(floors.iter().rev()) {
            let ink = match spot.standing {
                Standing::Reached => Ink::Reached,
                Standing::Deadly => Ink::Deadly,
                _ => Ink::Unreached,
            };
            let [top, bottom] = [band, band + 1].map(|n| y + side * n / bands);
            let corners = [Pixel { x, y: top }, Pixel { x: x + side - 1, y: bottom - 1 }];
            self.fill(corners, ink.shade(shade(spot.position.y)));
        }
    }

    fn fill(&mut self, [from, to]: [Pixel; 2], colour: Colour) {
        (from.y..=to.y)
            .for_each(|y| self.frame.line(Pixel { y, ..from }, Pixel { y, ..to }, colour));
    }

    fn outline(&mut self, [from, to]: [Pixel; 2], colour: Colour) {
        for corner in [Pixel { x: to.x, ..from }, Pixel { x: from.x, ..to }] {
            [from, to].into_iter().for_each(|end| self.frame.line(corner, end, colour));
        }
    }

    fn label_axes(&mut self, high: Vec3) {
        let step = (PIXELS_PER_LABEL / self.scale + 1).cast_unsigned().next_power_of_two();
        for at in (0..CELLS).step_by(step as usize).map(|cell| cell * CELL) {
            let Pixel { x, y } = self.pixel(Vec3::new(at, 0, at));
            let across = (self.origin.x..=high.x).contains(&at).then_some(Pixel { x, y: 4 });
            let down = (self.origin.z..=high.z).contains(&at).then_some(Pixel { x: 4, y });
            for place in across.into_iter().chain(down) {
                Guides::number(&mut self.frame, at.cast_unsigned(), place, Ink::Unreached.full());
            }
        }
    }
}
