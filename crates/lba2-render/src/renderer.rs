//! Drawing what a simulation found on screen, from back to front.

use lba2_formats::palette::{ColourTables, Palette};
use lba2_formats::{Colour, Entries, EntryError, EntryId};
use lba2_sim::{Assets, Camera, Error, Look, Simulation, Subject, Visible};

use crate::body::Bodies;
use crate::figures::Figures;
use crate::raster::paint::Remap;
use crate::raster::sprite::CLEAR;
use crate::{Frame, order};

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
    pub fn new(mut colours: ColourTables) -> Self {
        // The engine never reads this row. Made neutral, it spares a test on every pixel.
        *colours.blend.row_mut(CLEAR) = UNCHANGED;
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
        let mut figures = Figures::new(view);
        let mut bodies = Bodies::new(view, simulation.light(), remap);

        let mut visible = Vec::with_capacity(order::CAPACITY);
        visible.extend(simulation.visible());
        let boxes: Vec<_> = visible.iter().map(|item| item.bounds).collect();
        for index in order::back_to_front(&boxes, view.camera()) {
            let Visible { position, subject, .. } = visible[index];
            match subject {
                Subject::Cloud(cloud) => figures.dots(frame, cloud),
                Subject::Extra(
                    look @ (Look::Sprite { sprite, scale } | Look::Animation { sprite, scale, .. }),
                ) => {
                    let blend =
                        matches!(look, Look::Animation { transparent: true, .. }).then_some(blend);
                    let (picture, offset) = (assets.sprite(sprite)?, assets.sprite_box(sprite)?);
                    figures.sprite(frame, picture, offset, position, scale, blend);
                }
                Subject::Extra(Look::Shape { shape, scale, angle }) => {
                    let shape = assets.shape(shape)?;
                    let colour = Colour(remap[usize::from(shape.colour.0)]);
                    figures.shape(frame, shape, position, scale, angle, colour);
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
