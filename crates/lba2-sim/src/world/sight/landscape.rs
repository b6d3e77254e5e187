//! An island as one drawing sees it, for a renderer.

use lba2_formats::island::{CUBE_SIZE, IslandFiles, Map};
use lba2_formats::{Angle, Vec3};

use super::tiles::{self, TileFrame};
use super::{overview, reach};
use crate::world::World;
use crate::world::island::{Island, OPEN_SEA, horizon};
use crate::{Assets, Camera, Error, Light, Pixel, Profile, Rounding, Terrain, View};

/// A cube and those around it, or a whole island. Two that are equal give the same picture.
#[derive(Debug, Clone, PartialEq)]
pub struct Landscape {
    island: IslandFiles,
    /// The column and the row of the map from which positions are measured.
    place: [i32; 2],
    /// The cube in the middle, unless this is a whole island.
    own: Option<Terrain>,
    is_open_sea: bool,
    /// Set up in the rounding mode in which the drawing starts.
    view: View,
    rounding: Rounding,
    bars: i32,
    light: Light,
    /// Which game variables are not 0.
    variables: Vec<bool>,
    /// How often the tiles had moved on, and the frames that the ground page held by then.
    pub(super) step: u32,
    frames: Vec<TileFrame>,
}

/// One place of the map in a [`Landscape`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Square {
    /// How many columns and rows it is from the middle one.
    pub offset: [i32; 2],
    /// Its cube, unless it is all sea.
    pub terrain: Option<Terrain>,
}

impl Landscape {
    pub(super) fn of(world: &World, island: &Island, view: View) -> Self {
        let Island { files, place, ref terrain, .. } = *island;
        let (is_open_sea, scene) = (world.scene == OPEN_SEA, &world.settings);
        Self {
            island: files,
            place,
            own: Some(terrain.clone()),
            is_open_sea,
            view,
            rounding: world.profile.rounding,
            bars: if world.camera.is_cinema() { world.camera.bars } else { 0 },
            light: match is_open_sea {
                true => Light { alpha: scene.light_alpha, beta: scene.light_beta },
                false => light_of(terrain),
            },
            variables: world.progress.game_vars.iter().map(|&value| value != 0).collect(),
            step: world.sight.tiles.step,
            frames: world.sight.tiles.frames(files).to_vec(),
        }
    }

    /// A whole island from above, with north at the top, before any game variable is set.
    pub fn whole_island(island: IslandFiles, assets: &Assets<'_>) -> Result<Self, Error> {
        let (map, rounding) = (assets.island_map(island)?, Profile::default().rounding);
        let (_, first) = map.cubes().next().ok_or_else(|| {
            Error::new(format_args!("the map of {} has no cube", island.terrain()))
        })?;
        Ok(Self {
            island,
            place: [0; 2],
            own: None,
            is_open_sea: false,
            view: overview::from_above(map, rounding),
            rounding,
            bars: 0,
            light: light_of(&Terrain::new(assets.cube(island, first)?.clone(), |_| false)),
            variables: Vec::new(),
            step: 0,
            frames: Vec::new(),
        })
    }

    /// The island's archives.
    pub fn island(&self) -> IslandFiles {
        self.island
    }

    /// For a whole island, which has neither sky nor fog: a distance that all of it is within.
    pub fn clear_distance(&self) -> Option<i32> {
        self.own.is_none().then_some(overview::ALTITUDE + CUBE_SIZE + 1)
    }

    /// The light on decor and on bodies.
    pub fn light(&self) -> Light {
        self.light
    }

    /// The camera's projection, in the rounding mode in which the drawing starts.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// The rounding mode once any triangle has been drawn.
    pub fn rounding(&self) -> Rounding {
        self.rounding
    }

    /// The projection for positions in a square. Neighbours are drawn a unit closer together.
    pub fn view_of(&self, square: &Square, rounding: Rounding) -> View {
        let [x, z] = square.offset.map(|offset| offset * (CUBE_SIZE - 1));
        self.view.used_in(rounding).seen_from(self.view.eye() - Vec3::new(x, 0, z))
    }

    /// The corners of the part of the screen in which it shows, both included.
    pub fn window(&self) -> [Pixel; 2] {
        reach::window(&self.view, self.bars)
    }

    /// Its squares in the order of drawing, with the middle one last.
    pub fn squares(&self, assets: &Assets<'_>) -> Result<Vec<Square>, Error> {
        let (map, mut squares) = (assets.island_map(self.island)?, Vec::new());
        let is_set = |variable| self.variables.get(usize::from(variable)) == Some(&true);
        for offset @ [dx, dy] in self.surroundings() {
            let [x, y] = [self.place[0] + dx, self.place[1] + dy].map(|at| at as usize);
            if self.own.is_none() || x.max(y) < Map::SIDE {
                let cube = map.cube(x, y).map(|id| assets.cube(self.island, id)).transpose()?;
                let terrain = cube.map(|cube| Terrain::new(cube.clone(), is_set));
                squares.push(Square { offset, terrain });
            }
        }
        let middle = |own: &Terrain| Square {
            offset: [0; 2],
            terrain: (!self.is_open_sea).then(|| own.clone()),
        };
        squares.extend(self.own.as_ref().map(middle));
        Ok(squares)
    }

    /// A whole island has a ring of sea around its map.
    fn surroundings(&self) -> Vec<[i32; 2]> {
        let (Camera::Perspective { beta, .. }, Some(_)) = (self.view.camera(), &self.own) else {
            let side = -1..=Map::SIDE as i32;
            return side.clone().flat_map(|y| side.clone().map(move |x| [x, y])).collect();
        };
        horizon(beta).collect()
    }

    /// The frames that have been copied over the ground page when it is drawn.
    pub fn tile_frames(&self) -> &[TileFrame] {
        &self.frames
    }

    /// The frames that are copied over those when the tiles have moved on `steps` more times.
    pub fn later_tile_frames(&self, steps: u32) -> impl Iterator<Item = TileFrame> {
        self.own.iter().flat_map(move |own| tiles::frames_at(own, self.step + steps))
    }
}

fn light_of(terrain: &Terrain) -> Light {
    let settings = &terrain.cube().settings;
    Light { alpha: settings.light_pitch, beta: Angle::wrapping(settings.light_heading) }
}
