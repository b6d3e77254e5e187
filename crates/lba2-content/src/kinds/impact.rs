//! Impacts: the effect scripts.

mod budget;
mod check;
pub(super) mod launch;

use lba2_formats::Namespace;
use lba2_formats::field::Meaning;
use lba2_formats::impact::{Animate, Command, EmitSprites, Ending, Impact};
use lba2_lang::Spot;

pub use budget::Budget;
pub(crate) use check::FULL_POOL;

use super::{Layout, TextKind, text_form};
use crate::Rule;
use crate::check::At;
use crate::diff::{Outline, Row};
use crate::refs::{Reference, References};

pub(super) struct Impacts;

impl TextKind for Impacts {
    fn layout(&self) -> Layout {
        Layout::new("impacts", "effects/impacts", &["imp"]).of(Namespace::Impact)
    }

    text_form!(impact);

    fn describe(&self, spot: &Spot) -> String {
        spot.index.map(|index| format!("command {}", index + 1)).unwrap_or_default()
    }

    fn references(&self, bytes: &[u8]) -> References {
        let commands = Impact::commands_in(bytes).enumerate();
        let found = commands.flat_map(|(index, command)| references(index, command)).collect();
        References { found, partial: false }
    }

    fn rules(&self) -> &'static [&'static Rule] {
        check::RULES
    }

    fn check(&self, bytes: &[u8], at: &mut At<'_, '_>) {
        check::impact(&Impact::read(bytes), at);
    }

    fn outline(&self, bytes: &[u8]) -> Outline {
        let Impact { commands, ending } = Impact::read(bytes);
        let row = |(index, command): (usize, &Command)| {
            let head = command.spec().map_or_else(
                || format!("raw {:02x}", command.opcode()),
                |spec| spec.keyword.into(),
            );
            let operands = command.operands().map(|(field, value)| (field.name, value));
            (self.describe(&Spot::item(index)), Row::new(head, operands))
        };
        let ending = match ending {
            Ending::Closed { spare } => [("closed", "yes".into()), ("spare", hex::encode(spare))],
            Ending::Open { partial } => [("closed", "no".into()), ("spare", hex::encode(partial))],
        };
        commands
            .iter()
            .enumerate()
            .map(row)
            .chain([(String::new(), Row::new("end", ending))])
            .collect()
    }
}

fn references(index: usize, command: Command) -> impl Iterator<Item = Reference> {
    let by = command.spec().map_or("", |spec| spec.keyword);
    command.operands().filter_map(move |(field, number)| {
        let Meaning::Reference(namespace) = field.meaning else { return None };
        let last = match command {
            Command::Sprite(Animate { last, .. })
            | Command::FlowSprite(EmitSprites { last, .. })
                if field.name == "first" =>
            {
                number.max(last.0.into())
            }
            _ => number,
        };
        let is_none = match (field.name, number) {
            ("last", _) | ("sample" | "sprite", -1) => true,
            // These are kind codes, which have a rule of their own.
            ("sprite" | "first", ..-1) => true,
            _ => false,
        };
        let spot = Spot::item(index).with_field(field.name);
        (!is_none).then_some(Reference {
            namespace,
            numbers: number..=last,
            spot,
            by,
            access: None,
        })
    })
}
