use lba2_sim::Pixel;

use crate::Frame;

/// Fills a circle by the midpoint method. As in the engine, it never reaches the last column.
///
/// `paint` is given each span, and where that starts in the frame.
pub(crate) fn draw(
    frame: &mut Frame,
    centre: Pixel,
    radius: i32,
    paint: impl Fn(&mut [u8], usize),
) {
    let ([least, most], width) = (frame.clip(), frame.screen().width() as usize);
    let rows = &mut frame.pixels[least.y as usize * width..(most.y as usize + 1) * width];
    let middle = i64::from(centre.y - least.y);
    let mut pair = |offset: i32, half_width: i32| {
        let (left, right) =
            ((centre.x - half_width).max(least.x), (centre.x + half_width).min(most.x));
        if left >= right {
            return;
        }
        for y in [middle + i64::from(offset), middle - i64::from(offset)] {
            let Ok(at) = usize::try_from(y * width as i64 + i64::from(left)) else { continue };
            if let Some(span) = rows.get_mut(at..at + (right - left) as usize) {
                paint(span, least.y as usize * width + at);
            }
        }
    };
    let (mut far, mut near, mut error) = (radius, 0, -radius);
    while near <= far {
        pair(near, far);
        error += near;
        if error >= 0 {
            pair(far, near);
            far -= 1;
            error -= far;
        }
        near += 1;
    }
}
