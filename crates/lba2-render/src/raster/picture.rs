//! Run-length pictures: bricks, and the sprites of actors.

use lba2_formats::sprite::RunLengthSprite;
use lba2_sim::Pixel;

use crate::Frame;
use crate::area::Area;

/// Draws the part of a picture that is inside the clip, and gives the whole of its rectangle.
pub(crate) fn draw(frame: &mut Frame, picture: &RunLengthSprite, anchor: Pixel) -> Area {
    let clip = frame.clip().into();
    let area = area_of(picture, anchor, picture.hot.map(i32::from));
    // Colour 0 is a hole, but only in a picture that is cut.
    let is_whole = area.within(clip) == area;
    for (at, row) in rows(picture, area, clip) {
        for (pixel, colour) in frame.span(at.y, at.x, at.x + row.len() as i32).iter_mut().zip(row) {
            *pixel = colour.filter(|&colour| is_whole || colour != 0).unwrap_or(*pixel);
        }
    }
    area
}

/// Copies from `source` what is both inside `clip` and under the picture.
pub(crate) fn stencil(
    frame: &mut Frame,
    source: &Frame,
    picture: &RunLengthSprite,
    anchor: Pixel,
    clip: Area,
) {
    // The engine moves a stencil down to the top of the screen, and reads its offset as unsigned.
    let anchor = Pixel { y: anchor.y.max(0), ..anchor };
    let area = area_of(picture, anchor, picture.hot.map(|offset| (offset as u8).into()));
    for (at, row) in rows(picture, area, clip) {
        let start = (at.y * frame.screen().width() + at.x) as usize;
        let pixels = frame.pixels[start..].iter_mut().zip(&source.pixels[start..]);
        for ((pixel, &behind), colour) in pixels.zip(row) {
            *pixel = if colour.is_some() { behind } else { *pixel };
        }
    }
}

fn area_of(picture: &RunLengthSprite, Pixel { x, y }: Pixel, [right, down]: [i32; 2]) -> Area {
    Area::sized(Pixel { x: x + right, y: y + down }, picture.width.into(), picture.height.into())
}

/// What `clip` leaves of each row of a picture that covers `area`, and where that starts.
fn rows(
    picture: &RunLengthSprite,
    area: Area,
    clip: Area,
) -> impl Iterator<Item = (Pixel, &[Option<u8>])> {
    let shown @ Area { least, most } = area.within(clip);
    (least.y..=most.y).take_while(move |_| !shown.is_empty()).map(move |y| {
        let start = (y - area.least.y) * i32::from(picture.width) + least.x - area.least.x;
        (Pixel { x: least.x, y }, &picture.pixels[start as usize..][..=(most.x - least.x) as usize])
    })
}
