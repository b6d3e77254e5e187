//! What can be previewed. Only an impact can be fired, so one is made up for a flow or a shape.

use bytes::Bytes;
use lba2_formats::flow::Flow;
use lba2_formats::impact::{Command, EmitDots, EmitShapes, Impact};
use lba2_formats::shape::Shape;
use lba2_formats::{
    ArchiveName, Entries, EntryError, EntryId, FlowId, ImpactId, Millis, ShapeId, offset_table,
};
use lba2_sim::Assets;

use crate::Error;

const SHAPE_TURN: Millis<i16> = Millis(3000);
const LEAST_REACH: u32 = 32;
/// The engine keeps an end scale in 16 bits.
const MOST_REACH: u32 = 8192;

/// Something to preview.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effect {
    /// A script.
    Impact(ImpactId),
    /// An emitter by itself, as a cloud of dots.
    Flow(FlowId),
    /// A line drawing by itself, which turns once on the spot.
    Shape(ShapeId),
}

impl From<ImpactId> for Effect {
    fn from(impact: ImpactId) -> Self {
        Self::Impact(impact)
    }
}

/// A game that has an impact which shows an effect.
pub(crate) struct Showing<'a> {
    game: &'a dyn Entries,
    made_up: Vec<(EntryId, Bytes)>,
    pub(crate) impact: ImpactId,
}

impl<'a> Showing<'a> {
    pub(crate) fn new(game: &'a dyn Entries, effect: Effect) -> Result<Self, Error> {
        let mut made_up = Vec::new();
        let command = match effect {
            Effect::Impact(impact) => return Ok(Self { game, made_up, impact }),
            Effect::Flow(flow) => Command::Flow(EmitDots { flow }),
            Effect::Shape(shape) => {
                let one_at_rest = Flow { count: 1, ..Flow::default() };
                made_up.push((EntryId::FLOWS, one_at_rest.to_bytes().into()));
                let scale = scale_to_see(Assets::new(game).shape(shape)?);
                Command::FlowPof(EmitShapes {
                    flow: FlowId(0),
                    shape,
                    start_scale: scale,
                    // One whose scale does not change never ends.
                    end_scale: scale + 1,
                    duration: Millis(SHAPE_TURN.0.into()),
                    period: SHAPE_TURN,
                })
            }
        };
        let script = Impact { commands: vec![command], ..Impact::default() };
        let table = offset_table::write(&[script.to_bytes()]).map_err(Error::encoding)?;
        made_up.push((EntryId::IMPACTS, table.into()));
        Ok(Self { game, made_up, impact: ImpactId(0) })
    }
}

/// The scale at which a shape is about a cell or two across. It holds still under small edits.
fn scale_to_see(shape: &Shape) -> i32 {
    let reach = shape.points.as_flattened().iter().map(|n| u32::from(n.unsigned_abs())).max();
    2 * reach.unwrap_or(0).clamp(LEAST_REACH, MOST_REACH).next_power_of_two() as i32
}

impl Entries for Showing<'_> {
    fn slot_count(&self, archive: &ArchiveName) -> usize {
        self.game.slot_count(archive)
    }

    fn read(&self, entry: &EntryId) -> Result<Option<Bytes>, EntryError> {
        match self.made_up.iter().find(|(replaced, _)| replaced == entry) {
            Some((_, content)) => Ok(Some(content.clone())),
            None => self.game.read(entry),
        }
    }
}
