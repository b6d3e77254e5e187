//! The things that are drawn over the scenery.

use lba2_formats::animation::Key;
use lba2_formats::vocabulary::ActorFlags;
use lba2_formats::{Angle, Bounds, CharacterId, Vec3};

use super::Stage;
use crate::effects::FLOOR_PATCH;
use crate::world::room::CELL;
use crate::world::sight::{is_offered, is_on_its_shadow, is_sorted, reach};
use crate::world::{Dart, Outcome};
use crate::{ActorId, Assets, Pixel, Subject, Visible};

/// The floor that shows around an actor in a labyrinth, from the middle of the cell's bottom.
const FLOOR_BY_ACTOR: Bounds =
    Bounds { min: Vec3::new(-768, -1, -768), max: Vec3::new(768, 0, 768) };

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

impl<'a> Stage<'a> {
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
}

/// A box's plan, at a height and of a thickness.
fn flattened(Bounds { min, max }: Bounds, y: i32, thickness: i32) -> Bounds {
    Bounds { min: Vec3 { y, ..min }, max: Vec3 { y: y + thickness, ..max } }
}
