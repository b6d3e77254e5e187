//! Streaks of rain, against the depths of an island.

use lba2_sim::{Pixel, Streak};

use super::Vista;
use crate::Frame;
use crate::raster::line::{self, Deep};
use crate::raster::paint::Shading;

/// Rain meets the island where their depths are this close.
const MARGIN: i32 = 100;

impl Vista {
    pub(crate) fn draw_rain(&self, frame: &mut Frame, streak: Streak, shading: &Shading<'_>) {
        let colour = shading.shown(streak.colour);
        self.follow(streak, frame.clip(), |at, gap| {
            if gap >= -MARGIN {
                frame.pixels[at] = colour.0;
            }
        });
    }

    pub(crate) fn is_struck(&self, streak: Streak, window: [Pixel; 2]) -> bool {
        let mut is_struck = false;
        self.follow(streak, window, |_, gap| is_struck |= (-MARGIN..MARGIN).contains(&gap));
        is_struck
    }

    /// Calls `visit` with each pixel's place in the frame, and how far the island is behind it.
    fn follow(&self, streak: Streak, window: [Pixel; 2], mut visit: impl FnMut(usize, i32)) {
        let Streak { ends: [from, to], depths: [near, far], .. } = streak;
        let Some(Deep { ends, depths: [first, last], length }) =
            Deep::clipped([(from, near), (to, far)], window)
        else {
            return;
        };
        // An upright streak keeps its whole change of depth, however much of it is cut off.
        let change =
            if from.x == to.x { far.wrapping_sub(near) << 16 } else { last.wrapping_sub(first) };
        let step = change.checked_div(length).map_or(0, |step| step + i32::from(step < 0));
        let mut depth = if length == 0 { first >> 16 } else { (first as u32 >> 16) as i32 };
        // The engine adds the fraction twice, with a sign. It overflows, and GCC at -O2 lets the sum
        // run on in 64 bits, so there is a carry whenever that is outside 32.
        let mut sum = i64::from(first << 16) + i64::from(step << 16);
        line::walk(self.frame.screen(), ends, |at| {
            visit(at, i32::from(self.depths[at].get()) - depth);
            depth += (step >> 16) + i32::from(u32::try_from(sum).is_err());
            sum += i64::from(step << 17);
        });
    }
}
