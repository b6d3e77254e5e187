//! Walking to a place that is pointed at on screen.

use lba2_formats::Vec3;
use lba2_sim::nav::{Goal, Route, Spot, Standing, Target};

use super::Replay;
use crate::NoRoute;

/// Half of a cell, and a little for a slope, whose spot is only at its middle height.
const REACH: i32 = 300;

impl Replay<'_> {
    /// Keys that take the hero from the latest tick to the floor that shows at a pixel, if one does.
    pub fn walk_to(&mut self, pixel: [f64; 2]) -> Option<Result<Route, NoRoute>> {
        let target = Target::Position(self.floor_at(pixel)?);
        Some(self.play.route(Goal::new(self.world().scene(), target)))
    }

    /// Of the floors along that line of sight, one that he can reach comes first, then the highest.
    fn floor_at(&self, pixel: [f64; 2]) -> Option<Vec3> {
        let (view, map) = (self.world().view(), self.world().map(self.assets()));
        let hit = |Spot { position, standing, .. }| {
            let place = view.place_under(pixel, position.y)?;
            let miss = (place.x - position.x).abs().max((place.z - position.z).abs());
            (miss <= REACH).then_some(((standing == Standing::Reached, position.y, -miss), place))
        };
        map.spots().filter_map(hit).max_by_key(|&(rank, _)| rank).map(|(_, place)| place)
    }
}
