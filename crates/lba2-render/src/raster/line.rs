use lba2_formats::Colour;
use lba2_sim::{Pixel, Screen};

use super::depth::Depths;
use crate::Frame;

/// A line needs a few cuts at most, unless its arithmetic wraps and keeps throwing an end off screen.
const MAX_CUTS: usize = 64;

pub(crate) fn draw(frame: &mut Frame, from: Pixel, to: Pixel, colour: Colour) {
    if let Some(ends) = clip([[from.x, from.y], [to.x, to.y]], frame.clip(), |_, _, _| ()) {
        let (screen, pixels) = (frame.screen(), &mut frame.pixels[..]);
        walk(screen, ends, |at| pixels[at] = colour.0);
    }
}

/// Draws the part of a line that is not behind what `depths` holds.
pub(crate) fn draw_deep(
    frame: &mut Frame,
    depths: Depths<'_>,
    [(from, near), (to, far)]: [(Pixel, u16); 2],
    colour: Colour,
) {
    let ends = [(from, i32::from(near)), (to, i32::from(far))];
    let Some(Deep { ends, depths: [mut depth, last], length }) = Deep::clipped(ends, frame.clip())
    else {
        return;
    };
    let step = last.wrapping_sub(depth).checked_div(length).unwrap_or(0);
    walk(frame.screen(), ends, |at| {
        if length == 0 || depths.admit(at, (depth >> 16) as u16) {
            frame.pixels[at] = colour.0;
        }
        depth = depth.wrapping_add(step);
    });
}

/// The part of a line that is in a clip.
pub(crate) struct Deep {
    pub(crate) ends: [[i32; 2]; 2],
    /// In 16.16.
    pub(crate) depths: [i32; 2],
    /// Along its longer axis. The engine keeps the sign, and so runs the depth the wrong way on a
    /// line that goes left or up.
    pub(crate) length: i32,
}

impl Deep {
    pub(crate) fn clipped(ends: [(Pixel, i32); 2], to: [Pixel; 2]) -> Option<Self> {
        let mut z = ends.map(|(_, depth)| depth << 16);
        let ends = clip(ends.map(|(at, _)| [at.x, at.y]), to, |end, part, whole| {
            let change = i64::from(z[1].wrapping_sub(z[0]));
            z[end] = z[end].wrapping_add((i64::from(part) * change / i64::from(whole)) as i32);
        })?;
        let [across, down] = [0, 1].map(|axis| ends[1][axis] - ends[0][axis]);
        let length = if across.abs() >= down.abs() { across } else { down };
        Some(Self { ends, depths: z, length })
    }
}

/// Calls `visit` with the place in a frame of each pixel of a line that is on screen.
#[inline(always)]
pub(crate) fn walk(
    screen: Screen,
    [[x, y], [to_x, to_y]]: [[i32; 2]; 2],
    mut visit: impl FnMut(usize),
) {
    let width = screen.width();
    let across = ((to_x - x).abs(), (to_x - x).signum());
    let down = ((to_y - y).abs(), (to_y - y).signum() * width);
    let ((long, stride), (short, sidestep)) =
        if across.0 > down.0 { (across, down) } else { (down, across) };

    let (mut at, mut error) = ((y * width + x) as usize, long / 2 - long);
    for _ in 0..long + 1 {
        visit(at);
        at = at.wrapping_add_signed(stride as isize);
        error += short;
        if error >= 0 {
            error -= long;
            at = at.wrapping_add_signed(sidestep as isize);
        }
    }
}

/// Moves one end at a time onto an edge of the clip. Each move truncates, so their order shows.
///
/// `moved` is told which end moved, by how much, and the length of the line along that axis.
#[inline]
fn clip(
    mut ends: [[i32; 2]; 2],
    [least, most]: [Pixel; 2],
    mut moved: impl FnMut(usize, i32, i32),
) -> Option<[[i32; 2]; 2]> {
    let (first, last) = ([least.x, least.y], [most.x, most.y]);
    for _ in 0..MAX_CUTS {
        let is_outside = |&(axis, end): &(usize, usize)| {
            ends[end][axis].wrapping_sub(first[axis]) as u32 > (last[axis] - first[axis]) as u32
        };
        let Some((axis, end)) = [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().find(is_outside)
        else {
            return Some(ends);
        };
        let [own, other] = [ends[end][axis], ends[1 - end][axis]];
        if own.max(other) < first[axis] || own.min(other) > last[axis] {
            return None;
        }
        let limit = own.clamp(first[axis], last[axis]);
        let extent = |axis: usize| ends[1][axis].wrapping_sub(ends[0][axis]);
        let slide =
            limit.wrapping_sub(own).wrapping_mul(extent(1 - axis)).wrapping_div(extent(axis));
        moved(end, limit.wrapping_sub(own), extent(axis));
        ends[end][1 - axis] = ends[end][1 - axis].wrapping_add(slide);
        ends[end][axis] = limit;
    }
    None
}
