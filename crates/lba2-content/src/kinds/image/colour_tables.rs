//! Colour tables: the palette of a place, with its shading and blending.

use lba2_formats::island::IslandFiles;
use lba2_formats::palette::{ColourTable, ColourTables, Palette};
use lba2_formats::{Colour, EntryId};
use serde::Deserialize;

use super::{Slots, in_slots, palettes};
use crate::asset::{Asset, Compiled, Context, Decompiled, Sources};
use crate::check::At;
use crate::forms::picture::{Colours, Matching, Picture, closest};
use crate::kinds::{Kind, Layout};
use crate::{Cause, Detail, Finding};

const PALETTE: &str = "palette.png";
const SHADE: &str = "shade.png";
const BLEND: &str = "blend.png";
const SIDE: usize = 256;
/// Of light, and of fog.
const LEVELS: u8 = 16;

const SLOTS: Slots = Slots(|entry| {
    let island = IslandFiles::ALL.iter().find(|island| island.colours() == *entry);
    island.map(|island| if *entry == EntryId::INTERIOR_COLOURS { "interior" } else { island.name })
});

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    version: i32,
    normal_light: u8,
    fog_colour: i32,
    #[serde(deserialize_with = "crate::forms::toml::exactly")]
    shade_percent: [i32; 2],
    #[serde(deserialize_with = "crate::forms::toml::exactly")]
    blend_percent: [i32; 2],
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: 0,
            normal_light: 12,
            fog_colour: 0,
            shade_percent: [0, 125],
            blend_percent: [50, 50],
        }
    }
}

pub(super) struct Tables;

impl Kind for Tables {
    fn layout(&self) -> Layout {
        Layout::new("colour tables", "images/colours", &["toml", PALETTE, SHADE, BLEND]).early()
    }

    in_slots!(SLOTS);

    fn decompile(&self, asset: Asset<'_>, _: &Context<'_>) -> Result<Decompiled, Cause> {
        let ColourTables {
            version,
            palette,
            shade,
            blend,
            shade_percent,
            normal_shade_row,
            fog_colour,
            blend_percent,
        } = ColourTables::read(&asset.content()?)?;
        let settings = format!(
            "normal_light = {normal_shade_row} # the light level, of 16, that shows colours unshaded\n\
             fog_colour = {fog_colour}\n\n\
             # What the tables were made with. A table that has no file is made from these.\n\
             shade_percent = {shade_percent:?}\nblend_percent = {blend_percent:?}\n"
        );
        let version = if version == 0 { String::new() } else { format!("version = {version}\n") };
        Ok(Decompiled::default()
            .with("toml", version + &settings)
            .with(PALETTE, palettes::to_swatch(&palette)?)
            .with(SHADE, picture(&shade).to_png(&palette)?)
            .with(BLEND, picture(&blend).to_png(&palette)?))
    }

    fn compile(&self, sources: &Sources, context: &Context<'_>) -> Result<Compiled, Vec<Finding>> {
        let settings = sources.optional("toml").map(|_| sources.toml("toml")).transpose()?;
        let settings: Settings = settings.map(|(settings, _)| settings).unwrap_or_default();
        let palette = palettes::from_swatch(sources.file(PALETTE)?)?;
        let old = context.base.record(&sources.id).ok().flatten();
        let old = old.and_then(|old| ColourTables::read(&old).ok());
        let base = old.as_ref().map_or(&palette, |old| &old.palette).clone();
        let colours = Colours { base, now: palette.clone() };

        let mut warnings = Vec::new();
        let mut table = |suffix, old: Option<&ColourTable>| -> Result<_, Vec<Finding>> {
            let Some(file) = sources.optional(suffix) else { return Ok(None) };
            let (drawn, warning) = Matching::any(&colours, old.map(picture).as_ref()).read(file)?;
            warnings.extend(warning);
            let entries = drawn.sized(SIDE, SIDE).map_err(|cause| file.error(cause))?;
            let entry = |row, colour: Colour| usize::from(row) * SIDE + usize::from(colour.0);
            Ok(Some(ColourTable::from_fn(|row: u8, colour| Colour(entries[entry(row, colour)]))))
        };
        let shade = table(SHADE, old.as_ref().map(|old| &old.shade))?;
        let blend = table(BLEND, old.as_ref().map(|old| &old.blend))?;
        let tables = ColourTables {
            version: settings.version,
            shade: shade.unwrap_or_else(|| settings.shade(&palette)),
            blend: blend.unwrap_or_else(|| settings.blend(&palette)),
            palette,
            shade_percent: settings.shade_percent,
            normal_shade_row: settings.normal_light,
            fog_colour: settings.fog_colour,
            blend_percent: settings.blend_percent,
        };
        Ok(Compiled::default().with(sources.id.clone(), tables.to_bytes()).warn(warnings))
    }

    fn check(&self, asset: Asset<'_>, _: &mut At<'_, '_>) -> Result<(), Cause> {
        Ok(ColourTables::read(&asset.content()?).map(drop)?)
    }

    fn compare(&self, sides: [(Asset<'_>, &Context<'_>); 2]) -> Vec<Detail> {
        palettes::compare_with_palette(self, sides, |asset| {
            Ok(ColourTables::read(&asset.content()?)?.palette)
        })
    }
}

fn picture(table: &ColourTable) -> Picture {
    Picture {
        width: SIDE,
        height: SIDE,
        pixels: table.entries().iter().copied().map(Some).collect(),
    }
}

impl Settings {
    fn shade(&self, palette: &Palette) -> ColourTable {
        let fog = palette.0[usize::from(self.fog_colour as u8)].map(f64::from);
        let [darkest, brightest] = self.shade_percent.map(|percent| f64::from(percent) / 100.0);
        let share = |level: u8| f64::from(level) / f64::from(LEVELS - 1);
        ColourTable::from_fn(|row, colour| {
            if row == self.normal_light {
                return colour;
            }
            let light = darkest + (brightest - darkest) * share(row % LEVELS);
            let lit = palette.0[usize::from(colour.0)].map(|c| (f64::from(c) * light).min(255.0));
            mix(palette, lit, fog, share(row / LEVELS))
        })
    }

    fn blend(&self, palette: &Palette) -> ColourTable {
        let opacity = self.blend_percent.map(f64::from).iter().sum::<f64>() / 200.0;
        let rgb = |index: u8| palette.0[usize::from(index)].map(f64::from);
        ColourTable::from_fn(|top, under| mix(palette, rgb(under.0), rgb(top), opacity))
    }
}

/// The colour nearest to the one that is `share` of the way between two others.
fn mix(palette: &Palette, from: [f64; 3], to: [f64; 3], share: f64) -> Colour {
    let rgb = std::array::from_fn(|c| (from[c] + (to[c] - from[c]) * share).round() as u8);
    Colour(closest(palette, rgb, 0))
}
