//! `islands/NAME/cubes/NN.*`: one cube's settings, decor and terrain.

use lba2_formats::Namespace;
use lba2_formats::island::{Cube, CubeId, CubePart, Decor, IslandFiles, Lattice, Settings};
use lba2_lang::Spot;

use super::layers::{self, LAYERS};
use super::{FOLDER, Terrain, check, decor, defaults, heights, settings, uv};
use crate::asset::{Asset, Compiled, Context, Decompiled, Sources};
use crate::check::At;
use crate::forms::picture::Colours;
use crate::kinds::{Kind, Layout};
use crate::project::Stem;
use crate::record::RecordId;
use crate::refs::{Access, Reference, References};
use crate::{Cause, Detail, Finding, diff};

const SUBFOLDER: &str = "cubes";
const SUFFIXES: [&str; 4 + LAYERS.len()] = {
    let mut suffixes = ["toml"; _];
    (suffixes[1], suffixes[2], suffixes[3]) = (heights::SUFFIX, uv::LIST, uv::PICTURE);
    let mut layer = 0;
    while layer < LAYERS.len() {
        suffixes[4 + layer] = LAYERS[layer].suffix;
        layer += 1;
    }
    suffixes
};

pub(super) struct Cubes;

fn holding(record: &RecordId) -> Option<(Terrain, CubeId)> {
    let (terrain, slot) = Terrain::holding(record)?;
    Some((terrain, CubePart::at(slot)?.0))
}

fn place(asset: &RecordId) -> (Terrain, CubeId) {
    holding(asset).expect("a cube is known by its settings")
}

impl Kind for Cubes {
    fn layout(&self) -> Layout {
        Layout::new("cubes", FOLDER, &SUFFIXES).exact().last()
    }

    fn owner(&self, record: &RecordId) -> Option<RecordId> {
        holding(record).map(|(terrain, id)| terrain.record(id.slot(CubePart::Settings)))
    }

    fn records(&self, asset: Asset<'_>) -> Vec<RecordId> {
        let (terrain, id) = place(asset.id);
        CubePart::ALL.map(|part| terrain.record(id.slot(part))).into()
    }

    fn stem(&self, asset: &RecordId) -> String {
        let (terrain, id) = place(asset);
        format!("{}/{SUBFOLDER}/{:02}", terrain.0.name, id.number())
    }

    fn recognise(&self, stem: &Stem) -> Option<RecordId> {
        let [island, subfolder] = &stem.folders[..] else { return None };
        let slot = CubeId::new(stem.number?)?.slot(CubePart::Settings);
        (subfolder == SUBFOLDER).then_some(Terrain(IslandFiles::named(island)?).record(slot))
    }

    fn decompile(&self, asset: Asset<'_>, context: &Context<'_>) -> Result<Decompiled, Cause> {
        let (terrain, id) = place(asset.id);
        let cube = terrain.cube(asset.game, id)?;
        let range = heights::Range::around(&cube.heights);
        let text = settings::print(&cube.settings, range) + &decor::print(&cube, context.names)?;
        let mut files = Decompiled::default()
            .with("toml", text)
            .with(heights::SUFFIX, heights::to_png(&cube.heights, range)?)
            .with(uv::LIST, uv::print(&cube.coordinates))
            .with(uv::PICTURE, uv::to_png(&cube)?);
        let colours = Colours::of(&terrain.0.colours(), context);
        for layer in LAYERS.iter().filter(|layer| layer.is_worth_showing(&cube)) {
            files = files.with(layer.suffix, layer.to_png(&cube, &colours.base)?);
        }
        Ok(files)
    }

    fn compile(&self, sources: &Sources, context: &Context<'_>) -> Result<Compiled, Vec<Finding>> {
        let (terrain, id) = place(&sources.id);
        let (written, text) = match sources.optional("toml") {
            Some(_) => sources.toml::<settings::Written>("toml")?,
            None => Default::default(),
        };
        let (heights, coarse) = heights::from_png(sources.file(heights::SUFFIX)?, written.heights)?;
        let mut cube = Cube {
            settings: written.settings(&text)?,
            decor: Vec::new(),
            triangles: Lattice::from_fn(|_, _| Default::default()),
            coordinates: uv::parse(sources)?,
            heights,
            vertices: Lattice::from_fn(|_, _| Default::default()),
        };
        let colours = Colours::of(&terrain.0.colours(), context);
        let mut compiled = Compiled::default().warn(coarse);
        defaults::clothe(&mut cube, &colours.now, sources.optional(uv::PICTURE).is_some());
        for layer in &LAYERS {
            let Some(file) = sources.optional(layer.suffix) else { continue };
            compiled = compiled.warn(layer.apply(file, &colours, &mut cube)?);
        }
        if let Some(file) = sources.optional(uv::PICTURE) {
            uv::apply(file, &mut cube)?;
        }
        if written.light.from_slope || sources.optional(layers::LIGHT).is_none() {
            defaults::light(&mut cube);
        }
        decor::Site { terrain, context, text: &text }.furnish(&mut cube, &written.decor)?;

        let entries = CubePart::ALL.into_iter().zip(cube.to_entries());
        for (part, entry) in entries.filter(|(_, entry)| !entry.is_empty()) {
            compiled = compiled.with(terrain.record(id.slot(part)), entry);
        }
        Ok(compiled)
    }

    fn describe(&self, spot: &Spot) -> String {
        spot.index.map(|index| format!("decor {index}")).unwrap_or_default()
    }

    fn references(&self, asset: Asset<'_>) -> References {
        let (terrain, id) = place(asset.id);
        let read = || -> Result<_, Cause> {
            let count = Settings::read(&asset.content()?)?.decor_count.try_into().unwrap_or(0);
            let decor = Decor::read_all(&terrain.entry(asset.game, id.slot(CubePart::Decor))?)?;
            Ok(decor.into_iter().take(count).enumerate())
        };
        let Ok(decor) = read() else { return References::UNKNOWN };
        let reference = |(index, decor): (usize, Decor)| {
            let variable = u8::try_from(decor.variable()?).ok()?.into();
            let (by, field) = decor::visibility_key(&decor);
            let spot = Spot::item(index).with_field(field);
            let reference = Reference::to(Namespace::GameVar, variable, spot, by);
            Some(Reference { access: Some(Access::Read), ..reference })
        };
        References { found: decor.filter_map(reference).collect(), partial: false }
    }

    fn check(&self, asset: Asset<'_>, at: &mut At<'_, '_>) -> Result<(), Cause> {
        let (terrain, id) = place(asset.id);
        check::cube(terrain, id, asset.game, at)
    }

    /// As for any sources, but with heights in world units rather than in shades of grey.
    fn compare(&self, sides: [(Asset<'_>, &Context<'_>); 2]) -> Vec<Detail> {
        let side = |(asset, context): (Asset<'_>, _)| {
            let (terrain, id) = place(asset.id);
            let mut source = self.decompile(asset, context).ok()?;
            source.files.remove(heights::SUFFIX);
            Some((source, terrain.cube(asset.game, id).ok()?.heights))
        };
        let [Some(old), Some(new)] = sides.map(side) else { return Vec::new() };
        let mut details = diff::compare_sources(&old.0, &new.0);
        details.extend(heights::compare(&old.1, &new.1));
        details
    }
}
