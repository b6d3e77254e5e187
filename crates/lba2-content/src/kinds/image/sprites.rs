//! Sprites of the three banks, and bricks: a picture, its hot spot and its box.

mod form;

use std::sync::Arc;

use lba2_formats::sprite::{RunLengthSprite, Sprite, SpriteBox};
use lba2_formats::{ArchiveName, EntryId, Namespace};
use lba2_lang::Spot;

use self::form::Form;
use crate::asset::{Asset, Compiled, Context, Decompiled, Sources};
use crate::check::{At, rules};
use crate::forms::picture::{Colours, Matching, Picture};
use crate::kinds::{Kind, Layout};
use crate::record::RecordId;
use crate::table::Table;
use crate::{Cause, File, Finding, Game, Rule};

rules! {
    "Sprites and bricks"
    NO_BOX: Warning "boxless-sprite",
        "A frame, or an actor's sprite from 100 up, past the end of its box table.",
        "It uses other memory as the box and offset of an actor that shows it.",
        "Give it a box.";
    OUTSIZE_BRICK: Warning "outsize-brick",
        "A brick that reaches outside 48 × 38 pixels.",
        "It clips and redraws bricks by that size, so the rest may vanish or cover actors wrongly.",
        "Split the picture over several bricks.";
}

const BRICK_SIZE: [u8; 2] = [48, 38];
/// Actors take lower numbers from the effects' bank.
const FIRST_ACTOR_SPRITE: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bank {
    Effects,
    Actors,
    Frames,
    Bricks,
}

impl Bank {
    fn namespace(self) -> Namespace {
        match self {
            Self::Effects => Namespace::Sprite,
            Self::Actors => Namespace::ActorSprite,
            Self::Frames => Namespace::Frame,
            Self::Bricks => Namespace::Brick,
        }
    }

    fn boxes(self) -> Option<Table> {
        match self {
            Self::Effects => Some(Table::SpriteBoxes),
            Self::Actors => Some(Table::ActorSpriteBoxes),
            Self::Frames => Some(Table::FrameBoxes),
            Self::Bricks => None,
        }
    }

    fn box_of(self, sprite: &RecordId) -> Option<RecordId> {
        Some(RecordId::Item { table: self.boxes()?, index: sprite.number_in(self.namespace())? })
    }

    fn colours(self, context: &Context<'_>) -> Arc<Colours> {
        let entry = if self == Self::Bricks { EntryId::INTERIOR_COLOURS } else { EntryId::PALETTE };
        Colours::of(&entry, context)
    }

    /// The asset's picture, whichever way its bank stores it.
    fn read(self, asset: Asset<'_>) -> Result<Option<RunLengthSprite>, Cause> {
        let Some(entry) = asset.get(asset.id)? else { return Ok(None) };
        Ok(Some(match self {
            Self::Effects => {
                let Sprite { width, height, hot, pixels } = Sprite::read(&entry)?;
                let pixels =
                    pixels.into_iter().map(|index| (index != 0).then_some(index)).collect();
                RunLengthSprite { width, height, hot, pixels }
            }
            Self::Actors | Self::Frames => RunLengthSprite::read(&entry)?,
            Self::Bricks => uncropped(RunLengthSprite::read_brick(&entry)?),
        }))
    }

    fn write(self, sprite: &RunLengthSprite) -> Result<Vec<u8>, lba2_formats::Error> {
        let &RunLengthSprite { width, height, hot, ref pixels } = sprite;
        match self {
            Self::Effects => {
                let pixels = pixels.iter().map(|pixel| pixel.unwrap_or(0)).collect();
                Sprite { width, height, hot, pixels }.to_bytes()
            }
            Self::Actors | Self::Frames => sprite.to_bytes(),
            Self::Bricks => sprite.to_brick_bytes(),
        }
    }

    /// The picture in `file`, with no hot spot yet.
    fn import(
        self,
        file: &File,
        id: &RecordId,
        context: &Context<'_>,
    ) -> Result<(RunLengthSprite, Option<Finding>), Vec<Finding>> {
        let old = self.read(Asset { id, game: context.base }).ok().flatten().map(picture);
        let (colours, usable) =
            (self.colours(context), |index| index != 0 || self != Self::Effects);
        let matching = Matching { colours: &colours, usable: &usable, old: old.as_ref() };
        let (new, warning) = matching.read(file)?;
        let warning = old.and_then(|old| flattened(&old, &new, file)).or(warning);
        let Picture { width, height, pixels } = new;
        let [Ok(width), Ok(height)] = [width, height].map(u8::try_from) else {
            return Err(
                file.error(format!("it has {width} × {height} pixels; a side can have 255"))
            );
        };
        Ok((RunLengthSprite { width, height, hot: [0; 2], pixels }, warning))
    }

    /// A box that has no picture and says nothing needs no file, unless it ends its table.
    fn is_filler(self, id: &RecordId, record: &[u8], game: &Game) -> bool {
        let next =
            |table| Some(RecordId::Item { table, index: id.number_in(self.namespace())? + 1 });
        let followed = self.boxes().and_then(next).is_some_and(|next| game.has(&next));
        followed && !game.has(id) && record.iter().all(|&byte| byte == 0)
    }
}

impl Kind for Bank {
    fn layout(&self) -> Layout {
        let (plural, folder) = match self {
            Self::Effects => ("effect sprites", "sprites/effects"),
            Self::Actors => ("actor sprites", "sprites/actors"),
            Self::Frames => ("frames", "sprites/frames"),
            Self::Bricks => ("bricks", "rooms/bricks"),
        };
        Layout::new(plural, folder, &["png", "toml"]).of(self.namespace())
    }

    fn owner(&self, record: &RecordId) -> Option<RecordId> {
        let of_box = || record.index_in(self.boxes()?);
        RecordId::of(self.namespace(), record.number_in(self.namespace()).or_else(of_box)?)
    }

    fn records(&self, asset: Asset<'_>) -> Vec<RecordId> {
        [asset.id.clone()].into_iter().chain(self.box_of(asset.id)).collect()
    }

    fn decompile(&self, asset: Asset<'_>, context: &Context<'_>) -> Result<Decompiled, Cause> {
        let mut source = Decompiled::default();
        let record = self.box_of(asset.id).map(|id| asset.get(&id)).transpose()?.flatten();
        let sprite_box = match record {
            Some(record) if self.is_filler(asset.id, &record, asset.game) => return Ok(source),
            Some(record) => {
                Some(SpriteBox::read_table(&record).pop().ok_or("its box is cut short")?)
            }
            None => None,
        };
        let sprite = self.read(asset)?;
        let text = Form::write(*self, sprite.as_ref(), sprite_box);
        if !text.is_empty() {
            source = source.with("toml", text);
        }
        if let Some(sprite) = sprite.filter(|sprite| !sprite.pixels.is_empty()) {
            source = source.with("png", picture(sprite).to_png(&self.colours(context).base)?);
        }
        Ok(source)
    }

    fn compile(&self, sources: &Sources, context: &Context<'_>) -> Result<Compiled, Vec<Finding>> {
        let form = Form::read(*self, sources)?;
        let mut compiled = Compiled::default();
        let sprite = match (sources.optional("png"), form.blank) {
            (None, Some([width, height])) => {
                let pixels = vec![None; usize::from(width) * usize::from(height)];
                Some(RunLengthSprite { width, height, hot: [0; 2], pixels })
            }
            (None, None) if form.hot_spot.is_none() => None,
            _ => {
                let (sprite, warning) = self.import(sources.file("png")?, &sources.id, context)?;
                compiled = compiled.warn(warning);
                Some(sprite)
            }
        };
        let size = sprite.as_ref().map(|sprite| [sprite.width, sprite.height]);
        if let Some((sprite, size)) = sprite.zip(size) {
            let sprite = RunLengthSprite { hot: form.hot_spot(*self, size), ..sprite };
            let fail = |cause| vec![Finding::error("unreadable-file", &sources.id, cause)];
            compiled = compiled.with(sources.id.clone(), self.write(&sprite).map_err(fail)?);
        }
        // An archive of nothing but a default box would hide the one that a partial game lacks.
        let has_ress = context.game.archive_names().any(|name| *name == ArchiveName::RESS);
        let by_default = has_ress || context.base.archive_names().next().is_none();
        if let Some((record, sprite_box)) =
            self.box_of(&sources.id).zip(form.sprite_box(*self, size, by_default))
        {
            compiled = compiled.with(record, sprite_box.to_bytes());
        }
        Ok(compiled)
    }

    fn rules(&self) -> &'static [&'static Rule] {
        if *self == Self::Effects { RULES } else { &[] }
    }

    fn check(&self, asset: Asset<'_>, at: &mut At<'_, '_>) -> Result<(), Cause> {
        let Some(sprite) = self.read(asset)? else { return Ok(()) };
        let shown =
            *self == Self::Frames || (*self == Self::Actors && at.number() >= FIRST_ACTOR_SPRITE);
        let boxes = self.boxes().and_then(|table| asset.game.len(table).ok()).unwrap_or(0);
        let message = format_args!("there are only {boxes} boxes");
        at.raise_if(shown && (1..=at.number()).contains(&boxes), NO_BOX, Spot::whole(), message);
        let RunLengthSprite { width, height, hot: [x, y], .. } = sprite;
        let message = format_args!("the brick has {width} × {height} pixels from {x}, {y}");
        at.raise_if(
            *self == Self::Bricks && !fits_a_cell(&sprite),
            OUTSIZE_BRICK,
            Spot::whole(),
            message,
        );
        Ok(())
    }
}

fn picture(sprite: RunLengthSprite) -> Picture {
    Picture { width: sprite.width.into(), height: sprite.height.into(), pixels: sprite.pixels }
}

/// Some editors drop transparency when they save, which leaves one colour in every hole.
fn flattened(old: &Picture, new: &Picture, file: &File) -> Option<Finding> {
    let pairs = old.pixels.iter().zip(&new.pixels);
    let mut in_holes = pairs.filter(|(old, _)| old.is_none()).map(|(_, new)| *new);
    let colour = in_holes.next()??;
    let same_size = (old.width, old.height) == (new.width, new.height);
    (same_size && in_holes.all(|pixel| pixel == Some(colour))).then(|| {
        let message = format!("every pixel that is clear in the base now has colour {colour}");
        Finding::warning("lost-transparency", &file.path, message)
            .with_help("unless that is meant, save it with its transparency")
    })
}

fn fits_a_cell(brick: &RunLengthSprite) -> bool {
    let mut axes = brick.hot.into_iter().zip([brick.width, brick.height]).zip(BRICK_SIZE);
    axes.all(|((from, size), most)| from >= 0 && size.saturating_add_signed(from) <= most)
}

/// A brick with its offset turned into margins, so that its picture alone says everything.
fn uncropped(brick: RunLengthSprite) -> RunLengthSprite {
    if brick.hot == [0; 2] || brick.pixels.is_empty() || !fits_a_cell(&brick) {
        return brick;
    }
    let ([width, height], [left, top]) = (BRICK_SIZE, brick.hot.map(|offset| offset as usize));
    let mut pixels = vec![None; usize::from(width) * usize::from(height)];
    let lines = pixels.chunks_mut(width.into()).skip(top);
    for (line, row) in lines.zip(brick.pixels.chunks(brick.width.into())) {
        line[left..][..row.len()].copy_from_slice(row);
    }
    RunLengthSprite { width, height, hot: [0; 2], pixels }
}
