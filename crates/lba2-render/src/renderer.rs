//! Drawing what a simulation found on screen, from back to front.

use lba2_formats::palette::{ColourTables, Palette};
use lba2_formats::{Entries, EntryError, EntryId};
use lba2_sim::{Assets, Camera, Error, Look, Simulation, Subject, Visible};

use crate::body::Bodies;
use crate::figures::Figures;
use crate::raster::paint::{Shading, UNCHANGED};
use crate::raster::sprite::CLEAR;
use crate::{Frame, order};

/// Draws simulations in the colours of one place.
#[derive(Debug, Clone)]
pub struct Renderer {
    colours: ColourTables,
    /// The page of the bodies' textures.
    textures: Vec<u8>,
}

impl Renderer {
    /// A renderer with these colours, and no textures.
    pub fn new(mut colours: ColourTables) -> Self {
        // The engine never reads this row. Made neutral, it spares a test on every pixel.
        *colours.blend.row_mut(CLEAR) = UNCHANGED;
        Self { colours, textures: Vec::new() }
    }

    /// A renderer with a game's textures, and its colours for `camera`: those of interiors, or of the first island.
    pub fn load(entries: &dyn Entries, camera: Camera) -> Result<Self, EntryError> {
        let entry = match camera {
            Camera::Isometric { .. } => EntryId::INTERIOR_COLOURS,
            Camera::Perspective { .. } => EntryId::FIRST_ISLAND_COLOURS,
        };
        let missing = || EntryError::new(&entry, "the colour tables are missing");
        let colours = ColourTables::read(&entries.read(&entry)?.ok_or_else(missing)?);
        let colours = colours.map_err(|cause| EntryError::new(&entry, cause))?;
        let textures = entries.read(&EntryId::BODY_TEXTURES)?.unwrap_or_default().into();
        Ok(Self { textures, ..Self::new(colours) })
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
        let ColourTables { shade, normal_shade_row, blend, .. } = &self.colours;
        let shading = if view.is_isometric() {
            Shading::clear(shade)
        } else {
            Shading::foggy(shade, *normal_shade_row)
        };
        let mut figures = Figures::new(view);
        let mut bodies = Bodies::new(view, simulation.light(), shading, &self.textures);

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
                    let colour = shading.shown(shape.colour.0);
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
