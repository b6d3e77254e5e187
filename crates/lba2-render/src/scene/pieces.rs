//! Drawing the pieces of a stage in order, each followed by the scenery that hides it.

use lba2_formats::room::CELL_SIZE;
use lba2_formats::vocabulary::ActorFlags;
use lba2_formats::{Angle, Bounds, SpriteId, Vec3};
use lba2_sim::{
    ActorId, Assets, Costume, Dart, Error, Figure, Look, Piece, Pixel, Role, Stage, Subject, View,
    World,
};

use super::background::{Cover, cell_of, is_slope};
use super::setting::Setting;
use crate::area::Area;
use crate::island::Sheet;
use crate::raster::picture;
use crate::renderer::Brushes;
use crate::{Frame, Renderer, order, shadow};

/// The scale of a raw sprite at its own size.
const OWN_SIZE: i32 = -1;

/// One drawing of a world.
struct Canvas<'a, 'g> {
    view: &'a View,
    stage: Stage<'a>,
    assets: &'a Assets<'g>,
    renderer: &'a Renderer,
    brushes: Brushes<'a>,
    /// The camera for the next body, if it has one of its own.
    first_view: Option<View>,
    setting: &'a mut Setting,
    drawn: Vec<ActorId>,
    has_painted: bool,
}

/// Replaces `frame`. Tells whether any actor was painted into the setting too.
pub(super) fn draw(
    frame: &mut Frame,
    renderer: &Renderer,
    setting: &mut Setting,
    world: &World,
    assets: &Assets<'_>,
) -> Result<bool, Error> {
    let stage = world.stage();
    let view = &setting.vista().map_or(*world.view(), |it| stage.outdoor_view().unwrap_or(it.view));
    let mut brushes = renderer.brushes(view, stage.light());
    match setting.vista().map(|vista| &vista.landscape) {
        Some(landscape) => brushes.bodies.light_as(landscape.light(), landscape.view()),
        None => brushes.bodies.relight(stage.light(), stage.light_rounding()),
    }
    frame.copy(setting.frame());
    let (first_view, drawn, has_painted) = (stage.first_view(), Vec::new(), false);
    let mut canvas =
        Canvas { view, stage, assets, renderer, brushes, first_view, setting, drawn, has_painted };

    let pieces = stage.pieces(assets)?;
    let boxes: Vec<_> = pieces.iter().map(|piece| piece.bounds).collect();
    let order = order::back_to_front(&boxes, view.camera());
    let drawn = frame.within(stage.window(), |frame| {
        order.into_iter().try_for_each(|index| canvas.piece(frame, &pieces[index]))?;
        if let Some(vista) = canvas.setting.vista() {
            let shading = &canvas.brushes.bodies.shading;
            world.rain().iter().for_each(|&streak| vista.draw_rain(frame, streak, shading));
        }
        Ok(())
    });
    drawn.transpose().map(|_| canvas.has_painted)
}

impl Canvas<'_, '_> {
    fn piece(&mut self, frame: &mut Frame, piece: &Piece<'_>) -> Result<(), Error> {
        let Piece { position, bounds, .. } = *piece;
        let height = bounds.max.y - position.y;
        match piece.role {
            Role::Actor(ref figure) => self.actor(frame, figure, position, bounds),
            Role::Shadow(heading) => {
                self.take_fog(position);
                self.shadow(frame, position, bounds, bounds.max.y, heading)
            }
            Role::Floor | Role::Effect(Subject::Extra(Look::Floor)) => match self.setting {
                Setting::Room(room) => room.reveal_floor(frame, self.assets, position),
                Setting::Island(_) => Ok(()),
            },
            Role::Effect(subject) => {
                let extent = self.brushes.effect(frame, self.assets, position, subject)?;
                let (extent, cover, height) = match subject {
                    // A cloud's box has half of its height.
                    Subject::Cloud(cloud) => {
                        let y = self.off_slope(Vec3 { y: bounds.min.y, ..position }).y;
                        let extent = Some(self.brushes.figures.around_dots(cloud));
                        (extent, Cover::Walls(Vec3 { y, ..bounds.max }), 2 * height)
                    }
                    _ => (extent, Cover::Flat(self.off_slope(position), height), 0),
                };
                self.cover(frame, extent, cover, Some(Sheet::new(position, height, bounds)))
                    .map(drop)
            }
            Role::Dart(Dart { pitch, heading, .. }) => {
                let body = self.assets.body(Dart::BODY)?;
                let extent = self.brushes.bodies.draw(frame, body, position, pitch, heading);
                let nearest = Vec3 { y: self.off_slope(position).y, ..bounds.max };
                let sheet = Sheet::new(nearest, height, bounds);
                self.cover(frame, extent, Cover::Walls(nearest), Some(sheet)).map(drop)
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
        if figure.shadow.is_some() || matches!(figure.costume, Costume::Body(..)) {
            self.take_fog(position);
        }
        if let Some(y) = figure.shadow {
            self.shadow(frame, Vec3 { y, ..position }, bounds, position.y, figure.angles[1])?;
        }
        let (nearest, height) = (Vec3 { y: position.y, ..bounds.max }, bounds.max.y - position.y);
        let is_film = figure.flags.contains(ActorFlags::FILM);
        let is_sunk = figure.flags.intersects(ActorFlags::DEPTH_BUFFERED | ActorFlags::IN_WATER);
        let [least, most] = frame.clip();
        let flat = |foot| (Cover::Flat(foot, height), Some(Sheet::new(foot, 0, bounds)));
        let (extent, (cover, sheet)) = match figure.costume {
            Costume::Body(entry, ref keys) => {
                let body = self.assets.character(entry)?;
                let above_water = [least, Pixel { y: figure.waterline.unwrap_or(most.y), ..most }];
                let view = self.first_view;
                let mut first =
                    view.as_ref().map(|view| self.renderer.brushes(view, self.stage.light()));
                let extent = frame.within(above_water, |frame| {
                    if let Some(first) = &mut first {
                        first.bodies.pose(body, keys, position, figure.angles);
                        return first.bodies.draw_posed(frame, body);
                    }
                    let bodies = &mut self.brushes.bodies;
                    bodies.pose(body, keys, position, figure.angles);
                    match self.setting.vista().filter(|_| is_sunk) {
                        Some(it) => Some(bodies.draw_deep(frame, body, it.depths(), it.fog)?.0),
                        None => bodies.draw_posed(frame, body),
                    }
                });
                self.first_view = view.filter(|_| extent.flatten().is_none());
                let upright = (Cover::Walls(position), Some(Sheet::new(position, height, bounds)));
                (extent.flatten(), if is_sunk { (Cover::Cage(nearest), None) } else { upright })
            }
            Costume::Sprite(entry) => {
                let clip = figure.doorway.map_or([least, most], |(doorway, _)| doorway);
                let extent = frame
                    .within(clip, |frame| self.sprite(frame, entry, is_film, position))
                    .transpose()?;
                match figure.doorway {
                    Some((_, shut)) if is_film => (Some(clip), flat(shut)),
                    Some((_, shut)) => (extent.flatten(), flat(shut)),
                    None if is_sunk && !is_film => (extent.flatten(), (Cover::Cage(nearest), None)),
                    None => (extent.flatten(), flat(nearest)),
                }
            }
        };
        let area = self.cover(frame, extent, cover, sheet)?;
        if !area.is_empty() {
            self.drawn.push(figure.id);
            if figure.flags.contains(ActorFlags::BACKGROUND) {
                self.setting.frame().copy_part(frame, area.into());
                self.has_painted = true;
            }
        }
        Ok(())
    }

    /// Only bodies of actors and shadows do. Anything else has the fog of what came before it.
    fn take_fog(&mut self, position: Vec3) {
        if let Some(vista) = self.setting.vista() {
            self.brushes.set_fog(vista.fog_on(position));
        }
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
        Ok(self.view.locate(position).map(|Pixel { x, y }| {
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
        ceiling: i32,
        heading: Angle,
    ) -> Result<(), Error> {
        let (middle, corners) = self.stage.shadow(position, bounds, ceiling, heading, &self.drawn);
        let [Some(a), Some(b), Some(c), Some(d)] = corners.map(|it| self.view.locate(it)) else {
            return Ok(());
        };
        let (depth, shading) = (self.stage.shadow_depth(), &self.brushes.bodies.shading);
        let extent = shadow::draw(frame, [a, b, c, d], depth, shading);
        let sheet = Sheet::new(middle, ceiling - position.y, bounds);
        self.cover(frame, extent, Cover::Walls(position), Some(sheet)).map(drop)
    }

    /// Hides by `cover` indoors and by `sheet` outdoors. Gives the part of `extent` that is on screen.
    fn cover(
        &self,
        frame: &mut Frame,
        extent: Option<[Pixel; 2]>,
        cover: Cover,
        sheet: Option<Sheet>,
    ) -> Result<Area, Error> {
        let area = extent.map_or(Area::EMPTY, Area::from).within(frame.clip().into());
        match (&*self.setting, sheet) {
            (Setting::Room(room), _) => room.cover(frame, self.assets, area, cover)?,
            (Setting::Island(vista), Some(sheet)) => vista.cover(frame, area, sheet),
            (Setting::Island(_), None) => {}
        }
        Ok(area)
    }

    /// What lies in a slope's cell counts as being in the one above, so that the slope does not hide it.
    fn off_slope(&self, point: Vec3) -> Vec3 {
        let Setting::Room(room) = &*self.setting else { return point };
        let is_inside = point.to_array().iter().all(|&at| at >= 0);
        let is_on_slope = is_inside && is_slope(room.scenery.collision(cell_of(point)));
        point + Vec3::new(0, if is_on_slope { CELL_SIZE[1] } else { 0 }, 0)
    }
}
