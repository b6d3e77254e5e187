//! Changing a flow or a shape in its text.

use lba2_formats::Colour;
use lba2_formats::flow::Flow;
use lba2_formats::shape::Shape;
use lba2_lang::shape::Change;
use lba2_lang::{flow, shape};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{habits, names};

const FLOW: &str = "\
# Mine.\nalpha = 0x10  # low\nbeta = 2\nalpha_spread = 3\nbeta_spread = 4\nmin = [ 5,6, 7 ]\nmax = [8, 9, 10]
delay = 11\nspeed = 12\nweight = 13\nNbDot = 14\nramp = 15\nfirst_colour = 16\ncolour_range = 17\n";
const NUMBERED: &str = "\
colour = 1\npoints = [\n  [0, 0],  # 0\n  [1, 1],  # 1\n  [2, 2],  # 2\n]\nlines = [[0, 1], [1, 2], [2, 0]]\n";
const ODD: &str = "\
lines = [ # keep\n[0,1] # keep\n,[1,\n2],[2,0]\n]\ncolor = 1\npoints = [[0, 0], # keep\n[1, 1] , [2, 2],\n[3, 3] # keep\n]";

fn set(name: &str, value: i64) -> Option<String> {
    flow::set(FLOW, Flow::FIELDS.iter().find(|field| field.name == name)?, value).ok()
}

#[test]
fn setting_a_field_changes_that_value_alone() {
    assert_eq!(set("min_y", -60), Some(FLOW.replace("5,6,", "5,-60,")));
    assert_eq!(set("count", 99), Some(FLOW.replace("NbDot = 14", "NbDot = 99")));
    assert_eq!(set("alpha", 16).as_deref(), Some(FLOW));
    assert_eq!(set("first_colour", 256), None);
}

#[test]
fn a_shape_keeps_its_layout_and_its_numbering() {
    assert_eq!(
        Change::RemovePoint(1).apply(NUMBERED).unwrap(),
        "colour = 1\npoints = [\n  [0, 0],  # 0\n  [2, 2],  # 1\n]\nlines = [[1, 0]]\n"
    );
    let added = Change::AddPoint([7, -8]).apply(NUMBERED).unwrap();
    assert_eq!(added, NUMBERED.replace("# 2\n", "# 2\n  [7, -8],  # 3\n"));
    let joined = Change::AddLine([0, 2]).apply(NUMBERED).unwrap();
    assert_eq!(joined, NUMBERED.replace("[2, 0]]", "[2, 0], [0, 2]]"));
}

fn change() -> impl Strategy<Value = Change> {
    prop_oneof![
        any::<u8>().prop_map(|colour| Change::Colour(Colour(colour))),
        (0..4u8, any::<[i16; 2]>()).prop_map(|(point, to)| Change::MovePoint(point, to)),
        any::<[i16; 2]>().prop_map(Change::AddPoint),
        (0..4u8).prop_map(Change::RemovePoint),
        [0..4u8, 0..4u8].prop_map(Change::AddLine),
        (0..4u8).prop_map(Change::RemoveLine),
    ]
}

/// The same change, made to the shape and not to its text.
fn changed(mut shape: Shape, change: Change) -> Option<Shape> {
    let Shape { colour, points, lines } = &mut shape;
    match change {
        Change::Colour(new) => *colour = new,
        Change::MovePoint(point, to) => *points.get_mut(usize::from(point))? = to,
        Change::AddPoint(place) => points.push(place),
        Change::RemovePoint(gone) if usize::from(gone) < points.len() => {
            points.remove(gone.into());
            lines.retain(|line| !line.contains(&gone));
            lines.as_flattened_mut().iter_mut().for_each(|end| *end -= u8::from(*end > gone));
        }
        Change::AddLine([a, b]) if usize::from(a.max(b)) < points.len() => lines.push([a, b]),
        Change::RemoveLine(gone) if usize::from(gone) < lines.len() => {
            lines.remove(gone.into());
        }
        _ => return None,
    }
    Some(shape)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(64) })]

    #[test]
    fn a_changed_text_compiles_to_the_changed_shape(changes in prop::collection::vec(change(), 1..10)) {
        let read = |text: &str| Shape::read(&shape::compile(text, &names()).unwrap()).unwrap();
        let comments = |text: &str| text.to_lowercase().matches("keep").count();
        for mut text in [NUMBERED, ODD].into_iter().flat_map(habits) {
            for &change in &changes {
                let after = change.apply(&text).ok();
                prop_assert_eq!(after.as_deref().map(read), changed(read(&text), change), "{}", text);
                let after = after.unwrap_or(text.clone());
                prop_assert_eq!(comments(&after), comments(&text));
                text = after;
            }
        }
    }
}
