//! Libraries of blocks.

use std::collections::BTreeSet;
use std::fmt::Write;

use lba2_formats::room::{Block, Code, Collision, Ground, Library, Part};
use lba2_formats::{BrickId, Namespace};
use lba2_lang::{Names, Spot};
use serde::Deserialize;
use toml::Spanned;

use super::rules;
use super::words::{self, Word};
use crate::asset::{Asset, Compiled, Context, Decompiled, Sources};
use crate::check::At;
use crate::diff::{Outline, Row, compare_rows};
use crate::forms::toml::resolve;
use crate::kinds::{Kind, Layout};
use crate::project::Text;
use crate::record::RecordId;
use crate::refs::{Reference, References};
use crate::{Cause, Detail, Finding, Location};

pub(super) struct Libraries;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Source {
    #[serde(default)]
    block: Vec<BlockSource>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BlockSource {
    number: Spanned<u16>,
    #[serde(default, deserialize_with = "crate::forms::toml::exactly")]
    size: Option<[u8; 3]>,
    #[serde(default)]
    footstep: u8,
    ground: Option<Word>,
    parts: Spanned<Vec<PartSource>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PartSource {
    brick: Option<Word>,
    collision: Option<Word>,
    /// A code other than the block's, which the engine does not read.
    unused_code: Option<u8>,
}

impl BlockSource {
    fn compile(&self, names: &Names, text: &Text) -> Result<Block, Vec<Finding>> {
        let named = |word: &Option<Word>, names, default| {
            word.as_ref().map_or(Ok(default), |word| words::read(word, names, text))
        };
        let code = Code::new(self.footstep, Ground(named(&self.ground, Ground::NAMES, 0)?));
        let code = code.ok_or_else(|| {
            text.error(Some(self.number.span()), "`footstep` and `ground` run from 0 to 15")
        })?;
        let (size, parts) = (self.size.unwrap_or([1; 3]), self.parts.get_ref());
        let cells: usize = size.map(usize::from).iter().product();
        if parts.len() != cells {
            let message = format!("size {size:?} needs {cells} parts, not {}", parts.len());
            return Err(text.error(Some(self.parts.span()), message));
        }
        let part = |(index, part): (usize, &PartSource)| {
            let brick = part.brick.as_ref().map(|it| resolve(it, Namespace::Brick, names, text));
            Ok(Part {
                collision: Collision(named(&part.collision, Collision::NAMES, Collision::SOLID.0)?),
                code: part.unused_code.filter(|_| index > 0).map_or(code, Code),
                brick: brick.transpose()?.map(BrickId),
            })
        };
        let parts: Result<_, Vec<_>> = parts.iter().enumerate().map(part).collect();
        Ok(Block { size, parts: parts? })
    }
}

type Fields = Vec<(&'static str, String)>;

fn block_fields(block: &Block) -> Fields {
    let ground = words::show(block.code().ground().0, Ground::NAMES);
    let footstep = block.code().footstep().to_string();
    vec![("size", format!("{:?}", block.size)), ("footstep", footstep), ("ground", ground)]
}

fn part_fields(part: &Part, block: &Block) -> Fields {
    let brick = part.brick.map(|brick| ("brick", brick.0.to_string()));
    let collision = ("collision", words::show(part.collision.0, Collision::NAMES));
    let code = (part.code != block.code()).then(|| ("unused_code", part.code.0.to_string()));
    brick.into_iter().chain([collision]).chain(code).collect()
}

fn outline(library: &Library) -> Outline {
    let mut rows = Outline::new();
    for (number, block) in (1..).zip(&library.blocks) {
        rows.push((String::new(), Row::new(format!("block {number}"), block_fields(block))));
        rows.extend(block.parts.iter().enumerate().map(|(index, part)| {
            let head = format!("block {number} part {index}");
            (String::new(), Row::new(head, part_fields(part, block)))
        }));
    }
    rows
}

fn read(asset: Asset<'_>) -> Result<Library, Cause> {
    Ok(Library::read(&asset.content()?)?)
}

impl Kind for Libraries {
    /// Early, since rooms take the sizes of blocks from here.
    fn layout(&self) -> Layout {
        Layout::new("libraries", "rooms/libraries", &["toml"]).of(Namespace::Library).early()
    }

    fn decompile(&self, asset: Asset<'_>, _: &Context<'_>) -> Result<Decompiled, Cause> {
        let mut out = String::from("# A block's parts run along x, then y, then z.\n");
        let assign = |(key, value)| format!("{key} = {value}");
        let defaults = block_fields(&Block { size: [1; 3], parts: Vec::new() });
        for (number, block) in (1..).zip(&read(asset)?.blocks) {
            writeln!(out, "\n[[block]]\nnumber = {number}")?;
            for field in block_fields(block).into_iter().filter(|it| !defaults.contains(it)) {
                writeln!(out, "{}", assign(field))?;
            }
            let fields = |part| Vec::from_iter(part_fields(part, block).into_iter().map(assign));
            let parts = block.parts.iter().map(|part| format!("{{ {} }}", fields(part).join(", ")));
            match &Vec::from_iter(parts)[..] {
                parts @ ([] | [_]) => writeln!(out, "parts = [{}]", parts.concat())?,
                parts => writeln!(out, "parts = [\n    {},\n]", parts.join(",\n    "))?,
            }
        }
        Ok(Decompiled::default().with("toml", out))
    }

    fn compile(&self, sources: &Sources, context: &Context<'_>) -> Result<Compiled, Vec<Finding>> {
        let (source, text) = sources.toml::<Source>("toml")?;
        let (mut blocks, mut seen) = (Vec::new(), BTreeSet::new());
        for block in &source.block {
            let number = usize::from(*block.number.get_ref());
            if number == 0 || !seen.insert(number) {
                let message = "each block needs a number of its own, from 1 up";
                return Err(text.error(Some(block.number.span()), message));
            }
            blocks.resize(blocks.len().max(number), Block::default());
            blocks[number - 1] = block.compile(context.names, &text)?;
        }
        let bytes = Library { blocks }.to_bytes().map_err(|e| text.error(None, e.cause()))?;
        Ok(Compiled::default().with(sources.id.clone(), bytes))
    }

    /// A spot's index is a block's number.
    fn locate(
        &self,
        sources: &Sources,
        _: &RecordId,
        spots: &[Spot],
        _: &Context<'_>,
    ) -> Vec<Option<Location>> {
        let Ok((source, text)) = sources.toml::<Source>("toml") else { return Vec::new() };
        let numbers = || source.block.iter().map(|block| &block.number);
        let find = |spot: &Spot| numbers().find(|it| Some((*it.get_ref()).into()) == spot.index);
        spots.iter().map(|spot| find(spot).map(|number| text.location(number.span()))).collect()
    }

    fn describe(&self, spot: &Spot) -> String {
        spot.index.map(|number| format!("block {number}")).unwrap_or_default()
    }

    fn references(&self, asset: Asset<'_>) -> References {
        let Ok(library) = read(asset) else { return References::UNKNOWN };
        let of_block = |(number, block): (usize, &Block)| {
            let bricks = BTreeSet::from_iter(block.parts.iter().filter_map(|part| part.brick));
            bricks.into_iter().map(move |brick| {
                Reference::to(Namespace::Brick, brick.0.into(), Spot::item(number), "block")
            })
        };
        References {
            found: (1..).zip(&library.blocks).flat_map(of_block).collect(),
            partial: false,
        }
    }

    fn check(&self, asset: Asset<'_>, at: &mut At<'_, '_>) -> Result<(), Cause> {
        read(asset).map(|library| rules::library(&library, at))
    }

    fn compare(&self, sides: [(Asset<'_>, &Context<'_>); 2]) -> Vec<Detail> {
        match sides.map(|(asset, _)| read(asset)) {
            [Ok(old), Ok(new)] => compare_rows(&outline(&old), &outline(&new)),
            _ => Vec::new(),
        }
    }
}
