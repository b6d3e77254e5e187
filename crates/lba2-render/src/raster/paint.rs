use lba2_formats::Colour;

/// What each colour becomes on screen.
pub(crate) type Remap = [u8; 256];

/// How the inside of a figure is coloured.
#[derive(Clone, Copy)]
pub(crate) enum Paint<'a> {
    Solid(Colour),
    /// Moves what is behind into this colour's ramp of 16, keeping its brightness.
    Tint(Colour),
    /// This colour plus the light, which is blended between the corners.
    Gouraud(Colour, &'a Remap),
}

#[inline]
pub(crate) fn tint(span: &mut [u8], colour: Colour) {
    span.iter_mut().for_each(|pixel| *pixel = colour.0 & 0xf0 | *pixel & 0x0f);
}

/// Fills a span from the colour `start`, which changes by `step` each pixel. Both are in 16.16.
#[inline]
pub(super) fn shade(span: &mut [u8], start: i32, step: i32, remap: &Remap) {
    // With the colour in the top byte, it wraps by itself.
    let (mut shade, step) = ((start << 8) as u32, (step << 8) as u32);
    for pixel in span {
        *pixel = remap[(shade >> 24) as usize];
        shade = shade.wrapping_add(step);
    }
}
