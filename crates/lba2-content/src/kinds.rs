//! The kinds of asset that have a source form. Adding one is a module and a line in [`FAMILIES`].
//!
//! An asset is one or more records that are edited together, such as a sprite and its box. It is
//! known by the first of them, and its source is one or more files with the same stem.

pub(crate) mod animation;
pub(crate) mod audio;
pub(crate) mod body;
mod credits;
pub(crate) mod entity;
mod flow;
mod holomap;
pub(crate) mod image;
pub(crate) mod impact;
pub(crate) mod island;
pub(crate) mod room;
pub(crate) mod scene;
mod shape;
pub(crate) mod text;
mod text_kind;
mod video;

use lba2_formats::{EntryId, Namespace};
use lba2_lang::Spot;

use self::text_kind::{TextKind, text_form};
use crate::asset::{Asset, Compiled, Context, Decompiled, Sources};
use crate::check::At;
use crate::project::{Stem, Text};
use crate::record::{Changes, RecordId};
use crate::refs::References;
use crate::{Cause, Detail, Finding, Game, Location, Rule, diff, forms};

const FAMILIES: &[&[&dyn Kind]] = &[
    &[&impact::Impacts, &flow::Flows, &shape::Shapes, &scene::Scenes],
    entity::KINDS,
    image::KINDS,
    text::KINDS,
    audio::KINDS,
    body::KINDS,
    animation::KINDS,
    room::KINDS,
    island::KINDS,
    holomap::KINDS,
    credits::KINDS,
    video::KINDS,
];

pub(crate) fn all() -> impl Iterator<Item = &'static dyn Kind> {
    FAMILIES.iter().copied().flatten().copied()
}

/// What a kind's assets are called and where their sources go.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub(crate) plural: &'static str,
    pub(crate) folder: &'static str,
    /// What follows the stem and a dot in the names of an asset's files. The first is the main one.
    pub(crate) suffixes: &'static [&'static str],
    /// Set where the assets are the members of a namespace, in files named by number.
    pub(crate) namespace: Option<Namespace>,
    /// Whether a source carries every byte. An asset that does not come back the same is kept raw.
    pub(crate) exact: bool,
    /// Whether other kinds compile with these assets in view, as pictures do with palettes.
    pub(crate) early: bool,
    /// Whether it compiles with all other kinds in view, as decor does with its models.
    pub(crate) last: bool,
    /// Whether its rules depend on how an asset is used. The cache cannot see that change.
    pub(crate) heeds_uses: bool,
}

impl Layout {
    pub(crate) const fn new(
        plural: &'static str,
        folder: &'static str,
        suffixes: &'static [&'static str],
    ) -> Self {
        let [exact, early, last, heeds_uses] = [false; _];
        Self { plural, folder, suffixes, namespace: None, exact, early, last, heeds_uses }
    }

    pub(crate) const fn of(self, namespace: Namespace) -> Self {
        Self { namespace: Some(namespace), ..self }
    }

    pub(crate) const fn exact(self) -> Self {
        Self { exact: true, ..self }
    }

    pub(crate) const fn early(self) -> Self {
        Self { early: true, ..self }
    }

    pub(crate) const fn last(self) -> Self {
        Self { last: true, ..self }
    }

    pub(crate) const fn heeding_uses(self) -> Self {
        Self { heeds_uses: true, ..self }
    }
}

/// The defaults suit a kind with a namespace and one record to an asset.
pub(crate) trait Kind: Sync {
    fn layout(&self) -> Layout;

    /// The asset of this kind to which `record` belongs.
    fn owner(&self, record: &RecordId) -> Option<RecordId> {
        record.number_in(self.layout().namespace?).map(|_| record.clone())
    }

    /// The records that belong to an asset, whether or not its game has each.
    fn records(&self, asset: Asset<'_>) -> Vec<RecordId> {
        vec![asset.id.clone()]
    }

    /// Where `unpack` puts an asset's files: a path within the kind's folder, without a suffix.
    fn stem(&self, asset: &RecordId) -> String {
        format!("{:03}", asset.asset().map_or(0, |(_, number)| number))
    }

    /// The name that the game itself has for an asset, which `unpack` puts after the stem.
    fn name(&self, _asset: Asset<'_>) -> Option<String> {
        None
    }

    /// The asset that a file stands for.
    fn recognise(&self, stem: &Stem) -> Option<RecordId> {
        RecordId::of(self.layout().namespace?, stem.number?)
    }

    fn takes_suffix(&self, suffix: &str) -> bool {
        self.layout().suffixes.contains(&suffix)
    }

    /// Whether a file in the kind's folder, though it is no asset's, is read when compiling.
    fn is_companion(&self, _lower_case_path: &str) -> bool {
        false
    }

    /// An asset's source, or why it has to stay raw.
    fn decompile(&self, asset: Asset<'_>, context: &Context<'_>) -> Result<Decompiled, Cause>;

    /// All the records of an asset. One that the base has and the result lacks is removed.
    fn compile(&self, sources: &Sources, context: &Context<'_>) -> Result<Compiled, Vec<Finding>>;

    /// Whether `decompile` has itself made sure that its result compiles to the same bytes.
    fn proves_its_sources(&self) -> bool {
        false
    }

    /// One of the kind's text files in the standard layout.
    fn format(&self, suffix: &str, text: &Text) -> Result<String, Vec<Finding>> {
        if suffix.ends_with("toml") { forms::toml::format(text) } else { Ok(text.to_string()) }
    }

    /// Entries that follow from this kind's assets, and so have no source.
    fn derived(&self) -> Vec<EntryId> {
        Vec::new()
    }

    /// New contents for the entries that `changes` have put out of date. `game` has the changes.
    fn derive(&self, _game: &Game, _changes: &Changes) -> Vec<(EntryId, Vec<u8>)> {
        Vec::new()
    }

    /// Where each spot of one of an asset's records is in its source. `None` is the main file.
    fn locate(
        &self,
        sources: &Sources,
        _record: &RecordId,
        spots: &[Spot],
        _context: &Context<'_>,
    ) -> Vec<Option<Location>> {
        forms::toml::locate(sources, spots)
    }

    /// A spot in words, for an asset that has no source.
    fn describe(&self, spot: &Spot) -> String {
        spot.field.unwrap_or_default().into()
    }

    /// What the asset uses. `refs` and the rules on missing and unused things work from this.
    fn references(&self, _asset: Asset<'_>) -> References {
        References::default()
    }

    fn rules(&self) -> &'static [&'static Rule] {
        &[]
    }

    /// Raises what is wrong with an asset. An error says that the engine cannot read it.
    fn check(&self, _asset: Asset<'_>, _at: &mut At<'_, '_>) -> Result<(), Cause> {
        Ok(())
    }

    /// What differs between two versions of an asset. By default their sources are compared.
    fn compare(&self, sides: [(Asset<'_>, &Context<'_>); 2]) -> Vec<Detail> {
        match sides.map(|(asset, context)| self.decompile(asset, context)) {
            [Ok(old), Ok(new)] => diff::compare_sources(&old, &new),
            _ => Vec::new(),
        }
    }
}

/// The asset to which `record` belongs, and its kind.
pub(crate) fn owner(record: &RecordId) -> Option<(&'static dyn Kind, RecordId)> {
    all().find_map(|kind| Some((kind, kind.owner(record)?)))
}
