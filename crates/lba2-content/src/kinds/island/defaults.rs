//! What a cube gets, from its heights alone, for the layers that its sources leave out.

use glam::DVec3;
use lba2_formats::Angle;
use lba2_formats::island::{
    CELL_SIZE, CELLS, Cube, Fill, Footing, Lattice, Texturing, Triangle, Vertex,
};
use lba2_formats::palette::Palette;
use lba2_formats::room::Ground;

use super::decor::radians;

const SAND: [u8; 3] = [210, 180, 120];
const GRASS: [u8; 3] = [80, 150, 60];
const ROCK: [u8; 3] = [130, 120, 110];
/// The highest that sand reaches.
const SHORE: i32 = 300;
const SEA_DEPTH: u8 = 6;
/// The light on ground that faces away from the sun, and on ground that faces it.
const SHADOW: f64 = 4.0;
const SUNLIT: f64 = 15.0;

/// Sea at height 0 and below, then sand, then grass, with rock too steep to climb.
pub(super) fn clothe(cube: &mut Cube, palette: &Palette, textured: bool) {
    let land = |colour: [u8; 3]| {
        let texturing = if textured { Texturing::Smooth } else { Texturing::None };
        let plain =
            |ramp| Triangle { ramp, fill: Fill::Dithered, texturing, ..Triangle::default() };
        let distance = |triangle: &Triangle| {
            let own = palette.0[usize::from(triangle.colour().0)].into_iter();
            own.zip(colour).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>()
        };
        (0..16).map(plain).min_by_key(distance).unwrap_or_default()
    };
    let [sand, grass, rock] = [SAND, GRASS, ROCK].map(land);
    let footing = Footing { code: Ground::WATER, footstep: 0 };
    let ground = |(_, corners): (_, [[usize; 2]; 3])| {
        let mut heights = corners.map(|corner| i32::from(cube.heights[corner]));
        heights.sort_unstable();
        match heights {
            [.., ..=0] => Triangle { footing, ..Triangle::default() },
            [low, _, high] if high - low > CELL_SIZE => Triangle { blocked: true, ..rock },
            [.., ..=SHORE] => sand,
            _ => grass,
        }
    };
    let triangles = Vec::from_iter(cube.faces().map(ground));
    cube.triangles.values_mut().as_flattened_mut().copy_from_slice(&triangles);
    let depth = |x, z| if cube.heights[[x, z]] > 0 { 0 } else { SEA_DEPTH };
    cube.vertices = Lattice::from_fn(|x, z| Vertex { light: 0, depth: depth(x, z) });
}

/// Lights each vertex by how squarely the ground there faces the sun.
pub(super) fn light(cube: &mut Cube) {
    let (up, level) = radians(cube.settings.light_pitch).sin_cos();
    let (east, south) = radians(Angle::wrapping(cube.settings.light_heading)).sin_cos();
    let sun = DVec3::new(level * east, up, level * south);
    let point = |x: usize, z: usize| {
        let height = f64::from(cube.heights[[x, z]]) / f64::from(CELL_SIZE);
        DVec3::new(x as f64, height, z as f64)
    };
    let (before, after) = (|at: usize| at.saturating_sub(1), |at: usize| CELLS.min(at + 1));
    cube.vertices = Lattice::from_fn(|x, z| {
        let along_x = point(after(x), z) - point(before(x), z);
        let along_z = point(x, after(z)) - point(x, before(z));
        let facing = along_z.cross(along_x).normalize().dot(sun).max(0.0);
        let light = (SHADOW + facing * (SUNLIT - SHADOW)).round() as u8;
        Vertex { light, ..cube.vertices[[x, z]] }
    });
}
