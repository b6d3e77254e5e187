//! From cells to maps.

use std::collections::BTreeMap;
use std::fmt::Write;

use lba2_formats::room::{Cell, Cells, Collision, Library};

use super::{EMPTY, has_usable_size, parts, words};
use crate::Cause;

const ALPHABET: &[u8] =
    b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789#$%&*+-/:<=>?@^_|~";

/// What a symbol stands for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Meaning {
    Block(u8, [u8; 3]),
    Cell(Cell),
}

/// The keys `origin`, `legend` and `layer`. The library tells which cells make up whole blocks.
pub(in super::super) fn write(cells: &Cells, library: &Library) -> Result<String, Cause> {
    let meanings = meanings(cells, library);
    let (mut symbols, mut low, mut high) = (BTreeMap::new(), [usize::MAX; 3], [0; 3]);
    for (place, meaning) in meanings.iter().filter_map(|(place, it)| Some((place, it?))) {
        symbols.insert(meaning, String::new());
        for axis in 0..3 {
            (low[axis], high[axis]) = (low[axis].min(place[axis]), high[axis].max(place[axis]));
        }
    }
    let Some(last) = symbols.len().checked_sub(1) else { return Ok(String::new()) };
    let width = last.max(1).ilog(ALPHABET.len()) + 1;

    let mut out = format!("origin = [{}, {}] # x and z of each map's top left\n", low[0], low[2]);
    out += "legend = [\n";
    for (index, (meaning, symbol)) in symbols.iter_mut().enumerate() {
        let letter = |digit| ALPHABET[index / ALPHABET.len().pow(digit) % ALPHABET.len()];
        symbol.extend((0..width).rev().map(letter).map(char::from));
        let fields = match *meaning {
            Meaning::Block(block, [1, 1, 1]) => format!("block = {block}"),
            Meaning::Block(block, size) => format!("block = {block}, size = {size:?}"),
            Meaning::Cell(Cell { block: 0, part }) => {
                format!("collision = {}", words::show(part, Collision::NAMES))
            }
            Meaning::Cell(Cell { block, part }) => format!("block = {block}, part = {part}"),
        };
        writeln!(out, "    {{ symbol = \"{symbol}\", {fields} }},")?;
    }
    out += "]\n";

    let empty = EMPTY.to_string().repeat(width as usize);
    let symbol = |place| meanings.get(place).flatten().map_or(&*empty, |it| &symbols[&it]);
    let map = |y| {
        let row = |z| (low[0]..=high[0]).map(move |x| symbol([x, y, z])).chain(["\n"]);
        (y, (low[2]..=high[2]).flat_map(row).collect::<String>())
    };
    let maps: Vec<_> = (low[1]..=high[1]).map(map).collect();
    for run in maps.chunk_by(|below, above| below.1 == above.1) {
        let (y, map) = &run[0];
        if map.contains(|letter| letter != EMPTY && letter != '\n') {
            let height =
                if run.len() > 1 { format!("height = {}\n", run.len()) } else { "".into() };
            write!(out, "\n[[layer]]\ny = {y}\n{height}map = '''\n{map}'''\n")?;
        }
    }
    Ok(out)
}

/// Finds the whole blocks just as reading will place them. Any other cell names its part.
fn meanings(cells: &Cells, library: &Library) -> Cells<Option<Meaning>> {
    let mut meanings = Cells::filled(cells.size(), None);
    for (corner, cell) in cells.occupied() {
        let Some(meaning @ None) = meanings.get_mut(corner) else { continue };
        let size = library.block(cell.block).map(|block| block.size);
        let Some(size) = size.filter(|&size| cell.part == 0 && has_usable_size(size)) else {
            *meaning = Some(Meaning::Cell(cell));
            continue;
        };
        for (place, part) in parts(corner, size) {
            if let (Some(found), Some(meaning @ None)) = (cells.get(place), meanings.get_mut(place))
                && found.block == cell.block
            {
                let fits = found.part == part;
                *meaning = Some(if fits {
                    Meaning::Block(cell.block, size)
                } else {
                    Meaning::Cell(found)
                });
            }
        }
    }
    meanings
}
