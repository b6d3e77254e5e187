//! The steps for doors and films, which any other actor passes over.

use lba2_formats::Angle;
use lba2_formats::vocabulary::{ActorFlags, WorkFlags};

use super::{Step, Then};
use crate::rate::Rate;
use crate::world::Outcome;
use crate::world::appearance::{self, Film};

const DOOR: ActorFlags = ActorFlags::SPRITE.union(ActorFlags::CLIPPED);
const DOOR_SPEED: i16 = 1000;

impl Step<'_, '_> {
    fn is_door(&mut self) -> bool {
        self.actor().flags.contains(DOOR)
    }

    pub(super) fn open(&mut self, way: Angle) -> Outcome {
        let width = self.word()?;
        if self.is_door() {
            self.actor().heading = way;
            self.slide(width, DOOR_SPEED);
        }
        Ok(())
    }

    pub(super) fn close(&mut self) {
        if self.is_door() {
            self.slide(0, -DOOR_SPEED);
        }
    }

    fn slide(&mut self, width: i16, speed: i16) {
        let (now, door) = (self.world.now(), self.actor());
        (door.door_width, door.speed, door.turn.rate) =
            (width, speed, Rate::new(speed.into(), now));
        door.work |= WorkFlags::DOOR_MOVING;
    }

    pub(super) fn wait_for_door(&mut self) -> Then {
        Then::wait_until(!self.is_door() || self.actor().speed == 0)
    }

    fn show(&mut self, sprite: i16) -> Outcome {
        appearance::set_sprite(&mut self.world.actors[self.id], self.assets, sprite)
    }

    pub(super) fn set_sprite(&mut self) -> Outcome {
        let sprite = self.word()?;
        if self.actor().is_sprite() { self.show(sprite) } else { Ok(()) }
    }

    fn is_film(&mut self) -> bool {
        self.actor().has(ActorFlags::FILM)
    }

    /// Reads a frame of the actor's clip. The engine works out its number in a byte.
    fn film_frame(&mut self) -> Outcome<Option<u8>> {
        let index = self.byte()?;
        if !self.is_film() {
            return Ok(None);
        }
        let clip = self.assets.clip(self.world.actors[self.id].film.clip)?;
        let [first, last] = [clip.first, clip.last].map(|frame| i32::from(frame.0));
        Ok(Some((first + i32::from(index)).min(last) as u8))
    }

    pub(super) fn set_film_frame(&mut self) -> Outcome {
        self.film_frame()?.map_or(Ok(()), |frame| self.show(frame.into()))
    }

    pub(super) fn limit_film(&mut self, limit: fn(&mut Film) -> &mut i32) -> Outcome {
        if let Some(frame) = self.film_frame()? {
            *limit(&mut self.actor().film) = frame.into();
        }
        Ok(())
    }

    pub(super) fn play_film(&mut self) -> Outcome {
        let rate = self.byte()?;
        if !self.is_film() {
            return Ok(());
        }
        let (now, film) = (self.world.now(), &mut self.actor().film);
        (film.rate, film.started) = (rate.into(), now);
        let first = film.first as i16;
        self.show(first)
    }

    pub(super) fn stop_film(&mut self) {
        if self.is_film() {
            self.actor().film.rate = 0;
        }
    }

    pub(super) fn wait_for_film(&mut self) -> Then {
        let (Film { last, rate, .. }, sprite) = (self.actor().film, self.actor().sprite);
        Then::wait_until(!self.is_film() || rate == 0 || i32::from(sprite) == last)
    }

    pub(super) fn wait_for_film_frame(&mut self) -> Outcome<Then> {
        let frame = self.film_frame()?;
        Ok(Then::wait_until(frame.is_none_or(|frame| self.actor().sprite == i16::from(frame))))
    }
}
