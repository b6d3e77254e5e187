//! From what a simulation found on screen to figures on a frame.

use lba2_formats::palette::{ColourTable, ColourTables, Palette};
use lba2_formats::shape::Shape;
use lba2_formats::{Angle, Colour, Entries, EntryError, EntryId, SpriteId, Vec3};
use lba2_sim::maths::rotate;
use lba2_sim::{Assets, Camera, Cloud, Error, Look, Pixel, Simulation, Subject, View};

use crate::body::Bodies;
use crate::raster::paint::Remap;
use crate::raster::sprite::{self, UNSCALED};
use crate::{Frame, order};

/// The scale of a sprite that asks for 0 or less.
const DEFAULT_SPRITE_SCALE: i32 = 70;

const UNCHANGED: Remap = {
    let (mut remap, mut colour) = ([0; 256], 0);
    while colour < remap.len() {
        remap[colour] = colour as u8;
        colour += 1;
    }
    remap
};

/// Draws simulations in the colours of one place.
#[derive(Debug, Clone)]
pub struct Renderer {
    colours: ColourTables,
}

impl Renderer {
    /// A renderer with these colours.
    pub fn new(colours: ColourTables) -> Self {
        Self { colours }
    }

    /// A renderer with a game's colours for `camera`: those of interiors, or of the first island.
    pub fn load(entries: &dyn Entries, camera: Camera) -> Result<Self, EntryError> {
        let entry = match camera {
            Camera::Isometric { .. } => EntryId::INTERIOR_COLOURS,
            Camera::Perspective { .. } => EntryId::FIRST_ISLAND_COLOURS,
        };
        let missing = || EntryError::new(&entry, "the colour tables are missing");
        let colours = ColourTables::read(&entries.read(&entry)?.ok_or_else(missing)?);
        colours.map(Self::new).map_err(|cause| EntryError::new(&entry, cause))
    }

    /// The colours that a frame's pixels stand for.
    pub fn palette(&self) -> &Palette {
        &self.colours.palette
    }

    /// Draws the latest tick over what `frame` holds.
    ///
    /// A tick loads all that it finds on screen, so this fails only with other `assets` than it had.
    pub fn draw(
        &self,
        frame: &mut Frame,
        simulation: &Simulation,
        assets: &Assets<'_>,
    ) -> Result<(), Error> {
        let view = simulation.view();
        // Outdoors, lines and polygons pass through the fog table even where there is no fog.
        let ColourTables { shade, normal_shade_row, blend, .. } = &self.colours;
        let remap = if view.is_isometric() { &UNCHANGED } else { shade.row(*normal_shade_row) };
        let mut bodies = Bodies::new(view, simulation.light(), remap);

        let visible: Vec<_> = simulation.visible().collect();
        let boxes: Vec<_> = visible.iter().map(|item| item.bounds).collect();
        for index in order::back_to_front(&boxes, view.camera()) {
            let position = visible[index].position;
            match visible[index].subject {
                Subject::Cloud(cloud) => draw_dots(frame, view, cloud),
                Subject::Extra(Look::Sprite { sprite, scale }) => {
                    draw_sprite(frame, view, assets, sprite, position, scale, None)?;
                }
                Subject::Extra(Look::Animation { sprite, scale, transparent }) => {
                    let blend = transparent.then_some(blend);
                    draw_sprite(frame, view, assets, sprite, position, scale, blend)?;
                }
                Subject::Extra(Look::Shape { shape, scale, angle }) => {
                    let shape = assets.shape(shape)?;
                    let colour = Colour(remap[usize::from(shape.colour.0)]);
                    draw_shape(frame, view, shape, position, scale, angle, colour);
                }
                Subject::Extra(Look::Body { body, pitch, yaw }) => {
                    bodies.draw(frame, assets.body(body)?, position, pitch, yaw);
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// Each dot is a block of 2 × 2, drawn whole or not at all.
fn draw_dots(frame: &mut Frame, view: &View, cloud: &Cloud) {
    let (width, height) = (frame.screen().width() as usize, frame.screen().height() as usize);
    let (pixels, view) = (&mut frame.pixels[..], *view);
    for dot in cloud.dots() {
        let Some(Pixel { x, y }) = view.locate(dot.position) else { continue };
        let (x, y) = (x as usize, y as usize);
        if x < width - 1 && y < height - 1 {
            let block = &mut pixels[y * width + x..][..width + 2];
            block[..2].fill(dot.colour.0);
            block[width..].fill(dot.colour.0);
        }
    }
}

/// The pixel of `position`, and the height on screen of 1000 units there, in 16.16.
fn place(view: &View, position: Vec3) -> Option<(Pixel, i32)> {
    let foot = view.relative(position);
    let (pixel, head) = (view.project(foot)?, view.project(foot + Vec3::new(0, 1000, 0))?);
    Some((pixel, (pixel.y - head.y) << 16))
}

fn draw_sprite(
    frame: &mut Frame,
    view: &View,
    assets: &Assets<'_>,
    id: SpriteId,
    position: Vec3,
    scale: i32,
    blend: Option<&ColourTable>,
) -> Result<(), Error> {
    let Some((Pixel { x, y }, height)) = place(view, position) else { return Ok(()) };
    let zoom = match scale {
        -1 if view.is_isometric() => UNSCALED,
        ..=0 => height / DEFAULT_SPRITE_SCALE,
        _ => height / scale,
    };
    let offset = assets.sprite_box(id)?;
    let anchor = Pixel { x: x + i32::from(offset.screen_x), y: y + i32::from(offset.screen_y) };
    sprite::draw(frame, assets.sprite(id)?, anchor, zoom, blend);
    Ok(())
}

fn draw_shape(
    frame: &mut Frame,
    view: &View,
    shape: &Shape,
    position: Vec3,
    scale: i32,
    angle: Angle,
    colour: Colour,
) {
    let Some((centre, height)) = place(view, position) else { return };
    let Some(zoom) = height.wrapping_add(scale / 2).checked_div(scale) else { return };
    let along = |centre: i32, offset: i32| {
        let fixed = (centre << 16 | 1 << 15).wrapping_add(offset.wrapping_mul(zoom));
        fixed / UNSCALED
    };
    let project = |point: &[i16; 2]| {
        let [x, y] = rotate(point.map(i32::from), angle, view.rounding());
        Pixel { x: along(centre.x, x), y: along(centre.y, y) }
    };
    let points: Vec<_> = shape.points.iter().map(project).collect();
    for &[from, to] in &shape.lines {
        frame.line(points[usize::from(from)], points[usize::from(to)], colour);
    }
}
