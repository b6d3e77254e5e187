//! What the latest tick shows, for a renderer. It is worked out on request.

use std::sync::Arc;

use lba2_formats::animation::Key;
use lba2_formats::vocabulary::ActorFlags;
use lba2_formats::{Angle, Bounds, CharacterId, Vec3};

use super::{
    Landscape, Scenery, TileProgress, drawn_decor, is_in_background, is_offered, is_on_its_shadow,
    is_sorted, outdoors, reach,
};
use crate::effects::FLOOR_PATCH;
use crate::terrain::crosses;
use crate::world::land::Land;
use crate::world::room::CELL;
use crate::world::{ActorId, Dart, Outcome, World, land, placement};
use crate::{Assets, Light, Pixel, Rounding, Subject, View, Visible, maths};
use lba2_formats::vocabulary::WorkFlags;

/// The floor that shows around an actor in a labyrinth, from the middle of the cell's bottom.
const FLOOR_BY_ACTOR: Bounds =
    Bounds { min: Vec3::new(-768, -1, -768), max: Vec3::new(768, 0, 768) };
/// A corner of a shadow is never further than this above or below its middle.
const SHADOW_TILT: i32 = 200;

/// A world as the screen shows it after a tick.
#[derive(Debug, Clone, Copy)]
pub struct Stage<'a> {
    world: &'a World,
    /// Whether the whole picture was drawn anew, or has yet to be.
    redrawn: bool,
}

/// One of the things that are put in order and drawn over the scenery.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Piece<'a> {
    /// Where it is.
    pub position: Vec3,
    /// Its box in world space, which decides what is drawn over what.
    pub bounds: Bounds,
    /// What it is.
    pub role: Role<'a>,
}

/// What a [`Piece`] is.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Role<'a> {
    /// An actor.
    Actor(Figure),
    /// The shadow of something in the air, turned by this angle.
    Shadow(Angle),
    /// An extra or a cloud of dots.
    Effect(Subject<'a>),
    /// A dart in the scenery.
    Dart(Dart),
    /// The nearby cells of a labyrinth's floor, which is otherwise unseen.
    Floor,
}

/// An actor as it is drawn.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Figure {
    /// Who it is.
    pub id: ActorId,
    /// Its flags.
    pub flags: ActorFlags,
    /// What it looks like.
    pub costume: Costume,
    /// About x, y and z.
    pub angles: [Angle; 3],
    /// The height of its shadow, if that is at its feet and so drawn with it.
    pub shadow: Option<i32>,
    /// For a door: the corners of the doorway on screen, and where the door is when shut.
    pub doorway: Option<([Pixel; 2], Vec3)>,
    /// While it sinks, the last row of the screen on which it shows.
    pub waterline: Option<i32>,
}

/// What a [`Figure`] looks like.
#[derive(Debug, Clone)]
pub enum Costume {
    /// A model, with a key for each bone after the first.
    Body(CharacterId, Vec<Key>),
    /// A sprite of either bank or, with [`ActorFlags::FILM`], a frame.
    Sprite(i16),
}

/// The palettes that can be on screen.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Tint {
    /// That of the menus.
    Plain,
    /// That of the scene.
    #[default]
    Scene,
    /// That of a flash of lightning.
    Lightning,
    /// Black all over.
    Black,
}

impl Tint {
    /// In the order in which scripts number them.
    pub(in crate::world) const ALL: [Self; 4] =
        [Self::Plain, Self::Scene, Self::Lightning, Self::Black];
}

impl World {
    /// What is on screen.
    pub fn stage(&self) -> Stage<'_> {
        Stage { world: self, redrawn: self.sight.redrawn || self.camera.redraw }
    }
}

impl<'a> Stage<'a> {
    /// The room, as the camera sees it. Outdoors it is empty.
    pub fn scenery(&self) -> Scenery {
        Scenery::of(self.world)
    }

    /// Outdoors, the island as it was when all was last drawn, and how far its tiles have got since.
    pub fn landscape(&self) -> Option<(Arc<Landscape>, TileProgress)> {
        let Land::Island(island) = &self.world.land else { return None };
        let sight = &self.world.sight;
        let drawn = sight.landscape.clone().filter(|_| !self.world.camera.redraw);
        let landscape = drawn.unwrap_or_else(|| {
            Arc::new(Landscape::of(self.world, island, outdoors::set_up(self.world)))
        });
        let progress = sight.tiles.since(landscape.step);
        Some((landscape, progress))
    }

    /// An earlier moment, if its [background](ActorFlags::BACKGROUND) actors were painted into the
    /// scenery and have not been drawn since.
    pub fn backdrop(&self) -> Option<&'a Arc<World>> {
        self.world.sight.backdrop.as_ref().filter(|_| !self.redrawn)
    }

    /// The light on bodies indoors.
    pub fn light(&self) -> Light {
        Light { alpha: self.world.settings.light_alpha, beta: self.world.settings.light_beta }
    }

    /// The camera for what moves, once an island has been drawn. After an object has been shown in
    /// a frame, it may be a unit from where the scenery's was.
    pub fn outdoor_view(&self) -> Option<View> {
        self.world.sight.outdoor_view
    }

    /// The rounding in which the light's direction was worked out, which may not be the camera's.
    pub fn light_rounding(&self) -> Rounding {
        self.world.sight.light_rounding.unwrap_or(self.world.profile.rounding)
    }

    /// The corners of the part of the screen in which the pieces show, both included.
    pub fn window(&self) -> [Pixel; 2] {
        reach::window(self.world.view(), self.world.sight.bars)
    }

    /// The height of each of the black bars that are painted last.
    pub fn bars(&self) -> i32 {
        // Shrinking bars leave their old rows black for a tick, unless all is drawn anew.
        self.world.camera.bars.max(if self.redrawn { 0 } else { self.world.sight.bars })
    }

    /// The palette that was last chosen. As in a screenshot, lightning does not flicker it.
    pub fn tint(&self) -> Tint {
        self.world.sight.tint
    }

    /// The camera for the first body alone, in the drawing that switches the engine's rounding.
    pub fn first_view(&self) -> Option<View> {
        let view = self.world.view();
        (self.world.sight.first_ever && !self.world.land.is_outdoors())
            .then(|| View::new(view.camera(), view.screen(), Rounding::Nearest))
    }

    /// Whether this is the game's demonstration, which shows a logo.
    pub fn is_demo(&self) -> bool {
        self.world.demo
    }

    /// By how many shades a shadow darkens.
    pub fn shadow_depth(&self) -> u8 {
        self.world.settings.shadows
    }

    /// The middle and the corners of the shadow of a box, which follow the floor and the actors
    /// `drawn` so far. Outdoors the middle rises onto whatever is there, up to `ceiling`.
    pub fn shadow(
        &self,
        position: Vec3,
        bounds: Bounds,
        ceiling: i32,
        heading: Angle,
        drawn: &[ActorId],
    ) -> (Vec3, [Vec3; 4]) {
        let is_drawn = |id| drawn.contains(&id) || self.is_painted(id);
        let terrain = self.world.land.terrain();
        let on_top = |point: Vec3, ceiling: i32| {
            let boxes = drawn_decor(self.world).filter(|_| terrain.is_some());
            let is_under = |it: &Bounds| {
                crosses(Bounds { min: point, max: point }, *it) && it.min.y <= ceiling
            };
            let y = boxes.filter(is_under).map(|it| it.max.y).fold(point.y, i32::max);
            self.top_of_actors(Vec3 { y, ..point }, ceiling, is_drawn)
        };
        let level = if terrain.is_some() { on_top(position, ceiling) } else { position.y };
        let (min, max) = (bounds.min - position, bounds.max - position);
        let middle = (min + max).map(|sum| sum / 2);
        let corner = |offset| {
            let [x, z] = maths::rotate(offset, heading, self.world.view().rounding());
            let above = position + Vec3::new(x, CELL.y, z);
            let floor =
                terrain.map_or_else(|| self.shadow_height(above, is_drawn), |it| it.bed(above));
            let y = on_top(Vec3 { y: floor, ..above }, level);
            Vec3 {
                y: y.clamp(level.saturating_sub(SHADOW_TILT), level.saturating_add(SHADOW_TILT)),
                ..above
            }
        };
        let offsets = [[middle.x, min.z], [min.x, middle.z], [middle.x, max.z], [max.x, middle.z]];
        (Vec3 { y: level, ..position }, offsets.map(corner))
    }

    fn shadow_height(&self, point: Vec3, is_drawn: impl Fn(ActorId) -> bool) -> i32 {
        self.top_of_actors(land::floor(self.world, point), point.y, is_drawn)
    }

    fn top_of_actors(&self, point: Vec3, ceiling: i32, is_drawn: impl Fn(ActorId) -> bool) -> i32 {
        let all = self.world.sight.first_tick || self.world.first_tick;
        placement::top_of_actors(self.world, point, ceiling, |id| all || is_drawn(id))
            .map_or(point.y, |(_, top)| top)
    }

    /// Whether an actor counts as drawn before any piece is, as part of the background.
    fn is_painted(&self, id: ActorId) -> bool {
        !self.redrawn && is_in_background(&self.world.actors[id])
    }

    /// The pieces whose boxes are on screen, in the order in which they are offered for sorting.
    pub fn pieces(&self, assets: &Assets<'_>) -> Outcome<Vec<Piece<'a>>> {
        let (world, mut pieces) = (self.world, Vec::new());
        for id in world.actors.ids().filter(|&id| is_offered(&world.actors[id], self.redrawn)) {
            self.offer_actor(&mut pieces, assets, id).map_err(|error| error.of_actor(id, None))?;
        }
        let effect = |Visible { position, bounds, subject }| Piece {
            position,
            bounds,
            role: Role::Effect(subject),
        };
        let (mut effects, mut taken) = (world.effects.visible().map(effect), 0);
        for (slot, extra) in world.effects.shadow_casters(world.now()) {
            let before = world.effects.visible_up_to(slot);
            pieces.extend(effects.by_ref().take(before - std::mem::replace(&mut taken, before)));
            let y = self.shadow_height(extra.position, |id| self.is_painted(id));
            if y != extra.position.y {
                let bounds = flattened(extra.bounds(assets)?, y, 1);
                self.offer(
                    &mut pieces,
                    Vec3 { y, ..extra.position },
                    bounds,
                    Role::Shadow(Angle(0)),
                );
            }
        }
        pieces.extend(effects.by_ref().take(world.effects.visible_up_to(usize::MAX) - taken));
        for dart @ Dart { position, .. } in world.darts() {
            self.offer(&mut pieces, position, dart.world_bounds(assets)?, Role::Dart(dart));
            if world.settings.labyrinth != 0 {
                self.offer(&mut pieces, position, FLOOR_PATCH.moved(position), Role::Floor);
            }
        }
        pieces.extend(effects);
        Ok(pieces)
    }

    /// An actor without its shadow, if it has a body or a sprite.
    pub fn figure(&self, id: ActorId, assets: &Assets<'_>) -> Outcome<Option<Figure>> {
        let (world, actor) = (self.world, self.world.actors().get(usize::from(id.0)));
        let Some((actor, entry)) = actor.and_then(|it| Some((it, it.body?))) else {
            return Ok(None);
        };
        Ok(Some(Figure {
            id,
            flags: actor.flags,
            costume: match actor.is_sprite() {
                true => Costume::Sprite(entry),
                false => Costume::Body(CharacterId(entry), actor.playback.pose(assets)?),
            },
            angles: [actor.pitch, actor.heading, actor.roll],
            shadow: None,
            doorway: reach::doorway(world, actor).map(|clip| (clip, actor.door_origin)),
            waterline: reach::waterline(world, id),
        }))
    }

    fn offer(&self, pieces: &mut Vec<Piece<'a>>, position: Vec3, bounds: Bounds, role: Role<'a>) {
        if self.world.view().sees(position, bounds) {
            pieces.push(Piece { position, bounds, role });
        }
    }

    fn offer_actor(
        &self,
        pieces: &mut Vec<Piece<'a>>,
        assets: &Assets<'_>,
        id: ActorId,
    ) -> Outcome {
        let (world, actor) = (self.world, &self.world.actors[id]);
        let (position, bounds) = (actor.position, actor.world_bounds());
        if world.settings.labyrinth != 0
            && actor.has(ActorFlags::READS_GROUND)
            && position.y > CELL.y
        {
            let middle = position.zip(CELL, |at, size| at / size * size)
                + Vec3::new(CELL.x / 2, 0, CELL.z / 2);
            self.offer(pieces, position, FLOOR_BY_ACTOR.moved(middle), Role::Floor);
        }
        let shadow = (!actor.has(ActorFlags::NO_SHADOW)).then(|| self.actors_shadow(id));
        let apart = shadow.filter(|&height| height != position.y && !is_on_its_shadow(actor));
        if is_sorted(actor, world.view())
            && let Some(figure) = self.figure(id, assets)?
        {
            let figure = Figure { shadow: shadow.filter(|_| apart.is_none()), ..figure };
            pieces.push(Piece { position, bounds, role: Role::Actor(figure) });
        }
        if let Some(y) = apart {
            let (position, bounds) = (Vec3 { y, ..position }, flattened(bounds, y, 0));
            let role = Role::Shadow(Angle::wrapping(actor.heading.steps() & !3));
            if actor.has(ActorFlags::NO_PRE_CLIP) || world.view().sees(position, bounds) {
                pieces.push(Piece { position, bounds, role });
            }
        }
        Ok(())
    }

    /// Actors later in the list still count as drawn if the drawing before this one showed them.
    fn actors_shadow(&self, id: ActorId) -> i32 {
        let (world, actor) = (self.world, &self.world.actors[id]);
        if is_on_its_shadow(actor) {
            let carrier = actor.carried_by().and_then(|by| world.actors().get(usize::from(by.0)));
            return carrier.map_or(actor.position.y, |carrier| carrier.world_bounds().max.y);
        }
        self.shadow_height(actor.position, |other| match other > id {
            true => {
                world.actors[other].is(WorkFlags::DRAWN)
                    != (world.sight.changed >> other.0 & 1 != 0)
            }
            false => self.is_painted(other),
        })
    }
}

/// A box's plan, at a height and of a thickness.
fn flattened(Bounds { min, max }: Bounds, y: i32, thickness: i32) -> Bounds {
    Bounds { min: Vec3 { y, ..min }, max: Vec3 { y: y + thickness, ..max } }
}
