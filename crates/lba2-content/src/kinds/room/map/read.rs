//! From maps and boxes to cells.

use std::collections::HashMap;
use std::num::NonZeroU8;

use lba2_formats::room::{Cell, Cells, Collision, Library};
use lba2_lang::{Span, Spot};
use serde::Deserialize;
use toml::Spanned;

use super::words::{self, Word};
use super::{EMPTY, MOST_PARTS, has_usable_size, parts};
use crate::asset::Sources;
use crate::project::Text;
use crate::{Finding, Location, forms};

const MOST_FILLS: usize = 4096;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(in super::super) struct Key {
    symbol: Spanned<String>,
    block: Option<NonZeroU8>,
    #[serde(default, deserialize_with = "crate::forms::toml::exactly")]
    size: Option<[u8; 3]>,
    part: Option<u8>,
    collision: Option<Word>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(in super::super) struct Layer {
    y: Spanned<u8>,
    height: Option<NonZeroU8>,
    map: Spanned<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(in super::super) struct Fill {
    symbol: Spanned<String>,
    #[serde(deserialize_with = "crate::forms::toml::exactly")]
    from: Spanned<[u8; 3]>,
    #[serde(deserialize_with = "crate::forms::toml::exactly")]
    to: Spanned<[u8; 3]>,
}

/// The keys that rooms and fragments share.
pub(in super::super) struct Drawing<'a> {
    pub(in super::super) text: &'a Text,
    pub(in super::super) origin: [u8; 2],
    pub(in super::super) legend: &'a [Key],
    pub(in super::super) fills: &'a [Fill],
    pub(in super::super) layers: &'a [Layer],
}

/// What a symbol puts down: its first cell, and the size of the block that this starts.
#[derive(Clone, Copy, PartialEq)]
struct Stamp(Cell, Option<[u8; 3]>);

type Canvas = Cells<Option<Stamp>>;

impl Drawing<'_> {
    /// Fills go down first, then the layers. `library` has the sizes that the legend leaves out.
    pub(in super::super) fn cells(
        &self,
        size: [u8; 3],
        library: &Library,
    ) -> Result<Cells, Vec<Finding>> {
        let stamps = self.stamps(library)?;
        let mut canvas = Cells::filled(size, None);
        if let Some(extra) = self.fills.get(MOST_FILLS) {
            return self.fail(extra.symbol.span(), format!("the limit is {MOST_FILLS} fills"));
        }
        self.fills.iter().try_for_each(|fill| self.fill(fill, &stamps, &mut canvas))?;
        self.layers.iter().try_for_each(|layer| self.layer(layer, &stamps, &mut canvas))?;

        let mut cells = Cells::filled(size, Cell::EMPTY);
        let drawn: Vec<_> = canvas.iter().filter_map(|(place, it)| it.and(Some(place))).collect();
        for corner in drawn {
            let Some(stamp @ Stamp(first, size)) = canvas.get(corner).flatten() else { continue };
            for (place, part) in parts(corner, size.unwrap_or([1; 3])) {
                if let (Some(left), Some(cell)) = (canvas.get_mut(place), cells.get_mut(place))
                    && left.take_if(|left| *left == stamp).is_some()
                {
                    *cell = Cell { part: first.part + part, ..first };
                }
            }
        }
        Ok(cells)
    }

    fn fail<T>(&self, span: Span, message: impl ToString) -> Result<T, Vec<Finding>> {
        Err(self.text.error(Some(span), message))
    }

    /// How many characters each symbol has.
    fn width(&self) -> usize {
        self.legend.first().map_or(1, |key| key.symbol.get_ref().chars().count().max(1))
    }

    fn stamps(&self, library: &Library) -> Result<HashMap<&str, Stamp>, Vec<Finding>> {
        let mut stamps = HashMap::new();
        for key in self.legend {
            let (symbol, span) = (key.symbol.get_ref(), key.symbol.span());
            if symbol.chars().count() != self.width() {
                return self.fail(span, "all symbols need the same number of characters");
            }
            if symbol.contains(|letter: char| letter == EMPTY || letter.is_whitespace()) {
                return self.fail(span, "a symbol cannot have a space or `.`, which means empty");
            }
            let stamp = match (key.block.map(u8::from), key.size, key.part, &key.collision) {
                (Some(block), None, Some(part), None) => Stamp(Cell { block, part }, None),
                (Some(block), size, None, None) => {
                    let known = library.block(block).map(|block| block.size);
                    let size = size.or(known.filter(|&size| has_usable_size(size)));
                    Stamp(Cell { block, part: 0 }, size)
                }
                (None, None, None, Some(word)) => {
                    let collision = Collision(words::read(word, Collision::NAMES, self.text)?);
                    Stamp(Cell::invisible(collision), None)
                }
                _ => {
                    let forms = "give `block`, perhaps with `size` or `part`, or `collision` alone";
                    return self.fail(span, forms);
                }
            };
            if !stamp.1.is_none_or(has_usable_size) {
                return self.fail(span, format!("a block's size is 1 to {MOST_PARTS} cells"));
            }
            if stamps.insert(symbol.as_str(), stamp).is_some() {
                return self.fail(span, format!("`{symbol}` is in the legend twice"));
            }
        }
        Ok(stamps)
    }

    fn fill(
        &self,
        Fill { symbol, from, to }: &Fill,
        stamps: &HashMap<&str, Stamp>,
        canvas: &mut Canvas,
    ) -> Result<(), Vec<Finding>> {
        let stamp = look_up(symbol.get_ref(), stamps).or_else(|e| self.fail(symbol.span(), e))?;
        let place = |corner: &Spanned<[u8; 3]>| match corner.get_ref().map(usize::from) {
            place if canvas.get(place).is_some() => Ok(place),
            place => self.fail(corner.span(), outside(place, canvas)),
        };
        let (from, to) = (place(from)?, place(to)?);
        let along = |axis: usize| from[axis].min(to[axis])..=from[axis].max(to[axis]);
        for (x, z) in along(2).flat_map(|z| along(0).map(move |x| (x, z))) {
            along(1).for_each(|y| _ = canvas.get_mut([x, y, z]).map(|cell| *cell = stamp));
        }
        Ok(())
    }

    fn layer(
        &self,
        Layer { y, height, map }: &Layer,
        stamps: &HashMap<&str, Stamp>,
        canvas: &mut Canvas,
    ) -> Result<(), Vec<Finding>> {
        let bottom = usize::from(*y.get_ref());
        let levels = bottom..bottom + height.map_or(1, |height| height.get().into());
        if let count = canvas.size()[1]
            && levels.end > count.into()
        {
            let message = format!("the layer reaches y {}, of {count} levels", levels.end - 1);
            return self.fail(y.span(), message);
        }
        let ([left, top], width) = (self.origin.map(usize::from), self.width());
        let rows = map.get_ref().lines().map(str::trim).filter(|row| !row.is_empty());
        let (mut rest, mut first_length) = (map.span(), None);
        for (z, row) in (top..).zip(rows) {
            // A row that was written with escapes is not in the file as it is here.
            let start = self.text[rest.clone()].find(row).map(|offset| rest.start + offset);
            rest.start = start.map_or(rest.start, |start| start + row.len());
            let span = |a, b| start.map_or(map.span(), |start| start + a..start + b);
            let length = row.chars().count();
            if length != *first_length.get_or_insert(length.next_multiple_of(width)) {
                let needed = first_length.unwrap_or_default();
                let message = format!("this row has {length} characters, and needs {needed}");
                return self.fail(span(0, row.len()), message);
            }
            let starts = row.char_indices().map(|(offset, _)| offset).step_by(width);
            let ends = starts.clone().skip(1).chain([row.len()]);
            for (x, (a, b)) in (left..).zip(starts.zip(ends)) {
                let stamp = look_up(&row[a..b], stamps).or_else(|e| self.fail(span(a, b), e))?;
                for place in levels.clone().filter(|_| stamp.is_some()).map(|y| [x, y, z]) {
                    match canvas.get_mut(place) {
                        Some(cell) => *cell = stamp,
                        None => return self.fail(span(a, b), outside(place, canvas)),
                    }
                }
            }
        }
        Ok(())
    }
}

fn look_up(symbol: &str, stamps: &HashMap<&str, Stamp>) -> Result<Option<Stamp>, String> {
    if !symbol.is_empty() && symbol.chars().all(|letter| letter == EMPTY) {
        return Ok(None);
    }
    let unknown = || format!("`{symbol}` is not in the legend; an empty cell is `{EMPTY}`");
    stamps.get(symbol).copied().map(Some).ok_or_else(unknown)
}

fn outside(place: [usize; 3], canvas: &Canvas) -> String {
    let [x, y, z] = canvas.size();
    format!("cell {place:?} is outside the {x} × {y} × {z} cells, which count from 0")
}

/// Finds spots. One with the field `legend` has a block's number for its index.
pub(in super::super) fn locate(sources: &Sources, spots: &[Spot]) -> Vec<Option<Location>> {
    #[derive(Deserialize)]
    struct Legend {
        legend: Vec<Key>,
    }
    let legend = sources.toml("toml").map_or(Vec::new(), |(Legend { legend }, _)| legend);
    let in_legend = |spot: &Spot| {
        let is_block = |key: &Key| Some(key.block.map_or(0, u8::from).into()) == spot.index;
        let mut spot = *spot;
        spot.index = legend.iter().position(is_block);
        spot
    };
    forms::toml::locate(sources, &Vec::from_iter(spots.iter().map(in_legend)))
}
