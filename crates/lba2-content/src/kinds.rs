//! The kinds of asset that have a source form. Adding one is a module and a line in [`ALL`].

mod flow;
pub(crate) mod impact;
pub(crate) mod scene;
mod shape;

use bytes::Bytes;
use lba2_formats::Namespace;
use lba2_lang::{Diagnostic, Names, Span, Spot};

use crate::check::At;
use crate::diff::Outline;
use crate::record::RecordId;
use crate::refs::References;
use crate::{Game, Rule};

pub(crate) const ALL: &[&dyn Kind] =
    &[&impact::Impacts, &flow::Flows, &shape::Shapes, &scene::Scenes];

/// What a kind's assets are called and where their sources go.
pub(crate) struct Layout {
    pub(crate) namespace: Namespace,
    pub(crate) plural: &'static str,
    pub(crate) folder: &'static str,
    pub(crate) extension: &'static str,
}

pub(crate) trait Kind: Sync {
    fn layout(&self) -> Layout;

    /// A source that compiles to exactly `bytes`.
    fn decompile(&self, bytes: &[u8], names: &Names) -> String;

    /// Whether that source shows everything, with no raw piece.
    fn is_readable(&self, bytes: &[u8]) -> bool;

    fn compile(&self, text: &str, names: &Names) -> Result<Vec<u8>, Vec<Diagnostic>>;

    fn format(&self, text: &str) -> Result<String, Vec<Diagnostic>>;

    /// Where each spot is in a source.
    fn locate(&self, text: &str, names: &Names, spots: &[Spot]) -> Vec<Option<Span>>;

    /// A spot in words, for an asset that has no source.
    fn describe(&self, spot: &Spot) -> String {
        spot.field.unwrap_or_default().into()
    }

    /// What the asset uses. `refs` and the rules on missing and unused things work from this.
    fn references(&self, _bytes: &[u8]) -> References {
        References::default()
    }

    fn rules(&self) -> &'static [&'static Rule];

    fn check(&self, bytes: &[u8], at: &mut At<'_, '_>);

    /// The asset as rows of fields. `diff` works from this.
    fn outline(&self, bytes: &[u8]) -> Outline;
}

pub(crate) type Asset = (&'static dyn Kind, RecordId, Bytes);

/// Every `wanted` asset of `game` that can be read, kind by kind. The others are not unpacked.
pub(crate) fn assets(
    game: &Game,
    wanted: impl Fn(&RecordId) -> bool,
) -> impl Iterator<Item = Asset> {
    let records = records(game).filter(move |(_, record)| wanted(record));
    records.filter_map(|(kind, record)| Some((kind, record.clone(), game.record(&record).ok()??)))
}

/// Where each asset of `game` is, whether or not it can be read.
pub(crate) fn records(game: &Game) -> impl Iterator<Item = (&'static dyn Kind, RecordId)> {
    ALL.iter().flat_map(move |&kind| {
        let namespace = kind.layout().namespace;
        (0..game.count(namespace).unwrap_or(0))
            .filter_map(move |number| Some((kind, RecordId::of(namespace, number)?)))
    })
}

/// The kind of asset that `record` holds, and its number.
pub(crate) fn of(record: &RecordId) -> Option<(&'static dyn Kind, usize)> {
    let (namespace, number) = record.asset()?;
    ALL.iter().find(|kind| kind.layout().namespace == namespace).map(|&kind| (kind, number))
}

/// Implements the text side of [`Kind`] with one module of `lba2_lang`.
macro_rules! text_form {
    ($form:ident) => {
        text_form!($form without locate);

        fn locate(
            &self,
            text: &str,
            _: &lba2_lang::Names,
            spots: &[lba2_lang::Spot],
        ) -> Vec<Option<lba2_lang::Span>> {
            spots.iter().map(|spot| lba2_lang::$form::locate(text, spot)).collect()
        }
    };
    ($form:ident without locate) => {
        fn decompile(&self, bytes: &[u8], names: &lba2_lang::Names) -> String {
            lba2_lang::$form::decompile(bytes, names)
        }

        fn is_readable(&self, bytes: &[u8]) -> bool {
            lba2_lang::$form::is_readable(bytes)
        }

        fn compile(
            &self,
            text: &str,
            names: &lba2_lang::Names,
        ) -> Result<Vec<u8>, Vec<lba2_lang::Diagnostic>> {
            lba2_lang::$form::compile(text, names)
        }

        fn format(&self, text: &str) -> Result<String, Vec<lba2_lang::Diagnostic>> {
            lba2_lang::$form::format(text)
        }
    };
}
use text_form;
