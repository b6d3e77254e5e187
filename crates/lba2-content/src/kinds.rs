//! The kinds of asset that have a source form. Adding one is a module and a line in [`ALL`].

mod flow;
mod impact;
mod shape;

use lba2_formats::Namespace;
use lba2_lang::{Diagnostic, Names};

use crate::record::RecordId;

pub(crate) const ALL: &[&dyn Kind] = &[&impact::Impacts, &flow::Flows, &shape::Shapes];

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
}

/// The kind of asset that `record` holds, and its number.
pub(crate) fn of(record: &RecordId) -> Option<(&'static dyn Kind, usize)> {
    let (namespace, number) = record.asset()?;
    ALL.iter().find(|kind| kind.layout().namespace == namespace).map(|&kind| (kind, number))
}

/// Implements the text side of [`Kind`] with one module of `lba2_lang`.
macro_rules! text_form {
    ($form:ident) => {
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
