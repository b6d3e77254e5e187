//! Shapes: the line drawings.

use lba2_formats::Namespace;
use lba2_formats::shape::Shape;
use lba2_lang::Spot;

use super::{Layout, TextKind, text_form};
use crate::Rule;
use crate::check::assets::MALFORMED;
use crate::check::{At, rules};
use crate::diff::{Outline, Row};

rules! {
    "Shapes"
    MISSING_POINT: Error "missing-point",
        "A line to a point that the shape does not have.",
        "It draws to a point left over from another shape, or to the screen's corner.",
        "Add the point, or mend the line. Points count from 0.";
}

pub(super) struct Shapes;

impl TextKind for Shapes {
    fn layout(&self) -> Layout {
        Layout::new("shapes", "effects/shapes", &["toml"]).of(Namespace::Shape)
    }

    text_form!(shape);

    fn describe(&self, spot: &Spot) -> String {
        spot.index.map(|index| format!("line {index}")).unwrap_or_default()
    }

    fn rules(&self) -> &'static [&'static Rule] {
        RULES
    }

    fn check(&self, bytes: &[u8], at: &mut At<'_, '_>) {
        let shape = match Shape::read(bytes) {
            Ok(shape) => shape,
            Err(error) => return at.raise(MALFORMED, Spot::whole(), error),
        };
        let points = shape.points.len();
        for (index, [a, b]) in shape.lines.into_iter().enumerate() {
            let point = usize::from(a.max(b));
            let message = format_args!("the line goes to point {point} of {points}");
            at.raise_if(
                point >= points,
                MISSING_POINT,
                Spot::item(index).with_field("lines"),
                message,
            );
        }
    }

    fn outline(&self, bytes: &[u8]) -> Outline {
        let Ok(Shape { colour, points, lines }) = Shape::read(bytes) else { return Outline::new() };
        let points = points
            .iter()
            .enumerate()
            .map(|(n, [x, y])| (format!("point {n}"), Row::new("", [("x", x), ("y", y)])));
        let lines = lines
            .iter()
            .enumerate()
            .map(|(n, [a, b])| (format!("line {n}"), Row::new("line", [("from", a), ("to", b)])));
        [(String::new(), Row::new("shape", [("colour", colour.0)]))]
            .into_iter()
            .chain(points)
            .chain(lines)
            .collect()
    }
}
