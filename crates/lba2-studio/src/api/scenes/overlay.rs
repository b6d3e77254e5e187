//! The outlines that the page draws over the picture, in its pixels.

use lba2_content::replay::{Drag, Grip, Landmark, Plan};
use lba2_formats::{Bounds, Vec3};
use lba2_lang::scene::Placed;
use lba2_render::Guides;
use lba2_sim::{Actor, Pixel, World};
use serde::{Deserialize, Serialize};

use super::Id;

const POLE: Vec3 = Vec3::new(0, 500, 0);

/// What is wanted besides the actors' boxes, which the page always needs for picking.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct Layers {
    zones: bool,
    points: bool,
    tracks: bool,
}

#[derive(Serialize)]
pub(super) struct Shape<'a> {
    id: Id,
    /// `actor`, `start`, `track`, `point` or a kind of zone.
    look: &'static str,
    name: &'a str,
    lines: Vec<[i32; 4]>,
}

#[derive(Serialize)]
pub(super) struct Picked<'a> {
    id: Id,
    name: &'a str,
    line: Option<usize>,
    /// What its source says, or would say if the drag ended here.
    corners: Vec<[i32; 3]>,
    grips: Vec<(Grip, [i32; 2])>,
}

pub(super) struct Sheet<'a> {
    world: &'a World,
    plan: &'a Plan,
    /// As it is being dragged, and how far that takes it.
    picked: Option<(Landmark, Vec3)>,
}

impl<'a> Sheet<'a> {
    pub(super) fn new(
        world: &'a World,
        plan: &'a Plan,
        picked: Option<Placed>,
        drag: Option<Drag>,
    ) -> Self {
        let picked = plan.landmarks.iter().find(|it| Some(it.thing) == picked).map(|still| {
            let shown = actor(world, still).map_or(still.corners[0], Actor::position);
            let moved = drag.and_then(|drag| still.dragged(world.view(), shown, drag));
            let moved = moved.unwrap_or_else(|| still.clone());
            let shift = moved.corners[0] - still.corners[0];
            (moved, shift)
        });
        Self { world, plan, picked }
    }

    pub(super) fn picked(&self) -> Option<Picked<'_>> {
        let (it, _) = self.picked.as_ref()?;
        let seen = |(grip, at)| self.world.view().locate(at).map(|Pixel { x, y }| (grip, [x, y]));
        Some(Picked {
            id: it.thing.into(),
            name: &it.name,
            line: it.line,
            corners: it.corners.iter().map(|corner| corner.to_array()).collect(),
            grips: it.grips().into_iter().filter_map(seen).collect(),
        })
    }

    /// From back to front: zones, actors, and then the points, which are the hardest to hit.
    pub(super) fn shapes(&self, layers: Layers) -> Vec<Shape<'_>> {
        let (view, mut shapes) = (self.world.view(), Vec::new());
        for landmark in self.plan.landmarks.iter().rev() {
            let picked = self.picked.as_ref().filter(|(it, _)| it.thing == landmark.thing);
            let (it, shift) = picked.map_or((landmark, Vec3::ZERO), |(it, shift)| (it, *shift));
            let is_picked = picked.is_some();
            let mut add = |look, lines| shapes.extend(self.shape(it, look, lines));
            let edges = |bounds| Vec::from_iter(Guides::edges(view, bounds));
            let pole = |at| Vec::from_iter(Guides::line(view, [at, at + POLE]));
            if layers.tracks {
                add("track", it.legs.iter().filter_map(|&leg| Guides::line(view, leg)).collect());
            }
            match (it.thing, &it.corners[..], actor(self.world, it)) {
                (_, &[min, max], _) if layers.zones || is_picked => {
                    add(it.kind.map_or("zone", |kind| kind.name()), edges(Bounds { min, max }));
                }
                (Placed::Point(_), &[at], _) if layers.points || is_picked => {
                    add("point", pole(at))
                }
                (_, &[start], Some(actor)) => {
                    if is_picked && start != actor.position() + shift {
                        add("start", pole(start));
                    }
                    match actor.world_bounds().moved(shift) {
                        _ if actor.is_dead() => {}
                        bounds if bounds.min == bounds.max => add("actor", pole(bounds.min)),
                        bounds => add("actor", edges(bounds)),
                    }
                }
                _ => {}
            }
        }
        shapes.sort_by_key(|shape| shape.look == "point");
        shapes
    }

    fn shape<'b>(
        &self,
        of: &'b Landmark,
        look: &'static str,
        lines: Vec<[Pixel; 2]>,
    ) -> Option<Shape<'b>> {
        let shows = |[a, b]: &[Pixel; 2]| {
            let [low, high] =
                [i32::min, i32::max].map(|end| Pixel { x: end(a.x, b.x), y: end(a.y, b.y) });
            self.world.view().screen().meets(low, high)
        };
        let lines: Vec<_> =
            lines.into_iter().filter(shows).map(|[a, b]| [a.x, a.y, b.x, b.y]).collect();
        (!lines.is_empty()).then(|| Shape { id: of.thing.into(), look, name: &of.name, lines })
    }
}

fn actor<'a>(world: &'a World, landmark: &Landmark) -> Option<&'a Actor> {
    let Placed::Actor(number) = landmark.thing else { return None };
    world.actors().get(number)
}
