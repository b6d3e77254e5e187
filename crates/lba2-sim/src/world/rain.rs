//! Rain on the Citadel. Its drops are placed by the game's own random numbers, and move on when
//! they are drawn, so the weather changes everything else that is left to chance.

use std::sync::Arc;

use lba2_formats::Vec3;

use super::overlay::{self, Badge};
use super::{Outcome, Time, World, island};
use crate::random::Random;
use crate::{Assets, Pixel, View};

const DROPS: usize = 200;
/// Where the camera looks when the engine starts, and places the first drops.
const FIRST_TARGET: Vec3 = Vec3::new(16_384, 0, 16_384);
/// Drops start in a square this wide, up to this far above twice the height of the camera's target.
const SPREAD: i32 = 30_000;
const CEILING: i32 = 10_000;
/// Units of fall in a millisecond. The wind adds half as much towards +x and +z.
const SPEED: i32 = 10;
/// From a drop to the top of its streak.
const TAIL: Vec3 = Vec3::new(-128, 256, -128);
/// The colours of the nearest drops and of the farthest.
const COLOURS: [i32; 2] = [58, 51];
/// A splash's speeds outwards and upwards, and what a millisecond takes off the second, in 256ths.
const SPLASH: [i32; 3] = [200, 2500, 30];

/// A line of rain on the screen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Streak {
    /// Where it starts and ends.
    pub ends: [Pixel; 2],
    /// Their depths, with 65,535 at the cube's far clip.
    pub depths: [i32; 2],
    /// Its place in the palette.
    pub colour: u8,
}

#[derive(Debug, Clone, Copy)]
enum Drop {
    Falling(Vec3),
    /// It stays at its place on the screen.
    Splash {
        at: Pixel,
        depth: i32,
        colour: u8,
        since: Time,
    },
}

#[derive(Debug, Clone)]
pub(super) struct Rain {
    drops: Arc<[Drop; DROPS]>,
    /// When they last fell, unless they have not since they were scattered.
    moved: Option<Time>,
    streaks: Vec<Streak>,
    /// Whether a shower has ended since the last one began. That stops any other.
    pub(super) has_let_up: bool,
}

impl Default for Rain {
    fn default() -> Self {
        Self::scattered(FIRST_TARGET, &mut Random::new(1))
    }
}

impl Rain {
    /// New drops around the camera's `target`.
    pub(super) fn scattered(target: Vec3, random: &mut Random) -> Self {
        let drops = Arc::new(std::array::from_fn(|_| Drop::Falling(aloft(target, random))));
        Self { drops, moved: None, streaks: Vec::new(), has_let_up: false }
    }
}

impl World {
    /// The rain in the latest picture, in the order of drawing.
    pub fn rain(&self) -> &[Streak] {
        &self.rain.streaks
    }
}

pub(super) fn start_shower(world: &mut World, millis: i32) {
    if overlay::show(world, Badge::Rain, Pixel::default(), false, millis).is_some() {
        world.rain.has_let_up = false;
    }
}

/// The Citadel's storm, or a script's shower there.
fn is_raining(world: &World) -> bool {
    let showers = || !world.rain.has_let_up && world.overlays().any(|it| it.badge == Badge::Rain);
    world.land.is_outdoors()
        && world.settings.island == island::CITADEL
        && (island::is_stormy(world) || showers())
}

pub(super) fn fall(world: &mut World) {
    if !is_raining(world) {
        return;
    }
    let now = world.now();
    let down = world.rain.moved.replace(now).map_or(0, |then| (now - then).wrapping_mul(SPEED));
    for drop in Arc::make_mut(&mut world.rain.drops) {
        if let Drop::Falling(place) = drop {
            *place = *place + Vec3::new(down / 2, down.wrapping_neg(), down / 2);
        }
    }
}

/// A redrawing ends the splashes, wherever the hero has gone since.
pub(super) fn clear_splashes(world: &mut World) {
    for index in 0..DROPS {
        if matches!(world.rain.drops[index], Drop::Splash { .. }) {
            let place = aloft(world.camera.target, &mut world.random);
            Arc::make_mut(&mut world.rain.drops)[index] = Drop::Falling(place);
        }
    }
}

/// What drawing does to the drops.
#[inline]
pub(super) fn observe(world: &mut World, assets: &Assets<'_>) -> Outcome {
    world.rain.streaks.clear();
    match world.land.terrain().filter(|_| is_raining(world)) {
        Some(terrain) => {
            let [fog, far] = terrain.cube().settings.fog();
            draw(world, assets, Lens { view: world.camera.view, fog, far })
        }
        None => Ok(()),
    }
}

#[inline(never)]
fn draw(world: &mut World, assets: &Assets<'_>, lens: Lens) -> Outcome {
    let (target, moved, mut drops) = (world.camera.target, world.rain.moved, *world.rain.drops);
    for drop in &mut drops {
        match drop {
            Drop::Splash { at, depth, colour, since } => {
                let age = moved.map_or(0, |now| now - *since);
                let [out, up] = lens.splash(age, *depth);
                world.rain.streaks.extend([-out, out].map(|x| Streak {
                    ends: [*at, Pixel { x: at.x + x, y: at.y - up }],
                    depths: [lens.scaled(*depth); 2],
                    colour: *colour,
                }));
                if age != 0 && up == 0 {
                    *drop = Drop::Falling(aloft(target, &mut world.random));
                }
            }
            Drop::Falling(place) => {
                if place.y <= 0 {
                    *place = aloft(target, &mut world.random);
                }
                let Some((streak, depth)) = lens.streak(*place) else { continue };
                world.rain.streaks.push(streak);
                if assets.sight().map_or(Ok(false), |it| it.is_struck(world, assets, streak))? {
                    *drop = landed(streak, depth, moved);
                }
            }
        }
    }
    *Arc::make_mut(&mut world.rain.drops) = drops;
    Ok(())
}

/// A place for a new drop, upwind of `target` by as much as it will be blown.
fn aloft(target: Vec3, random: &mut Random) -> Vec3 {
    let height = random.below(target.y.wrapping_add(CEILING));
    let [x, z] = [(); 2].map(|()| random.below(SPREAD) - SPREAD / 2 - height / 2);
    target + Vec3::new(x, height, z)
}

/// Before the drops have first fallen, the engine takes a splash's numbers for a place in the world.
fn landed(Streak { ends: [at, _], colour, .. }: Streak, depth: i32, moved: Option<Time>) -> Drop {
    match moved {
        Some(since) => Drop::Splash { at, depth, colour, since },
        None => Drop::Falling(Vec3::new(at.x & 0xffff | i32::from(colour) << 16, at.y, depth)),
    }
}

/// The view, with the depths at which its fog starts and is total.
#[derive(Clone, Copy)]
struct Lens {
    view: View,
    fog: i32,
    far: i32,
}

impl Lens {
    /// That of a drop, and the drop's own depth.
    fn streak(&self, place: Vec3) -> Option<(Streak, i32)> {
        let [tail, head] = [place + TAIL, place].map(|point| self.view.relative(point));
        let ends = [self.view.project(tail)?, self.view.project(head)?];
        let ([near, far], depth) = (COLOURS, -head.z);
        let span = self.far.wrapping_sub(self.fog).max(1);
        let colour = (near + share(far - near, depth.min(span), span)) as u8;
        Some((Streak { ends, depths: [-tail.z, depth].map(|it| self.scaled(it)), colour }, depth))
    }

    /// How many pixels a splash has gone out to each side, and up.
    fn splash(&self, age: i32, depth: i32) -> [i32; 2] {
        let [out, up, weight] = SPLASH;
        let rise = up.wrapping_sub(weight.wrapping_mul(age)).wrapping_mul(age) / 256;
        let reach = if rise < 0 {
            [out * up / weight / 256, 0]
        } else {
            [out.wrapping_mul(age) / 256, rise]
        };
        reach.map(|units| share(units, self.view.focal_length().into(), depth))
    }

    fn scaled(&self, depth: i32) -> i32 {
        share(u16::MAX.into(), depth, self.far)
    }
}

/// `whole` × `part` / `of`, or all of it if there is nothing to divide by.
fn share(whole: i32, part: i32, of: i32) -> i32 {
    if of <= 0 { whole } else { (i64::from(whole) * i64::from(part) / i64::from(of)) as i32 }
}
