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

impl Paint<'_> {
    /// Colours a span. `shade` is the light at its start and `step` the change per pixel, in 16.16.
    #[inline]
    pub(super) fn fill(self, span: &mut [u8], shade: i32, step: i32) {
        match self {
            Self::Solid(colour) => span.fill(colour.0),
            Self::Tint(colour) => {
                span.iter_mut().for_each(|pixel| *pixel = colour.0 & 0xf0 | *pixel & 0x0f);
            }
            Self::Gouraud(colour, remap) => {
                let mut shade = shade.wrapping_add(i32::from(colour.0) << 16);
                for pixel in span {
                    *pixel = remap[usize::from((shade >> 16) as u8)];
                    shade = shade.wrapping_add(step);
                }
            }
        }
    }
}
