//! Drawing what a simulation found on screen, from back to front.

use lba2_formats::palette::{ColourTables, Palette};
use lba2_formats::{Entries, EntryError, EntryId, Vec3};
use lba2_sim::{Assets, Camera, Error, Light, Look, Pixel, Simulation, Subject, View, Visible};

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

    /// A renderer with a game's textures, and the colours of interiors or of the first island.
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

    /// The same textures in other colours.
    pub(crate) fn recoloured(&self, colours: &ColourTables) -> Self {
        Self { textures: self.textures.clone(), ..Self::new(colours.clone()) }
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
        let mut brushes = self.brushes(view, simulation.light());
        let visible: Vec<_> = simulation.visible().collect();
        let boxes: Vec<_> = visible.iter().map(|item| item.bounds).collect();
        for index in order::back_to_front(&boxes, view.camera()) {
            let Visible { position, subject, .. } = visible[index];
            brushes.effect(frame, assets, position, subject)?;
        }
        Ok(())
    }

    /// What draws bodies with no fog, under any camera.
    pub(crate) fn clear_bodies<'a>(&'a self, view: &'a View, light: Light) -> Bodies<'a> {
        Bodies::new(view, light, Shading::clear(&self.colours.shade), &self.textures)
    }

    pub(crate) fn brushes<'a>(&'a self, view: &'a View, light: Light) -> Brushes<'a> {
        let shading = if view.is_isometric() {
            Shading::clear(&self.colours.shade)
        } else {
            Shading::in_fog(&self.colours, 0)
        };
        let bodies = Bodies::new(view, light, shading, &self.textures);
        Brushes { figures: Figures::new(view), bodies, colours: &self.colours }
    }
}

/// What draws the things of one frame.
pub(crate) struct Brushes<'a> {
    pub(crate) figures: Figures<'a>,
    pub(crate) bodies: Bodies<'a>,
    colours: &'a ColourTables,
}

impl<'a> Brushes<'a> {
    /// From now on, draws through fog of a level from 0 to 15.
    pub(crate) fn set_fog(&mut self, level: u8) {
        self.bodies.shading = Shading::in_fog(self.colours, level);
    }

    /// Draws a cloud or an extra. For an extra, gives the corners of the rectangle around it.
    pub(crate) fn effect(
        &mut self,
        frame: &mut Frame,
        assets: &'a Assets<'_>,
        position: Vec3,
        subject: Subject<'_>,
    ) -> Result<Option<[Pixel; 2]>, Error> {
        Ok(match subject {
            Subject::Cloud(cloud) => {
                self.figures.dots(frame, cloud);
                None
            }
            Subject::Extra(
                look @ (Look::Sprite { sprite, scale } | Look::Animation { sprite, scale, .. }),
            ) => {
                let blend = matches!(look, Look::Animation { transparent: true, .. })
                    .then_some(&self.colours.blend);
                let (picture, offset) = (assets.sprite(sprite)?, assets.sprite_box(sprite)?);
                self.figures.sprite(frame, picture, offset, position, scale, blend)
            }
            Subject::Extra(Look::Shape { shape, scale, angle }) => {
                let shape = assets.shape(shape)?;
                let colour = self.bodies.shading.shown(shape.colour.0);
                self.figures.shape(frame, shape, position, scale, angle, colour)
            }
            Subject::Extra(Look::Body { body, pitch, yaw }) => {
                self.bodies.draw(frame, assets.body(body)?, position, pitch, yaw)
            }
            _ => None,
        })
    }
}
