//! What a drag across the picture does to a landmark.

use lba2_formats::Vec3;
use lba2_sim::View;
use serde::{Deserialize, Serialize};

use super::Landmark;

/// Half a cell across, and a whole one up.
const GRID: i32 = 256;
/// The height over which a unit's size on screen is measured.
const YARDSTICK: i32 = 1024;
const FARTHEST: f64 = 100_000.0;

/// A part of a zone that resizes it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Grip {
    /// A corner of its floor, by whether that is the high one in x and in z.
    Corner([bool; 2]),
    /// The middle of its ceiling.
    Top,
}

/// A movement of the pointer.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[non_exhaustive]
pub struct Drag {
    /// Where on screen it began.
    pub from: [f64; 2],
    /// Where it is now.
    pub to: [f64; 2],
    /// What it holds, if not the whole thing.
    pub grip: Option<Grip>,
    /// Whether it moves up and down instead of across.
    pub lifts: bool,
    /// Whether what it moves lands on the grid.
    pub snaps: bool,
}

impl Landmark {
    /// Where each grip is. Only a zone has any.
    pub fn grips(&self) -> Vec<(Grip, Vec3)> {
        let [low, high] = self.corners[..] else { return Vec::new() };
        let corner = |sides: [bool; 2]| {
            let [across, along] = sides.map(|is_high| if is_high { high } else { low });
            (Grip::Corner(sides), Vec3::new(across.x, low.y, along.z))
        };
        let corners = [[false, false], [true, false], [true, true], [false, true]].map(corner);
        let top = Vec3 { y: high.y, ..low.zip(high, i32::midpoint) };
        corners.into_iter().chain([(Grip::Top, top)]).collect()
    }

    /// It after `drag`. `shown` is where its first corner is seen: an actor may have left its start.
    pub fn dragged(&self, view: &View, shown: Vec3, drag: Drag) -> Option<Self> {
        let grip = self.grips().into_iter().find(|&(grip, _)| Some(grip) == drag.grip);
        let lifts = grip.map_or(drag.lifts, |(grip, _)| grip == Grip::Top);
        let (held, seen) = grip.map_or((*self.corners.first()?, shown), |(_, at)| (at, at));
        let mut goal = held + drag.offset(view, seen, lifts)?;
        if drag.snaps {
            let snapped = goal.map(|it| it.saturating_add(GRID / 2).div_euclid(GRID) * GRID);
            goal =
                if lifts { Vec3 { y: snapped.y, ..goal } } else { Vec3 { y: goal.y, ..snapped } };
        }
        let mut corners = self.corners.clone();
        match grip {
            None => corners.iter_mut().for_each(|corner| *corner = *corner + (goal - held)),
            Some((Grip::Top, _)) => corners[1].y = goal.y.max(corners[0].y),
            Some((Grip::Corner([x, z]), _)) => {
                corners[usize::from(x)].x = goal.x;
                corners[usize::from(z)].z = goal.z;
                corners = vec![
                    corners[0].zip(corners[1], i32::min),
                    corners[0].zip(corners[1], i32::max),
                ];
            }
        }
        Some(Self { corners, ..self.clone() })
    }
}

impl Drag {
    /// How far it takes `place`, which keeps its distance on screen from the pointer.
    fn offset(self, view: &View, place: Vec3, lifts: bool) -> Option<Vec3> {
        let pixel = |place| view.locate(place).map(|it| [f64::from(it.x), f64::from(it.y)]);
        let [across, down] = [0, 1].map(|axis| self.to[axis] - self.from[axis]);
        if lifts {
            let rise = pixel(place + Vec3::new(0, YARDSTICK, 0))?[1] - pixel(place)?[1];
            let height = down / rise * f64::from(YARDSTICK);
            return (height.abs() < FARTHEST).then(|| Vec3::new(0, height as i32, 0));
        }
        let [x, y] = pixel(place).unwrap_or(self.from);
        Some(
            view.place_under([x + across, y + down], place.y)?
                - view.place_under([x, y], place.y)?,
        )
    }
}

#[cfg(test)]
mod tests {
    use lba2_lang::scene::Placed;
    use lba2_sim::{Camera, Rounding, Screen};

    use super::*;

    #[test]
    fn a_zone_is_moved_lifted_and_resized() {
        let view = View::new(
            Camera::Isometric { target: Vec3::ZERO },
            Screen::default(),
            Rounding::Nearest,
        );
        let corners = vec![Vec3::new(10, 0, 0), Vec3::new(300, 300, 300)];
        let zone = Landmark {
            thing: Placed::Zone(0),
            name: String::new(),
            line: None,
            kind: None,
            corners,
            legs: Vec::new(),
        };
        let after = |drag| {
            let corners = zone.dragged(&view, zone.corners[0], drag).unwrap().corners;
            [0, 1].map(|at| corners[at].to_array())
        };
        let one_cell =
            Drag { from: [0.0; 2], to: [24.0, 12.0], grip: None, lifts: false, snaps: false };
        assert_eq!(after(one_cell), [[522, 0, 0], [812, 300, 300]]);
        assert_eq!(after(Drag { snaps: true, ..one_cell }), [[512, 0, 0], [802, 300, 300]]);
        let grip = Some(Grip::Corner([false, true]));
        assert_eq!(after(Drag { grip, ..one_cell }), [[300, 0, 0], [522, 300, 300]]);
        let up = Drag { to: [0.0, -15.0], lifts: true, ..one_cell };
        assert_eq!(after(up), [[10, 256, 0], [300, 556, 300]]);
        assert_eq!(after(Drag { grip: Some(Grip::Top), ..up }), [[10, 0, 0], [300, 556, 300]]);
    }
}
