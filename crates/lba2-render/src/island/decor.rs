//! The models that stand in a cube.

use std::cmp::Reverse;

use lba2_formats::island::{Decor, Page};
use lba2_formats::{Angle, Bounds, Vec3};
use lba2_sim::{Assets, Error, Terrain};

use super::{Painter, distance};
use crate::body::Bodies;
use crate::raster::paint::Shading;

impl Painter<'_> {
    /// Draws from back to front, each model in the fog of its own position.
    pub(super) fn decor(&mut self, terrain: &Terrain, assets: &Assets<'_>) -> Result<(), Error> {
        let island = self.landscape.island();
        let all = terrain.decor().map(|(_, decor)| (distance(&self.view, decor.position), decor));
        let mut shown: Vec<_> = all
            .filter(|&(distance, decor)| distance >= self.view.near() && self.is_in_range(decor))
            .collect();
        shown.sort_by_key(|&(distance, _)| Reverse(distance));
        for (distance, decor) in shown {
            self.shading = Shading::in_fog(self.colours, self.fog.level(distance));
            let (body, view) = (assets.decor_model(island, decor.model)?, self.view);
            let (light, page) = (self.landscape.light(), assets.island_page(island, Page::Decor)?);
            let mut bodies = Bodies::new(&view, light, self.shading, page);
            bodies.light_as(light, self.landscape.view());
            bodies.place(body, decor.position, Angle(0), decor.heading);
            let drawn = bodies.draw_deep(self.frame, body, self.depths, self.fog);
            self.note(drawn.is_some_and(|(_, any)| any));
        }
        Ok(())
    }

    /// Whether the whole bottom of its box is before the end of the fog.
    fn is_in_range(&self, decor: &Decor) -> bool {
        let Bounds { min, max } = decor.bounds;
        let corners = [(min.x, min.z), (min.x, max.z), (max.x, min.z), (max.x, max.z)];
        corners.iter().all(|&(x, z)| distance(&self.view, Vec3::new(x, min.y, z)) <= self.fog.far())
    }
}
