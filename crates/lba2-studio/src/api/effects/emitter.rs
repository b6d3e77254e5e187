//! A flow's fields as sliders, in the units that people think in.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::Json;
use lba2_formats::Angle;
use lba2_formats::field::{Field, Meaning};
use lba2_formats::flow::Flow;
use lba2_preview::Effect;
use lba2_sim::Assets;
use serde::{Deserialize, Serialize};

use super::{Item, Kind, Number, first_error};
use crate::api::files::{Opened, Target};
use crate::desk::Desk;
use crate::refusal::{Refusal, Reply};

/// The field, its group and label, and the part of its range that is of use. Any value can be typed.
const SLIDERS: [(&str, &str, &str, [i32; 2]); 17] = [
    ("count", "Launch", "Count", [1, 100]),
    ("speed", "Launch", "Speed", [0, 10_000]),
    ("weight", "Launch", "Weight", [0, 255]),
    ("delay", "Launch", "Delay", [0, 3000]),
    ("alpha", "Cone", "Elevation", [-90, 180]),
    ("alpha_spread", "Cone", "Elevation spread", [0, 360]),
    ("beta", "Cone", "Heading", [0, 360]),
    ("beta_spread", "Cone", "Heading spread", [0, 360]),
    ("ramp", "Colour", "Ramp", [0, 15]),
    ("first_colour", "Colour", "First shade", [0, 15]),
    ("colour_range", "Colour", "Shades", [1, 16]),
    ("min_x", "Box", "Least x", [-6000, 0]),
    ("max_x", "Box", "Greatest x", [0, 6000]),
    ("min_y", "Box", "Least y", [-6000, 0]),
    ("max_y", "Box", "Greatest y", [0, 6000]),
    ("min_z", "Box", "Least z", [-6000, 0]),
    ("max_z", "Box", "Greatest z", [0, 6000]),
];

pub(super) struct Unit {
    symbol: &'static str,
    /// How many of it a stored 1 is.
    size: f64,
}

impl Unit {
    pub(super) const DEGREES: Self = Self { symbol: "°", size: 360.0 / Angle::TURN as f64 };

    fn of(field: &Field) -> Self {
        match (field.meaning, field.name) {
            (Meaning::Angle, _) => Self::DEGREES,
            (Meaning::Millis, _) => Self { symbol: "ms", size: 1.0 },
            (_, "speed") => Self { symbol: "units/s", size: 1000.0 / 20.0 },
            (_, name) if name.starts_with("min_") || name.starts_with("max_") => {
                Self { symbol: "units", size: 1.0 }
            }
            _ => Self { symbol: "", size: 1.0 },
        }
    }

    /// To a tenth, so that 30° still reads as 30 once it is stored.
    fn shown(&self, stored: i64) -> f64 {
        (stored as f64 * self.size * 10.0).round() / 10.0
    }

    pub(super) fn stored(&self, shown: f64) -> i64 {
        (shown / self.size).round() as i64
    }
}

#[derive(Serialize)]
pub(super) struct Slider {
    name: &'static str,
    group: &'static str,
    label: &'static str,
    help: &'static str,
    unit: &'static str,
    value: f64,
    stored: i64,
    step: f64,
    range: [i32; 2],
    limits: [f64; 2],
}

pub(super) fn describe(desk: &Arc<Desk>, Number { number }: Number) -> Reply<Json<Vec<Slider>>> {
    let content = desk.content();
    let Effect::Flow(id) = Item { kind: Kind::Flow, number }.compiled(&content)? else {
        return Err(Refusal::missing("there is no such flow"));
    };
    let values = Assets::new(content.entries()).flow(id)?.values();
    let slider = |(name, group, label, range)| {
        let (field, &stored) = Flow::FIELDS.iter().zip(&values).find(|(it, _)| it.name == name)?;
        let (unit, limits) = (Unit::of(field), field.width.range());
        Some(Slider {
            name,
            group,
            label,
            help: field.help(),
            unit: unit.symbol,
            value: unit.shown(stored),
            stored,
            step: unit.size.max(1.0),
            range,
            limits: [*limits.start(), *limits.end()].map(|limit| unit.shown(limit).trunc()),
        })
    };
    Ok(Json(SLIDERS.into_iter().filter_map(slider).collect()))
}

#[derive(Deserialize)]
pub(super) struct Adjustment {
    #[serde(flatten)]
    target: Target,
    /// By field, in the units of the sliders.
    values: BTreeMap<String, f64>,
}

pub(super) fn adjust(
    desk: &Arc<Desk>,
    Adjustment { target, values }: Adjustment,
) -> Reply<Json<Opened>> {
    let label = format!("changing {}", Vec::from_iter(values.keys().cloned()).join(", "));
    target.rewrite(desk, &label, |text| {
        values.iter().try_fold(text.to_owned(), |text, (name, &value)| {
            let field = Flow::FIELDS.iter().find(|field| field.name == name);
            let field = field.ok_or_else(|| Refusal::unfit(format!("a flow has no `{name}`")))?;
            lba2_lang::flow::set(&text, field, Unit::of(field).stored(value)).map_err(first_error)
        })
    })
}
