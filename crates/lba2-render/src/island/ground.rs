//! The triangles of a cube.

use lba2_formats::Vec3;
use lba2_formats::body::Texture;
use lba2_formats::island::{
    CELL_SIZE, CELLS, Cube, Fill, Half, Lattice, Page, Texturing, Triangle, VERTICES,
};
use lba2_sim::Pixel;

use super::Painter;
use super::ripples::Ripple;
use crate::raster::deep;
use crate::raster::paint::{Blend, Lighting, Paint, Shading, Surface};
use crate::raster::polygon::{self, Corner};

/// The vertices of a cell, in order around it.
const AROUND: [[usize; 2]; 4] = [[0, 0], [0, 1], [1, 1], [1, 0]];

/// A vertex before the camera.
#[derive(Clone, Copy, Default)]
struct Seen {
    at: [i16; 2],
    distance: i32,
    /// [`Self::NEAR`], nothing if it is too far, or [`Self::PLACED`] and a bit for each edge of the
    /// screen that it is beyond.
    state: u8,
}

impl Seen {
    const PLACED: u8 = 1 << 4;
    const NEAR: u8 = 1 << 5;

    fn corner(self) -> Corner {
        Corner { at: self.at.map(i32::from), ..Corner::default() }
    }
}

impl Painter<'_> {
    /// A cell is never cut at the near plane or at the end of the fog: it is whole or missing.
    pub(super) fn ground(&mut self, cube: &Cube) {
        let vertices = Lattice::<_, VERTICES>::from_fn(|x, z| {
            let height = cube.heights[[x, z]].into();
            self.see(Vec3::new(x as i32 * CELL_SIZE, height, z as i32 * CELL_SIZE))
        });
        for cell @ [x, z] in (0..CELLS).flat_map(|z| (0..CELLS).map(move |x| [x, z])) {
            let around = AROUND.map(|[dx, dz]| &vertices[[x + dx, z + dz]]);
            match around.iter().fold(u8::MAX, |shared, it| shared & it.state) {
                Seen::PLACED => self.cell(cube, &vertices, cell),
                0 if around.iter().any(|it| it.state == Seen::NEAR) => self.skirt(around),
                _ => {}
            }
        }
    }

    #[inline(always)]
    fn see(&self, point: Vec3) -> Seen {
        let (relative, [least, most]) = (self.view.relative(point), self.frame.clip());
        let distance = relative.z.wrapping_neg();
        if distance <= self.view.near() {
            return Seen { state: Seen::NEAR, ..Seen::default() };
        }
        if distance >= self.fog.far() {
            return Seen::default();
        }
        let Pixel { x, y } = self.view.project(relative).unwrap_or_default();
        let beyond = [x < least.x, x > most.x, y < least.y, y > most.y];
        let state = beyond.into_iter().fold(1, |bits, beyond| bits << 1 | u8::from(beyond));
        Seen { at: [x as i16, y as i16], distance, state }
    }

    fn cell(&mut self, cube: &Cube, vertices: &Lattice<Seen, VERTICES>, cell: [usize; 2]) {
        let fog = self.fog.level(vertices[cell].distance);
        for (half, triangle) in Half::ALL.into_iter().zip(cube.triangles[cell]) {
            if !triangle.is_drawn() {
                continue;
            }
            self.shading = Shading::in_fog(self.colours, fog);
            let corners = cube.corners(cell, half).map(|vertex| Corner {
                light: (u16::from(cube.vertices[vertex].light) << 8).saturating_sub(255),
                depth: self.fog.depth(vertices[vertex].distance),
                ..vertices[vertex].corner()
            });
            if faces_camera(&corners) {
                self.triangle(cube, triangle, corners, fog);
            }
        }
    }

    fn triangle(&mut self, cube: &Cube, triangle: Triangle, mut corners: [Corner; 3], fog: u8) {
        let (shading, colour) = (self.shading, triangle.colour());
        let total: u32 = corners.iter().map(|corner| u32::from(corner.light)).sum();
        let level = ((total * (u32::from(u16::MAX) / 3)) >> 24) as u8;
        let fill = match triangle.fill {
            Fill::None => None,
            Fill::Flat => Some(Paint::Solid(shading.shown(colour.0.wrapping_add(level)))),
            Fill::Smooth => Some(Paint::Shaded(colour, Blend::Smooth, &shading)),
            Fill::Dithered => Some(Paint::Shaded(colour, Blend::Dithered, &shading)),
        };
        let drawn = fill.is_some_and(|paint| deep::draw(self.frame, self.depths, &corners, paint));
        self.note(drawn);
        if !triangle.is_textured() {
            return;
        }
        // Dithering narrows the light in place, which is in a copy only if the triangle was cut.
        if triangle.fill == Fill::Dithered && polygon::is_inside(self.frame, &corners) {
            corners = corners.map(|corner| Corner { light: corner.dithered_light(), ..corner });
        }
        let places = cube.coordinates.get(usize::from(triangle.coordinates));
        for (corner, uv) in corners.iter_mut().zip(places.map_or([[0; 2]; 3], |it| it.0)) {
            corner.uv = uv;
        }
        let ripple = Ripple { corners, triangle, level, fog };
        let surface = surface(&ripple, self.ground, &shading);
        if deep::draw(self.frame, self.depths, &corners, Paint::Textured(&surface)) {
            self.note(true);
            if triangle.footing.code.is_animated() {
                ripple.join(&mut self.ripples);
            }
        }
    }

    /// Where the near plane takes a cell away, a black curtain hangs from each edge that is left.
    fn skirt(&mut self, around: [&Seen; 4]) {
        let bottom = self.frame.screen().height() - 1;
        for (from, to) in (0..4).map(|side| (around[side], around[(side + 1) % 4])) {
            if from.state & to.state & Seen::PLACED != 0 {
                let (from, to) = (from.corner(), to.corner());
                let under = |corner: Corner| Corner { at: [corner.at[0], bottom], ..corner };
                let black = self.shading.shown(0);
                let corners = [from, to, under(to), under(from)];
                let drawn = deep::draw(self.frame, self.depths, &corners, Paint::Solid(black));
                self.note(drawn);
            }
        }
    }
}

/// The way to lay a triangle's texture. Over a fill, texel 0 is a hole.
#[inline]
pub(super) fn surface<'a>(
    &Ripple { triangle, level, .. }: &Ripple,
    page: &'a [u8; Page::SIZE],
    shading: &'a Shading<'a>,
) -> Surface<'a> {
    Surface {
        page,
        patch: Texture { offset: 0, u_mask: u8::MAX, v_mask: u8::MAX },
        keyed: triangle.fill != Fill::None,
        perspective: false,
        lighting: match triangle.texturing {
            Texturing::None | Texturing::Unlit => Lighting::Even(shading.remap),
            Texturing::Flat => Lighting::Even(shading.lit(level)),
            Texturing::Smooth => Lighting::Corners(Blend::Smooth, shading),
        },
    }
}

fn faces_camera(corners: &[Corner; 3]) -> bool {
    let [[ax, ay], [bx, by], [cx, cy]] = corners.map(|corner| corner.at.map(i64::from));
    (bx - ax) * (ay - cy) >= (ax - cx) * (by - ay)
}
