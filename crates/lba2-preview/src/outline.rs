//! An emitter's cone and box, as lines to lay over a picture.

use std::f64::consts::TAU;

use lba2_formats::flow::Flow;
use lba2_formats::impact::Command;
use lba2_formats::{Angle, Bounds, FlowId, Vec3};
use lba2_sim::{Rounding, View};

use crate::Error;
use crate::arena::Arena;
use crate::shot::Shot;

/// A line is projected in pieces, so that it can curve, and stop where it gets too near to show.
const PIECES: u8 = 32;
/// The cone's length, as a share of the picture's height.
const REACH: f64 = 0.3;
const MERIDIANS: u8 = 4;
/// How many parts of a pixel are told apart.
const FINENESS: i32 = 16;

/// Points `[x, y]` of the picture to join in order. They may be outside it.
pub type Stroke = Vec<[f64; 2]>;

/// Where an emitter throws, and where its dots live.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Outline {
    /// The edges of the directions that it can throw in.
    pub cone: Vec<Stroke>,
    /// The edges of its box. There are none if it throws only extras, which pay the box no heed.
    pub bounds: Vec<Stroke>,
}

/// Projects lines that are given relative to the emitter.
struct Pen {
    view: View,
    origin: Vec3,
    enlargement: f64,
}

impl Outline {
    pub(crate) fn new(arena: &Arena, shot: &Shot, id: FlowId) -> Result<Self, Error> {
        let (flow, script) = (arena.assets.flow(id)?, arena.assets.impact(arena.impact)?);
        let makes_dots = script.iter().any(|it| matches!(it, Command::Flow(it) if it.flow == id));
        let ignores_facing = !makes_dots
            && script.iter().any(|it| matches!(it, Command::FlowSprite(it) if it.flow == id));
        let facing = if ignores_facing { Angle(0) } else { arena.options.facing };
        let view = View::new(shot.camera(), shot.screen(), Rounding::Nearest);
        let pen = Pen { view, origin: arena.origin(), enlargement: shot.enlargement() };
        Ok(Self {
            cone: pen.cone(flow, facing, REACH * shot.size[1] as f64 / shot.scale),
            bounds: if makes_dots { pen.bounds(flow.bounds()) } else { Vec::new() },
        })
    }
}

impl Pen {
    fn cone(&self, flow: &Flow, facing: Angle, length: f64) -> Vec<Stroke> {
        let within = |axis: Angle, Angle(spread): Angle, share: f64| {
            let turn = f64::from(Angle::TURN);
            let offset = f64::from(spread).abs().min(turn) * (share - 0.5);
            ((f64::from(axis.steps()) + offset) * TAU / turn).sin_cos()
        };
        let tip = |up: f64, round: f64| {
            let (rise, run) = within(flow.alpha, flow.alpha_spread, up);
            let (x, z) = within(flow.beta + facing, flow.beta_spread, round);
            [run * x, rise, run * z].map(|part| part * length)
        };
        let mut strokes = Vec::new();
        for up in [0.0, 1.0] {
            strokes.extend(self.trace(|round| tip(up, round)));
        }
        for round in (0..=MERIDIANS).map(|at| f64::from(at) / f64::from(MERIDIANS)) {
            strokes.extend(self.trace(|up| tip(up, round)));
            for up in [0.0, 1.0] {
                strokes.extend(self.trace(|out| tip(up, round).map(|part| part * out)));
            }
        }
        strokes
    }

    fn bounds(&self, Bounds { min, max }: Bounds) -> Vec<Stroke> {
        let [min, max] = [min, max].map(|corner| corner.to_array().map(f64::from));
        let edge = |axis: usize, [a, b]: [f64; 2]| {
            self.trace(|along| {
                let mut shares = [along, a, b];
                shares.rotate_right(axis);
                std::array::from_fn(|at| min[at] + shares[at] * (max[at] - min[at]))
            })
        };
        let sides = [[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]];
        (0..3).flat_map(|axis| sides.map(|side| edge(axis, side))).flatten().collect()
    }

    /// The engine rounds to its own pixels, which would make an enlarged line shake.
    fn locate(&self, point: Vec3) -> Option<[f64; 2]> {
        let Vec3 { x, y, z } = self.view.relative(point);
        let (middle, depth) = if self.view.is_isometric() { (0, z * FINENESS) } else { (z, z) };
        let centre = self.view.project(Vec3::new(0, 0, middle))?;
        let far = self.view.project(Vec3::new(x * FINENESS, y * FINENESS, depth))?;
        Some([(centre.x, far.x), (centre.y, far.y)].map(|(centre, far)| {
            let offset = (f64::from(far) - f64::from(centre)) / f64::from(FINENESS);
            (f64::from(centre) + offset + 0.5) * self.enlargement
        }))
    }

    /// The parts that can be seen of the line that `place` gives from 0 to 1.
    fn trace(&self, place: impl Fn(f64) -> [f64; 3]) -> Vec<Stroke> {
        let project = |piece| {
            let offset = place(f64::from(piece) / f64::from(PIECES)).map(|n| n.round() as i32);
            self.locate(self.origin + Vec3::from(offset))
        };
        let points: Vec<_> = (0..=PIECES).map(project).collect();
        let runs = points.split(Option::is_none).filter(|run| run.len() > 1);
        runs.map(|run| run.iter().flatten().copied().collect()).collect()
    }
}
