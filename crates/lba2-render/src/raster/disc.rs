use lba2_sim::Pixel;

use crate::Frame;

/// Fills a circle by the midpoint method. As in the engine, it never reaches the last column.
pub(crate) fn draw(frame: &mut Frame, centre: Pixel, radius: i32, paint: impl Fn(&mut [u8])) {
    let last_column = frame.clip()[1].x;
    let mut rows = |offset: i32, half_width: i32| {
        let (left, right) = (centre.x - half_width, (centre.x + half_width).min(last_column));
        for y in [centre.y + offset, centre.y - offset] {
            paint(frame.span(y, left, right));
        }
    };
    let (mut far, mut near, mut error) = (radius, 0, -radius);
    while near <= far {
        rows(near, far);
        error += near;
        if error >= 0 {
            rows(far, near);
            far -= 1;
            error -= far;
        }
        near += 1;
    }
}
