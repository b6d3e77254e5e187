//! The black bars of cinema mode, which slide in and out.

use crate::maths::ramp;
use crate::world::Time;
use crate::world::camera::Camera;

const FULL_HEIGHT: i32 = 40;
/// The milliseconds that the whole way takes.
const FULL_DURATION: i32 = 500;

#[derive(Debug, Clone, Default)]
pub(super) struct Slide {
    /// The mode that began it.
    cinema: u8,
    from: i32,
    began: Time,
}

impl Slide {
    pub(super) fn advance(&mut self, camera: &mut Camera, now: Time, redrawn: bool) {
        if self.cinema != camera.cinema {
            *self = Self { cinema: camera.cinema, from: camera.bars, began: now };
        }
        let (to, way) = match camera.is_cinema() {
            true if redrawn => return,
            true => (FULL_HEIGHT, FULL_HEIGHT - 1 - self.from),
            false => (0, self.from),
        };
        if camera.bars != to {
            let duration = ramp(1, FULL_DURATION, FULL_HEIGHT - 1, way);
            camera.bars = ramp(self.from, to, duration, now - self.began);
        }
    }
}
