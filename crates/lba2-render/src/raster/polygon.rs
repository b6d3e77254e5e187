//! Cutting a polygon to the screen, and into triangles.

use super::paint::Paint;
use super::triangle;
use crate::Frame;

/// A polygon needs four cuts at most, unless its arithmetic wraps and throws corners off screen.
const MAX_CUTS: usize = 8;

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Corner {
    /// On screen, as `[x, y]`.
    pub(crate) at: [i32; 2],
    /// In 256ths of a shade.
    pub(crate) light: i32,
}

/// An edge of the screen.
#[derive(Clone, Copy)]
struct Limit {
    axis: usize,
    value: i32,
    /// The sign of the way out.
    outward: i32,
}

pub(crate) fn draw(frame: &mut Frame, corners: &[Corner], paint: Paint<'_>) {
    draw_within(frame, corners, paint, MAX_CUTS);
}

fn draw_within(frame: &mut Frame, corners: &[Corner], paint: Paint<'_>, cuts_left: usize) {
    // A span stops short of its right end, so that limit is one past the last column.
    let (right, bottom) = (frame.screen().width(), frame.screen().height() - 1);
    let inside =
        |&Corner { at: [x, y], .. }: &Corner| x as u32 <= right as u32 && y as u32 <= bottom as u32;
    if corners.iter().all(inside) {
        for pair in corners[1..].windows(2) {
            triangle::draw(frame, [corners[0], pair[0], pair[1]], paint);
        }
        return;
    }
    let limits = [(0, 0, -1), (0, right, 1), (1, 0, -1), (1, bottom, 1)]
        .map(|(axis, value, outward)| Limit { axis, value, outward });
    let hidden = limits.iter().any(|limit| corners.iter().all(|corner| limit.excludes(corner)));
    let crossed = limits.iter().find(|limit| corners.iter().any(|corner| limit.excludes(corner)));
    if let Some(limit) = crossed.filter(|_| !hidden && cuts_left > 0) {
        draw_within(frame, &limit.cut(corners), paint, cuts_left - 1);
    }
}

impl Limit {
    fn excludes(self, corner: &Corner) -> bool {
        (corner.at[self.axis] - self.value) * self.outward > 0
    }

    fn cut(self, corners: &[Corner]) -> Vec<Corner> {
        let mut kept = Vec::with_capacity(2 * corners.len());
        let previous = corners.last().into_iter().chain(corners);
        for (corner, previous) in corners.iter().zip(previous) {
            if self.excludes(corner) != self.excludes(previous) {
                kept.push(self.crossing(corner, previous));
            }
            if !self.excludes(corner) {
                kept.push(*corner);
            }
        }
        kept
    }

    fn crossing(self, from: &Corner, to: &Corner) -> Corner {
        let (axis, other) = (self.axis, 1 - self.axis);
        let (part, whole) = (self.value - from.at[axis], to.at[axis] - from.at[axis]);
        let share = |change: i32| (i64::from(change) * i64::from(part) / i64::from(whole)) as i32;
        let slide = share((to.at[other] - from.at[other]) << 16) >> 16;
        let mut at = [self.value; 2];
        at[other] = ((from.at[other] + slide) as i16).into();
        Corner { at, light: from.light + share(to.light - from.light) }
    }
}
