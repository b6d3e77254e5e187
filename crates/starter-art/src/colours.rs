//! The palette: 16 ramps of 16 shades, each from dark to bright, as the engine's lighting expects.

use glam::Vec3;
use lba2_formats::Colour;
use lba2_formats::palette::{ColourTable, ColourTables, Palette};

use crate::maths::mix;

/// A run of 16 colours.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Ramp(u8);

impl Ramp {
    pub(crate) const SMOKE: Self = Self(2);
    pub(crate) const WOOD: Self = Self(3);
    pub(crate) const FIRE: Self = Self(4);
    pub(crate) const GOLD: Self = Self(6);
    pub(crate) const SAND: Self = Self(7);
    pub(crate) const VENOM: Self = Self(9);
    pub(crate) const WATER: Self = Self(11);
    pub(crate) const ICE: Self = Self(12);
    pub(crate) const VIOLET: Self = Self(13);
    pub(crate) const PINK: Self = Self(14);

    /// The colour at `brightness`, from 0 to 1.
    pub(crate) fn shade(self, brightness: f32) -> Colour {
        Colour(16 * self.0 + (16.0 * brightness).clamp(0.0, 15.0) as u8)
    }
}

/// Shades 0, 5, 10 and 15 of each ramp. Shadows lean to blue and highlights to yellow.
const KEYS: [[u32; 4]; 16] = [
    [0x000000, 0x555555, 0xaaaaaa, 0xffffff], // grey
    [0x0e111c, 0x2c354d, 0x66759a, 0xd0dcf0], // slate
    [0x1b1820, 0x4a434c, 0x8f878a, 0xe6e0da], // smoke
    [0x24130f, 0x663a1e, 0xb0763a, 0xf0cf94], // wood
    [0x4a0d14, 0xd63a12, 0xffa826, 0xfffce0], // fire
    [0x260a18, 0x80142c, 0xe03a3e, 0xffc4b0], // red
    [0x33230e, 0x94661a, 0xf0c030, 0xfffbd6], // gold
    [0x2a2020, 0x70584a, 0xbfa07c, 0xfcecd0], // sand
    [0x0a1c18, 0x1c5a30, 0x4ea844, 0xd4f4a8], // leaf
    [0x16241a, 0x46781e, 0x98dc2c, 0xf6ffc0], // venom
    [0x0c1e26, 0x1a5a60, 0x38b0a0, 0xccfcec], // teal
    [0x0c1840, 0x1850b0, 0x48a8f0, 0xeafaff], // water
    [0x14243c, 0x2c7098, 0x74dcf4, 0xffffff], // ice
    [0x1a1238, 0x50289c, 0xa468f4, 0xf6e8ff], // violet
    [0x2c1230, 0x8c2478, 0xf45cb4, 0xfff0f6], // pink
    [0x221620, 0x60302c, 0xb4623c, 0xffc890], // rust, where fire blends into the dark
];

const SHADE_PERCENT: [i32; 2] = [0, 125];
/// The light level at which [`SHADE_PERCENT`] passes 100.
const NORMAL_SHADE_ROW: u8 = 12;
const FOG: Colour = Colour(16 + 13);
/// The opacity of a ramp's first and last shade. Glows so fade out towards their dark edges.
const BLEND_PERCENT: [i32; 2] = [15, 100];

pub(crate) fn tables() -> ColourTables {
    let colours: [Vec3; 256] = std::array::from_fn(|colour| {
        let key = |index: usize| {
            let [_, red, green, blue] = KEYS[colour / 16][index].to_be_bytes().map(f32::from);
            Vec3::new(red, green, blue)
        };
        let shade = colour % 16;
        let below = (shade / 5).min(2);
        key(below).lerp(key(below + 1), (shade - 5 * below) as f32 / 5.0).round()
    });
    let rgb = |colour: Colour| colours[usize::from(colour.0)];
    let level = |[first, last]: [i32; 2], level: u8| {
        mix(first as f32, last as f32, f32::from(level) / 15.0) / 100.0
    };
    let whole = colours.map(|colour| colour.to_array().map(|channel| channel as u8));

    let shade = ColourTable::from_fn(|row, colour| match row {
        NORMAL_SHADE_ROW => colour,
        _ => {
            let lit = rgb(colour) * level(SHADE_PERCENT, row % 16);
            nearest(&whole, lit.lerp(rgb(FOG), f32::from(row / 16) / 15.0))
        }
    });
    let blend = ColourTable::from_fn(|top, under| {
        nearest(&whole, rgb(under).lerp(rgb(Colour(top)), level(BLEND_PERCENT, top % 16)))
    });
    ColourTables {
        version: 0,
        palette: Palette(whole),
        shade,
        blend,
        shade_percent: SHADE_PERCENT,
        normal_shade_row: NORMAL_SHADE_ROW,
        fog_colour: FOG.0.into(),
        blend_percent: BLEND_PERCENT,
    }
}

fn nearest(palette: &[[u8; 3]; 256], wanted: Vec3) -> Colour {
    let [r, g, b] = wanted.to_array().map(|channel| channel.min(255.0) as i32);
    let error = |&colour: &u8| {
        let [red, green, blue] = palette[usize::from(colour)];
        let (red, green, blue) = (red as i32 - r, green as i32 - g, blue as i32 - b);
        3 * red * red + 4 * green * green + 2 * blue * blue
    };
    Colour((0..=255).min_by_key(error).unwrap_or(0))
}
