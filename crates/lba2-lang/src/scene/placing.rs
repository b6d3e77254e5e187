//! Moving an actor, a point or a zone by rewriting its numbers, and nothing else.

use lba2_formats::Vec3;

use super::lexer::{Kind, Token};
use super::parsed;
use super::tree::Statement;
use crate::splice::splice;
use crate::{Span, value};

/// Something that has a place in a scene, by its position among its like. The hero is actor 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Placed {
    /// It has one corner: where it starts.
    Actor(usize),
    /// It has one too.
    Point(usize),
    /// It has a low and a high one.
    Zone(usize),
}

/// Where a text declares such a thing.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placement {
    /// Which.
    pub thing: Placed,
    /// Its name, if it has one.
    pub name: Option<String>,
    /// Its first line, from 1.
    pub line: usize,
}

type Change = (Span, String);

/// The actors, points and zones of `text`.
pub fn placements(text: &str) -> Vec<Placement> {
    let line_ends: Vec<_> = text.match_indices('\n').map(|(at, _)| at).collect();
    let placement = |(thing, statement): (Placed, &Statement<'_>)| {
        let name = words(statement).nth(matches!(thing, Placed::Zone(_)).into());
        let name = name.filter(|it| it.kind == Kind::Word).map(|it| it.text.into());
        let line = line_ends.partition_point(|&end| end < statement.span().start) + 1;
        Placement { thing, name, line }
    };
    parsed(text, |tree, _| things(tree).map(placement).collect()).unwrap_or_default()
}

/// `text` with `thing` at `corners`. `None` if it has no such thing, or one that cannot be read.
pub fn place(text: &str, thing: Placed, corners: &[Vec3]) -> Option<String> {
    let changes = parsed(text, |tree, _| {
        let (_, statement) = things(tree).find(|(other, _)| *other == thing)?;
        let set = |property, corner| set(text, statement, property, corner);
        match (thing, corners) {
            (Placed::Actor(_), &[at]) => set("position", at),
            (Placed::Point(_), &[at]) => renumber(statement, at),
            (Placed::Zone(_), &[low, high]) => Some([set("from", low)?, set("to", high)?].concat()),
            _ => None,
        }
    });
    Some(splice(text, changes.ok()??))
}

fn things<'a>(tree: &'a [Statement<'a>]) -> impl Iterator<Item = (Placed, &'a Statement<'a>)> {
    let all = move |word, first: usize, thing: fn(usize) -> Placed| {
        (first..).map(thing).zip(tree.iter().filter(move |it| it.head.is(word)))
    };
    let actors = all("hero", 0, Placed::Actor).chain(all("actor", 1, Placed::Actor));
    actors.chain(all("point", 0, Placed::Point)).chain(all("zone", 0, Placed::Zone))
}

fn words<'a>(statement: &Statement<'a>) -> impl Iterator<Item = Token<'a>> {
    let mut values = statement.values();
    std::iter::from_fn(move || values.take_if(|_| true)).filter(|it| it.kind != Kind::Comma)
}

/// Of the three numbers that end a statement, those that are already right stay as they are spelt.
fn renumber(statement: &Statement<'_>, at: Vec3) -> Option<Vec<Change>> {
    let numbers: Vec<_> = words(statement).filter(|it| it.kind == Kind::Number).collect();
    let pairs = numbers.last_chunk::<3>()?.iter().zip(at.to_array());
    let wrong = pairs.filter(|(token, new)| value::number(token.text) != Some((*new).into()));
    Some(wrong.map(|(token, new)| (token.span(), new.to_string())).collect())
}

/// A property that was left out goes first in its block, laid out as the one that follows it.
fn set(text: &str, block: &Statement<'_>, property: &str, at: Vec3) -> Option<Vec<Change>> {
    if let Some(line) = block.children().iter().find(|line| line.head.is(property)) {
        return renumber(line, at);
    }
    let line = format!("{property} {}, {}, {}", at.x, at.y, at.z);
    let header = block.span().end;
    let brace = super::lexer::tokens(&text[header..]).find(|it| it.kind == Kind::Open);
    let inside = header + block.block.as_ref().and(brace)?.span().end;
    let first = block.children().first().map_or(inside, |first| first.span().start);
    let (at, new) = match text[inside..first].rsplit_once('\n') {
        Some((_, indent)) => (first, format!("{line}\n{indent}")),
        None => (inside, format!(" {line};")),
    };
    Some(vec![(at..at, new)])
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "point 1 2 3\nPOINT well 0x10,\t+2,  3 # deep\nactor cat {\n\tentity 1\n}\n\
        zone scenario yard { to 4, 5, 6; from 1, 2, 3 }\nzone exit {}\nhero { position 1, 2, 3 }";

    #[test]
    fn only_the_numbers_that_differ_change() {
        let (a, b) = (Vec3::new(16, 2, -9), Vec3::new(4, 50, 6));
        for (thing, corners, old, new) in [
            (Placed::Point(0), &[a][..], "point 1 2 3", "point 16 2 -9"),
            (Placed::Point(1), &[a], "+2,  3", "+2,  -9"),
            (Placed::Actor(0), &[b], "position 1, 2, 3", "position 4, 50, 6"),
            (Placed::Actor(1), &[b], "entity", "position 4, 50, 6\n\tentity"),
            (Placed::Zone(0), &[a, b], "5, 6; from 1, 2, 3", "50, 6; from 16, 2, -9"),
            (Placed::Zone(1), &[a, b], "{}", "{ from 16, 2, -9; to 4, 50, 6;}"),
        ] {
            assert_eq!(place(TEXT, thing, corners), Some(TEXT.replace(old, new)));
        }
    }

    #[test]
    fn what_is_not_there_cannot_be_moved() {
        assert_eq!(place(TEXT, Placed::Point(2), &[Vec3::ZERO]), None);
        assert_eq!(place(TEXT, Placed::Zone(0), &[Vec3::ZERO]), None);
        assert_eq!(place("hero {", Placed::Actor(0), &[Vec3::ZERO]), None);
    }

    #[test]
    fn names_follow_the_order_of_the_file() {
        let named = |it: Placement| Some(format!("{:?} {} {}", it.thing, it.name?, it.line));
        let found: Vec<_> = placements(TEXT).into_iter().filter_map(named).collect();
        assert_eq!(found, ["Actor(1) cat 3", "Point(1) well 2", "Zone(0) yard 6"]);
    }
}
