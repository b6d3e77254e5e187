//! Flows: the emitters.

use lba2_formats::flow::Flow;
use lba2_formats::{Namespace, Vec3};
use lba2_lang::Spot;

use super::impact::launch::{Launch, MOST_DOTS};
use super::{Layout, TextKind, text_form};
use crate::Rule;
use crate::check::assets::MALFORMED;
use crate::check::{At, rules};
use crate::diff::{Outline, Row};

rules! {
    "Flows"
    ENDLESS_DOTS: Warning "endless-dots",
        "Dots that can have neither weight nor velocity, in a box that holds their origin.",
        "It keeps one of the 10 flow slots until the scene changes.",
        "Give the flow a weight, or a speed of 3 or more.";
    NEGATIVE_COUNT: Warning "negative-count",
        "A flow of dots with a count below 0.",
        "It keeps one of the 10 flow slots until the scene changes, and shows nothing.",
        "Use a count from 1 to 100.";
    DOT_COUNT: Warning "dot-count",
        "A flow of dots with a count of 0, or above 100.",
        "It makes none, or 100.",
        "Use a count from 1 to 100.";
    ORIGIN_OUTSIDE_BOX: Warning "origin-outside-box",
        "A flow of dots whose box leaves out its origin.",
        "It ends each dot that is not in the box by its first update.",
        "Keep `min` at or below 0 and `max` at or above 0.";
    COLOUR_SPILL: Warning "colour-spill",
        "A ramp outside 0 to 15, or a first colour and range that go past 16.",
        "It takes colours from other ramps.",
        "Keep first_colour + colour_range within 16.";
    NEGATIVE_SPREAD: Warning "negative-spread",
        "A spread or a delay below 0.",
        "It shifts the spread to one side, and takes the delay's size.",
        "Use a value of 0 or more.";
}

const RAMP_LENGTH: i16 = 16;

pub(super) struct Flows;

impl TextKind for Flows {
    fn layout(&self) -> Layout {
        Layout::new("flows", "effects/flows", &["toml"]).of(Namespace::Flow).heeding_uses()
    }

    text_form!(flow);

    fn rules(&self) -> &'static [&'static Rule] {
        RULES
    }

    fn check(&self, bytes: &[u8], at: &mut At<'_, '_>) {
        let users = Vec::from_iter(at.uses().map(|reference| reference.by));
        let flow = match Flow::read(bytes) {
            Ok(flow) => flow,
            Err(error) => return at.raise_if(!users.is_empty(), MALFORMED, Spot::whole(), error),
        };
        let signed = [
            ("alpha_spread", flow.alpha_spread.0),
            ("beta_spread", flow.beta_spread.0),
            ("delay", flow.delay.0),
        ];
        for (name, value) in signed {
            at.raise_if(
                value < 0,
                NEGATIVE_SPREAD,
                Spot::field(name),
                format_args!("{name} is {value}"),
            );
        }
        // The box and the colours mean nothing to extras, and an unused gap in the table is no fault.
        let throws_extras = |by: &&str| ["flow_sprite", "flow_obj", "flow_pof"].contains(by);
        if !users.iter().all(throws_extras) || (users.is_empty() && flow != Flow::default()) {
            check_dots(&flow, at);
        }
    }

    fn outline(&self, bytes: &[u8]) -> Outline {
        let row = |flow: Flow| {
            Row::new("", Flow::FIELDS.iter().map(|field| field.name).zip(flow.values()))
        };
        Flow::read(bytes).map(|flow| (String::new(), row(flow))).into_iter().collect()
    }
}

fn check_dots(flow: &Flow, at: &mut At<'_, '_>) {
    let count = flow.count;
    let message = format_args!("count is {count}");
    at.raise_if(count < 0, NEGATIVE_COUNT, Spot::field("count"), message);
    at.raise_if(count == 0 || count > MOST_DOTS, DOT_COUNT, Spot::field("count"), message);
    if count <= 0 {
        return;
    }
    if flow.bounds().contains(Vec3::ZERO) {
        let message = format_args!("weight is 0 and speed is {}", flow.speed);
        at.raise_if(
            Launch::of_flow(flow).can_stand_still(),
            ENDLESS_DOTS,
            Spot::field("weight"),
            message,
        );
    } else {
        let corner =
            if flow.bounds().min.to_array().iter().any(|&n| n > 0) { "min_x" } else { "max_x" };
        at.raise(ORIGIN_OUTSIDE_BOX, Spot::field(corner), "the box does not hold [0, 0, 0]");
    }
    let message = format_args!("ramp is {}", flow.ramp);
    at.raise_if(!(0..RAMP_LENGTH).contains(&flow.ramp), COLOUR_SPILL, Spot::field("ramp"), message);
    let last = i16::from(flow.first_colour) + i16::from(flow.colour_range.max(1)) - 1;
    let message = format_args!("the colours run to {last}, and a ramp ends at 15");
    at.raise_if(last >= RAMP_LENGTH, COLOUR_SPILL, Spot::field("colour_range"), message);
}
