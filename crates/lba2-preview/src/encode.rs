//! Picture files. All are indexed, so they hold the game's colours exactly.

use std::io::Write;

use lba2_formats::Millis;
use lba2_formats::palette::Palette;

use crate::Error;
use crate::picture::{Area, Picture};

/// Browsers slow down a GIF whose frames are any shorter.
const SHORTEST_GIF_FRAME: Millis<u16> = Millis(20);

/// The pictures of an animation, one for each tick.
pub(crate) struct Reel<'a> {
    pub(crate) pictures: &'a mut dyn Iterator<Item = Result<Picture, Error>>,
    pub(crate) count: usize,
    pub(crate) size: [usize; 2],
    pub(crate) tick: Millis<u16>,
    pub(crate) palette: &'a Palette,
}

/// Gives an animation's file, and the number of frames in it.
pub(crate) type Encoder = fn(Reel) -> Result<(Vec<u8>, usize), Error>;

/// A still PNG.
pub(crate) fn png(pixels: &[u8], width: usize, palette: &Palette) -> Result<Vec<u8>, Error> {
    let mut file = Vec::new();
    let mut writer = png_encoder(&mut file, width, pixels.len() / width, palette)
        .write_header()
        .map_err(Error::encoding)?;
    writer.write_image_data(pixels).map_err(Error::encoding)?;
    writer.finish().map_err(Error::encoding)?;
    Ok(file)
}

/// A looping APNG that stores only what changes.
pub(crate) fn apng(reel: Reel) -> Result<(Vec<u8>, usize), Error> {
    let Reel { pictures, count, size: [width, height], tick, palette } = reel;
    let mut file = Vec::new();
    let mut encoder = png_encoder(&mut file, width, height, palette);
    encoder.set_animated(count as u32, 0).map_err(Error::encoding)?;
    encoder.set_frame_delay(tick.0, 1000).map_err(Error::encoding)?;
    let mut writer = encoder.write_header().map_err(Error::encoding)?;
    let mut previous = None;
    for picture in pictures {
        let picture = picture?;
        let area = picture.repaint(previous.as_ref());
        place_frame(&mut writer, &area).map_err(Error::encoding)?;
        writer.write_image_data(&picture.crop(&area)).map_err(Error::encoding)?;
        previous = Some(picture);
    }
    writer.finish().map_err(Error::encoding)?;
    Ok((file, count))
}

fn place_frame(
    writer: &mut png::Writer<impl Write>,
    area: &Area,
) -> Result<(), png::EncodingError> {
    // The size and the position are each checked against the other's old value.
    writer.reset_frame_position()?;
    writer.set_frame_dimension(area.columns.len() as u32, area.rows.len() as u32)?;
    writer.set_frame_position(area.columns.start as u32, area.rows.start as u32)
}

fn png_encoder<'a>(
    file: &'a mut Vec<u8>,
    width: usize,
    height: usize,
    palette: &Palette,
) -> png::Encoder<'static, &'a mut Vec<u8>> {
    let mut encoder = png::Encoder::new(file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.to_bytes());
    // Filters predict from neighbouring values, which means nothing for indexes.
    encoder.set_filter(png::Filter::NoFilter);
    encoder
}

/// A looping GIF that stores only what changes.
pub(crate) fn gif(reel: Reel) -> Result<(Vec<u8>, usize), Error> {
    let Reel { pictures, count, size: [width, height], tick, palette } = reel;
    let mut encoder =
        gif::Encoder::new(Vec::new(), width as u16, height as u16, &palette.to_bytes())
            .map_err(Error::encoding)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(Error::encoding)?;
    let stride = usize::from(SHORTEST_GIF_FRAME.0.div_ceil(tick.0));
    // Rounding each start time, and not each delay, keeps the errors from adding up.
    let centiseconds = |index: usize| (index.min(count) * usize::from(tick.0) + 5) / 10;
    let mut previous: Option<Picture> = None;
    for (index, picture) in pictures.enumerate().step_by(stride) {
        let picture = picture?;
        let area = picture.repaint(previous.as_ref());
        let mut pixels = picture.crop(&area);
        let transparent =
            previous.and_then(|under| clear_unchanged(&mut pixels, &under.crop(&area)));
        let delay = (centiseconds(index + stride) - centiseconds(index)) as u16;
        encoder
            .write_frame(&gif::Frame {
                delay: delay.max(SHORTEST_GIF_FRAME.0 / 10),
                dispose: gif::DisposalMethod::Keep,
                transparent,
                left: area.columns.start as u16,
                top: area.rows.start as u16,
                width: area.columns.len() as u16,
                height: area.rows.len() as u16,
                buffer: pixels.into(),
                ..gif::Frame::default()
            })
            .map_err(Error::encoding)?;
        previous = Some(picture);
    }
    Ok((encoder.into_inner().map_err(Error::encoding)?, count.div_ceil(stride)))
}

/// Replaces the pixels that equal those `under` them with an index that no other has, if any.
fn clear_unchanged(pixels: &mut [u8], under: &[u8]) -> Option<u8> {
    let mut used = [false; 256];
    for &pixel in &*pixels {
        used[usize::from(pixel)] = true;
    }
    let clear = (0..=u8::MAX).find(|&index| !used[usize::from(index)])?;
    for (pixel, under) in pixels.iter_mut().zip(under) {
        if pixel == under {
            *pixel = clear;
        }
    }
    Some(clear)
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const SIZE: [usize; 2] = [20, 16];
    const PALETTE: Palette = Palette([[0; 3]; 256]);

    /// Pictures that start with every index in use, and differ by a few pixels or by none.
    fn film() -> impl Strategy<Value = Vec<Picture>> {
        let edits = prop::collection::vec((0..SIZE[0] * SIZE[1], any::<u8>()), 0..5);
        prop::collection::vec(edits, 1..8).prop_map(|frames| {
            let mut pixels: Vec<u8> = (0..=255).cycle().take(SIZE[0] * SIZE[1]).collect();
            let edited = |edits: Vec<(usize, u8)>| {
                edits.into_iter().for_each(|(at, colour)| pixels[at] = colour);
                Picture { width: SIZE[0], pixels: pixels.clone() }
            };
            frames.into_iter().map(edited).collect()
        })
    }

    fn encoded(encode: Encoder, film: &[Picture], tick: u16) -> Vec<u8> {
        let (pictures, count) = (&mut film.iter().cloned().map(Ok), film.len());
        encode(Reel { pictures, count, size: SIZE, tick: Millis(tick), palette: &PALETTE })
            .unwrap()
            .0
    }

    fn paste(screen: &mut [u8], [left, top, width]: [usize; 3], patch: &[u8], clear: Option<u8>) {
        for (at, &pixel) in patch.iter().enumerate().filter(|&(_, &pixel)| Some(pixel) != clear) {
            screen[(top + at / width) * SIZE[0] + left + at % width] = pixel;
        }
    }

    /// Each frame as a viewer shows it, and its delay.
    fn play_gif(file: &[u8]) -> Vec<(Vec<u8>, u16)> {
        let mut screen = vec![0; SIZE[0] * SIZE[1]];
        let frames = gif::Decoder::new(file).unwrap().into_iter().map(Result::unwrap);
        let show = |frame: gif::Frame| {
            let place = [frame.left, frame.top, frame.width].map(usize::from);
            paste(&mut screen, place, &frame.buffer, frame.transparent);
            (screen.clone(), frame.delay)
        };
        frames.map(show).collect()
    }

    #[test]
    fn gif_delays_add_up_at_any_tick_length() {
        for tick in [10, 16, 20, 33, 1000] {
            let stills = vec![Picture { width: SIZE[0], pixels: vec![0; 320] }; 100];
            let frames = play_gif(&encoded(gif, &stills, tick));
            assert_eq!(frames.iter().map(|(_, delay)| delay).sum::<u16>(), 10 * tick);
            assert!(frames.iter().all(|&(_, delay)| delay >= 2));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(64) })]

        #[test]
        fn a_gif_plays_back_its_pictures(film in film()) {
            let file = encoded(gif, &film, 20);
            let expected: Vec<_> = film.into_iter().map(|picture| (picture.pixels, 2)).collect();
            prop_assert_eq!(play_gif(&file), expected);
        }

        #[test]
        fn an_apng_plays_back_its_pictures(film in film()) {
            let file = encoded(apng, &film, 16);
            let mut reader = png::Decoder::new(Cursor::new(file)).read_info()?;
            let (mut screen, mut patch) = ([0; 320], [0; 320]);
            for picture in film {
                let size = reader.next_frame(&mut patch)?.buffer_size();
                let frame = reader.info().frame_control.unwrap();
                let place = [frame.x_offset, frame.y_offset, frame.width].map(|n| n as usize);
                paste(&mut screen, place, &patch[..size], None);
                prop_assert_eq!((frame.delay_num, frame.delay_den), (16, 1000));
                prop_assert_eq!(&screen[..], picture.pixels);
            }
        }
    }
}
