use lba2_formats::Colour;
use lba2_sim::Pixel;

use crate::Frame;

/// A line needs a few cuts at most, unless its arithmetic wraps and keeps throwing an end off screen.
const MAX_CUTS: usize = 64;

pub(crate) fn draw(frame: &mut Frame, from: Pixel, to: Pixel, colour: Colour) {
    let Some([[x, y], [to_x, to_y]]) = clip([[from.x, from.y], [to.x, to.y]], frame.clip()) else {
        return;
    };
    let width = frame.screen().width();
    let across = ((to_x - x).abs(), (to_x - x).signum());
    let down = ((to_y - y).abs(), (to_y - y).signum() * width);
    let ((long, stride), (short, sidestep)) =
        if across.0 > down.0 { (across, down) } else { (down, across) };

    let pixels = &mut frame.pixels[..];
    let (mut at, mut error) = ((y * width + x) as usize, long / 2 - long);
    for _ in 0..long + 1 {
        pixels[at] = colour.0;
        at = at.wrapping_add_signed(stride as isize);
        error += short;
        if error >= 0 {
            error -= long;
            at = at.wrapping_add_signed(sidestep as isize);
        }
    }
}

/// Moves one end at a time onto an edge of the clip. Each move truncates, so their order shows.
#[inline]
fn clip(mut ends: [[i32; 2]; 2], [least, most]: [Pixel; 2]) -> Option<[[i32; 2]; 2]> {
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
        ends[end][1 - axis] = ends[end][1 - axis].wrapping_add(slide);
        ends[end][axis] = limit;
    }
    None
}
