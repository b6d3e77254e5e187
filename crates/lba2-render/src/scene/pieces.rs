//! Drawing the pieces of a stage in order, each followed by the bricks that hide it.

use lba2_formats::room::CELL_SIZE;
use lba2_formats::vocabulary::ActorFlags;
use lba2_formats::{Angle, Bounds, SpriteId, Vec3};
use lba2_sim::{
    ActorId, Assets, Costume, Dart, Error, Figure, Look, Piece, Pixel, Role, Stage, Subject, View,
    World,
};

use super::background::{Background, Cover, cell_of, is_slope};
use super::picture;
use crate::area::Area;
use crate::renderer::Brushes;
use crate::{Frame, Renderer, order, shadow};

/// The scale of a raw sprite at its own size.
const OWN_SIZE: i32 = -1;

/// One drawing of a world.
pub(super) struct Canvas<'a, 'g> {
    world: &'a World,
    stage: Stage<'a>,
    assets: &'a Assets<'g>,
    renderer: &'a Renderer,
    brushes: Brushes<'a>,
    /// The camera for the next body, if it has one of its own.
    first_view: Option<View>,
    background: &'a mut Background,
    drawn: Vec<ActorId>,
    has_painted: bool,
}

impl<'a, 'g> Canvas<'a, 'g> {
    pub(super) fn new(
        renderer: &'a Renderer,
        background: &'a mut Background,
        world: &'a World,
        assets: &'a Assets<'g>,
    ) -> Self {
        let stage = world.stage();
        let mut brushes = renderer.brushes(world.view(), stage.light());
        brushes.bodies.relight(stage.light(), stage.light_rounding());
        Self {
            world,
            stage,
            assets,
            renderer,
            brushes,
            first_view: stage.first_view(),
            background,
            drawn: Vec::new(),
            has_painted: false,
        }
    }

    /// Replaces `frame`. Tells whether any actor was painted into the background too.
    pub(super) fn draw(mut self, frame: &mut Frame) -> Result<bool, Error> {
        frame.copy(&self.background.frame);
        let pieces = self.stage.pieces(self.assets)?;
        let boxes: Vec<_> = pieces.iter().map(|piece| piece.bounds).collect();
        let order = order::back_to_front(&boxes, self.world.view().camera());
        let drawn = frame.within(self.stage.window(), |frame| {
            order.into_iter().try_for_each(|index| self.piece(frame, &pieces[index]))
        });
        drawn.transpose().map(|_| self.has_painted)
    }

    fn piece(&mut self, frame: &mut Frame, piece: &Piece<'_>) -> Result<(), Error> {
        let Piece { position, bounds, .. } = *piece;
        match piece.role {
            Role::Actor(ref figure) => self.actor(frame, figure, position, bounds),
            Role::Shadow(heading) => self.shadow(frame, position, bounds, heading),
            Role::Floor | Role::Effect(Subject::Extra(Look::Floor)) => {
                self.background.reveal_floor(frame, self.assets, position)
            }
            Role::Effect(subject) => {
                let extent = self.brushes.effect(frame, self.assets, position, subject)?;
                let (extent, cover) = match subject {
                    Subject::Cloud(cloud) => {
                        let y = self.off_slope(Vec3 { y: bounds.min.y, ..position }).y;
                        (
                            Some(self.brushes.figures.around_dots(cloud)),
                            Cover::Walls(Vec3 { y, ..bounds.max }),
                        )
                    }
                    _ => (extent, Cover::Flat(self.off_slope(position), bounds.max.y - position.y)),
                };
                self.cover(frame, extent, cover).map(drop)
            }
            Role::Dart(Dart { pitch, heading, .. }) => {
                let body = self.assets.body(Dart::BODY)?;
                let extent = self.brushes.bodies.draw(frame, body, position, pitch, heading);
                let nearest = Vec3 { y: self.off_slope(position).y, ..bounds.max };
                self.cover(frame, extent, Cover::Walls(nearest)).map(drop)
            }
            _ => Ok(()),
        }
    }

    fn actor(
        &mut self,
        frame: &mut Frame,
        figure: &Figure,
        position: Vec3,
        bounds: Bounds,
    ) -> Result<(), Error> {
        if let Some(y) = figure.shadow {
            self.shadow(frame, Vec3 { y, ..position }, bounds, figure.angles[1])?;
        }
        let (nearest, height) = (Vec3 { y: position.y, ..bounds.max }, bounds.max.y - position.y);
        let is_film = figure.flags.contains(ActorFlags::FILM);
        let is_sunk = figure.flags.intersects(ActorFlags::DEPTH_BUFFERED | ActorFlags::IN_WATER);
        let [least, most] = frame.clip();
        let (extent, cover) = match figure.costume {
            Costume::Body(entry, ref keys) => {
                let body = self.assets.character(entry)?;
                let above_water = [least, Pixel { y: figure.waterline.unwrap_or(most.y), ..most }];
                let view = self.first_view;
                let mut first =
                    view.as_ref().map(|view| self.renderer.brushes(view, self.stage.light()));
                let extent = frame.within(above_water, |frame| match &mut first {
                    Some(first) => {
                        first.bodies.draw_animated(frame, body, keys, position, figure.angles)
                    }
                    None => self.brushes.bodies.draw_animated(
                        frame,
                        body,
                        keys,
                        position,
                        figure.angles,
                    ),
                });
                self.first_view = view.filter(|_| extent.flatten().is_none());
                (
                    extent.flatten(),
                    if is_sunk { Cover::Cage(nearest) } else { Cover::Walls(position) },
                )
            }
            Costume::Sprite(entry) => {
                let clip = figure.doorway.map_or([least, most], |(doorway, _)| doorway);
                let extent = frame
                    .within(clip, |frame| self.sprite(frame, entry, is_film, position))
                    .transpose()?;
                match figure.doorway {
                    Some((_, shut)) if is_film => (Some(clip), Cover::Flat(shut, height)),
                    Some((_, shut)) => (extent.flatten(), Cover::Flat(shut, height)),
                    None if is_sunk && !is_film => (extent.flatten(), Cover::Cage(nearest)),
                    None => (extent.flatten(), Cover::Flat(nearest, height)),
                }
            }
        };
        let area = self.cover(frame, extent, cover)?;
        if !area.is_empty() {
            self.drawn.push(figure.id);
            if figure.flags.contains(ActorFlags::BACKGROUND) {
                self.background.absorb(frame, area);
                self.has_painted = true;
            }
        }
        Ok(())
    }

    fn sprite(
        &mut self,
        frame: &mut Frame,
        entry: i16,
        is_film: bool,
        position: Vec3,
    ) -> Result<Option<[Pixel; 2]>, Error> {
        let offset = self.assets.actor_box(entry, is_film)?;
        let Some(picture) = self.assets.actor_picture(entry, is_film)? else {
            let sprite = self.assets.sprite(SpriteId(entry))?;
            return Ok(self
                .brushes
                .figures
                .sprite(frame, sprite, offset, position, OWN_SIZE, None));
        };
        Ok(self.world.view().locate(position).map(|Pixel { x, y }| {
            let anchor =
                Pixel { x: x + i32::from(offset.screen_x), y: y + i32::from(offset.screen_y) };
            picture::draw(frame, picture, anchor).into()
        }))
    }

    fn shadow(
        &mut self,
        frame: &mut Frame,
        position: Vec3,
        bounds: Bounds,
        heading: Angle,
    ) -> Result<(), Error> {
        let corners = self.stage.shadow_corners(position, bounds, heading, &self.drawn);
        let extent = corners.and_then(|corners| {
            shadow::draw(frame, corners, self.stage.shadow_depth(), &self.brushes.shading)
        });
        self.cover(frame, extent, Cover::Walls(position)).map(drop)
    }

    /// Gives the part of `extent` that is on screen.
    fn cover(
        &self,
        frame: &mut Frame,
        extent: Option<[Pixel; 2]>,
        cover: Cover,
    ) -> Result<Area, Error> {
        let area = extent.map_or(Area::EMPTY, Area::from).within(frame.clip().into());
        self.background.cover(frame, self.assets, area, cover).map(|()| area)
    }

    /// What lies in a slope's cell counts as being in the one above, so that the slope does not hide it.
    fn off_slope(&self, point: Vec3) -> Vec3 {
        let is_inside = point.to_array().iter().all(|&at| at >= 0);
        let is_on_slope = is_inside && is_slope(self.background.scenery.collision(cell_of(point)));
        point + Vec3::new(0, if is_on_slope { CELL_SIZE[1] } else { 0 }, 0)
    }
}
