//! Models: characters, fixed objects and island decor.

mod assemble;
mod check;
mod faces;
mod materials;
pub(crate) mod model;
mod original;
mod outline;
mod paint;
mod pose;
mod skeleton;
mod sketch;

use lba2_formats::body::Body;
use lba2_formats::island::IslandFiles;
use lba2_formats::{ArchiveName, EntryId, Namespace};

use self::model::Look;
use self::original::Original;
use self::sketch::Sketch;
use super::{Kind, Layout};
use crate::asset::{Asset, Compiled, Context, Decompiled, Sources};
use crate::check::At;
use crate::diff::compare_rows;
use crate::forms::gltf::Document;
use crate::forms::gltf::read::Gltf;
use crate::forms::picture::Colours;
use crate::project::Stem;
use crate::record::RecordId;
use crate::{Cause, Detail, Finding, Rule};

pub(super) const KINDS: &[&dyn Kind] =
    &[&Bodies::Characters, &Bodies::Fixed, &Bodies::Interface, &Bodies::Decor];

const SUFFIXES: &[&str] = &["glb", "gltf"];
const INTERFACE: [(&str, EntryId); 5] = [
    ("game_over", ArchiveName::RESS.entry(7)),
    ("holomap_arrow", ArchiveName::HOLOMAP.entry(10)),
    ("holomap_short_arrow", ArchiveName::HOLOMAP.entry(11)),
    ("holomap_car", ArchiveName::HOLOMAP.entry(13)),
    ("holomap_dinofly", ArchiveName::HOLOMAP.entry(14)),
];
const DECOR_PAGE_SLOT: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Bodies {
    Characters,
    Fixed,
    Interface,
    Decor,
}

impl Bodies {
    /// The entry as the engine draws it, which for decor is without its bones.
    fn read(self, bytes: &[u8]) -> Result<Body, Cause> {
        let mut body = Body::read(bytes)?;
        if self == Self::Decor {
            body.flags &= !Body::ANIMATED;
        }
        Ok(body)
    }
}

/// The island to which a decor body belongs, and its number there.
fn decor(record: &RecordId) -> Option<(IslandFiles, usize)> {
    let island = IslandFiles::of(&record.archive())?;
    Some((island, record.slot_in(&island.models())?))
}

fn interface_name(record: &RecordId) -> Option<&'static str> {
    let is_it = |(_, entry): &(_, EntryId)| record.slot_in(&entry.archive) == Some(entry.slot);
    INTERFACE.into_iter().find(is_it).map(|(name, _)| name)
}

/// The entries that hold a body's palette and its texture page.
fn look_entries(record: &RecordId) -> (EntryId, EntryId) {
    match decor(record) {
        Some((island, _)) => (island.colours(), island.terrain().entry(DECOR_PAGE_SLOT)),
        None => (EntryId::PALETTE, EntryId::BODY_TEXTURES),
    }
}

impl Kind for Bodies {
    fn layout(&self) -> Layout {
        let at = |plural, folder| Layout::new(plural, folder, SUFFIXES);
        match self {
            Self::Characters => at("characters", "bodies/characters").of(Namespace::Character),
            Self::Fixed => at("fixed bodies", "bodies/fixed").of(Namespace::FixedBody),
            Self::Interface => at("interface bodies", "bodies/interface"),
            Self::Decor => at("decor bodies", "islands"),
        }
    }

    fn owner(&self, record: &RecordId) -> Option<RecordId> {
        let owned = match self.layout().namespace {
            Some(namespace) => record.number_in(namespace).is_some(),
            None if *self == Self::Decor => decor(record).is_some(),
            None => interface_name(record).is_some(),
        };
        owned.then(|| record.clone())
    }

    fn stem(&self, asset: &RecordId) -> String {
        match (decor(asset), interface_name(asset)) {
            (Some((island, number)), _) => format!("{}/decor/{number:03}", island.name),
            (_, Some(name)) => name.into(),
            _ => format!("{:03}", asset.asset().map_or(0, |(_, number)| number)),
        }
    }

    fn recognise(&self, stem: &Stem) -> Option<RecordId> {
        let entry = match (self, &stem.folders[..]) {
            (Self::Decor, [island, folder, ..]) if folder == "decor" => {
                IslandFiles::named(island)?.models().entry(stem.number?)
            }
            (Self::Interface, _) => INTERFACE.into_iter().find(|(name, _)| *name == stem.word)?.1,
            _ => return RecordId::of(self.layout().namespace?, stem.number?),
        };
        Some(RecordId::entry(entry))
    }

    fn is_companion(&self, path: &str) -> bool {
        (*self != Self::Decor || path.contains("/decor/"))
            && [".bin", ".png", ".jpg", ".jpeg"].iter().any(|suffix| path.ends_with(suffix))
    }

    fn decompile(&self, asset: Asset<'_>, context: &Context<'_>) -> Result<Decompiled, Cause> {
        let bytes = asset.content()?;
        let body = self.read(&bytes)?;
        if let Some(fault) = check::missing_point(&body) {
            return Err(fault.into());
        }
        let (colours, page) = look_entries(asset.id);
        let page = asset.game.record(&RecordId::entry(page)).ok().flatten().unwrap_or_default();
        let look = Look { palette: &Colours::of(&colours, context).base, page: &page };
        let mut document = Document::default();
        let nodes = model::add(&mut document, &body, look);
        document.get_mut("nodes", nodes.root)["extras"] = original::to_extras(&bytes);
        Ok(Decompiled::default().with("glb", document.into_glb(&nodes.scene)))
    }

    fn compile(&self, sources: &Sources, context: &Context<'_>) -> Result<Compiled, Vec<Finding>> {
        let file = match sources.optional("gltf") {
            Some(file) if sources.is_own("glb") => {
                return Err(file.error("there is also a .glb of this name; keep one of the two"));
            }
            Some(file) => file,
            None => sources.file("glb")?,
        };
        let gltf = Gltf::open(file, context.files)?;
        let earlier =
            original::from_extras(&gltf).or_else(|| context.base.record(&sources.id).ok()?);
        let earlier = earlier.and_then(|bytes| self.read(&bytes).ok()).unwrap_or_default();
        let posed = *self == Self::Characters || earlier.flags & Body::ANIMATED != 0;
        let colours = Colours::of(&look_entries(&sources.id).0, context);
        let build = || -> Result<_, Cause> {
            let sketch = Sketch::read(&gltf, posed, &colours)?;
            let body = assemble::body(&sketch, Original::fitted(earlier, &sketch))?;
            Ok((body.to_bytes()?, sketch.notes))
        };
        let (bytes, notes) = build().map_err(|cause| file.error(cause))?;
        let warning = |note| Finding::warning("approximate-body", &file.path, note);
        Ok(Compiled::default().with(sources.id.clone(), bytes).warn(notes.into_iter().map(warning)))
    }

    fn rules(&self) -> &'static [&'static Rule] {
        // The four kinds share their rules, which are listed once.
        if *self == Self::Characters { check::RULES } else { &[] }
    }

    fn check(&self, asset: Asset<'_>, at: &mut At<'_, '_>) -> Result<(), Cause> {
        check::check(&self.read(&asset.content()?)?, at);
        Ok(())
    }

    fn compare(&self, sides: [(Asset<'_>, &Context<'_>); 2]) -> Vec<Detail> {
        match sides.map(|(asset, _)| self.read(&asset.content()?)) {
            [Ok(old), Ok(new)] => compare_rows(&outline::of(&old), &outline::of(&new)),
            _ => Vec::new(),
        }
    }
}
