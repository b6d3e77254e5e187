//! Shadows: a rounded shape inside four corners, which darkens what lies under it.

use lba2_sim::Pixel;

use crate::Frame;
use crate::raster::paint::Shading;

const BRIGHTEST: u8 = 15;
/// How many lines make up the outline.
const SIDES: usize = 16;

/// A point in 16.16 fixed point.
type Fine = [i32; 2];

/// Darkens by `depth` shades. Gives the corners of the rectangle around it, unless it is cut away.
pub(crate) fn draw(
    frame: &mut Frame,
    corners: [Pixel; 4],
    depth: u8,
    shading: &Shading<'_>,
) -> Option<[Pixel; 2]> {
    let extreme = |pick: fn(i32, i32) -> i32| {
        corners.iter().fold(corners[0], |a, b| Pixel { x: pick(a.x, b.x), y: pick(a.y, b.y) })
    };
    let (outline, remap) = (outline(corners), shading.lit(BRIGHTEST.wrapping_sub(depth)));
    frame.within([extreme(i32::min), extreme(i32::max)], |frame| {
        let clip @ [least, most] = frame.clip();
        for y in least.y..=most.y {
            let (mut ends, mut count) = ([0; 4], 0);
            let crossings = outline.windows(2).filter_map(|side| crossing(side[0], side[1], y));
            for (end, x) in ends.iter_mut().zip(crossings) {
                (*end, count) = (x, count + 1);
            }
            if count == ends.len() {
                shuffle(&mut ends);
            }
            for &[a, b] in ends[..count].as_chunks().0.iter().filter(|_| count % 2 == 0) {
                let span = frame.span(y, a.min(b), a.max(b) + 1);
                span.iter_mut().for_each(|pixel| *pixel = remap[usize::from(*pixel)]);
            }
        }
        clip
    })
}

/// A curve from the middle of each side to that of the next, as four lines each.
fn outline(corners: [Pixel; 4]) -> [Pixel; SIDES + 1] {
    let middle = |a: Fine, b: Fine| [0, 1].map(|axis| a[axis].wrapping_add(b[axis]) >> 1);
    let halves = |[from, pull, to]: [Fine; 3]| {
        let (early, late) = (middle(from, pull), middle(pull, to));
        [[from, early, middle(early, late)], [middle(early, late), late, to]]
    };
    let corner = |n: usize| [corners[n % 4].x << 16, corners[n % 4].y << 16];
    // The first point alone is rounded down.
    let [x, y] = middle(corner(0), corner(1)).map(|value| value >> 16);
    let mut points = [Pixel { x, y }; SIDES + 1];
    for (n, quarter) in points[1..].as_chunks_mut::<4>().0.iter_mut().enumerate() {
        let pull = corner(n + 1);
        let curve = [middle(corner(n), pull), pull, middle(pull, corner(n + 2))];
        for (point, &[.., [x, y]]) in
            quarter.iter_mut().zip(halves(curve).map(halves).as_flattened())
        {
            *point = Pixel { x: rounded(x), y: rounded(y) };
        }
    }
    points
}

/// Where a line crosses row `y`. It leaves out its top row, and falls a step short of its foot.
fn crossing(a: Pixel, b: Pixel, y: i32) -> Option<i32> {
    let (top, foot) = if a.y > b.y { (b, a) } else { (a, b) };
    (top.y < y && y <= foot.y).then(|| {
        let step = ((foot.x - top.x) << 16) / (foot.y - top.y + 1);
        rounded((top.x << 16).wrapping_add(step.wrapping_mul(y - top.y)))
    })
}

/// The engine's attempt to sort four crossings, which leaves the middle two the wrong way round.
fn shuffle(ends: &mut [i32; 4]) {
    for (first, second) in (0..3).flat_map(|first| (1..4).map(move |second| (first, second))) {
        if ends[second] < ends[first] {
            ends.swap(first, second);
        }
    }
}

fn rounded(value: i32) -> i32 {
    value.wrapping_add(0x7fff) >> 16
}
