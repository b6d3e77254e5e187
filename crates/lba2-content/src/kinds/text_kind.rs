//! Kinds whose asset is one record, and whose source is one text that can hold any bytes.

use lba2_formats::EntryId;
use lba2_lang::{Diagnostic, Names, Span, Spot};

use super::{Kind, Layout};
use crate::asset::{Asset, Compiled, Context, Decompiled, Sources};
use crate::check::At;
use crate::diff::{Outline, compare_rows};
use crate::project::Text;
use crate::record::RecordId;
use crate::refs::References;
use crate::{Cause, Detail, Finding, Location, Rule};

pub(super) trait TextKind: Sync {
    fn layout(&self) -> Layout;

    /// A source that compiles to exactly `bytes`.
    fn decompile(&self, bytes: &[u8], context: &Context<'_>) -> String;

    /// Whether that source shows everything, with no raw piece.
    fn is_readable(&self, bytes: &[u8]) -> bool;

    fn compile(&self, text: &str, names: &Names) -> Result<Vec<u8>, Vec<Diagnostic>>;

    fn format(&self, text: &str) -> Result<String, Vec<Diagnostic>>;

    fn locate(&self, text: &str, names: &Names, spots: &[Spot]) -> Vec<Option<Span>>;

    fn describe(&self, spot: &Spot) -> String {
        spot.field.unwrap_or_default().into()
    }

    fn derived(&self) -> Vec<EntryId> {
        Vec::new()
    }

    fn references(&self, _bytes: &[u8]) -> References {
        References::default()
    }

    fn rules(&self) -> &'static [&'static Rule];

    fn check(&self, bytes: &[u8], at: &mut At<'_, '_>);

    /// The asset as rows of fields. `diff` works from this.
    fn outline(&self, bytes: &[u8]) -> Outline;
}

impl<T: TextKind> Kind for T {
    fn layout(&self) -> Layout {
        T::layout(self).exact()
    }

    fn decompile(&self, asset: Asset<'_>, context: &Context<'_>) -> Result<Decompiled, Cause> {
        let bytes = asset.content()?;
        let text = T::decompile(self, &bytes, context);
        let source = Decompiled::default().with(T::layout(self).suffixes[0], text);
        Ok(Decompiled { partly_raw: !self.is_readable(&bytes), ..source })
    }

    fn compile(&self, sources: &Sources, context: &Context<'_>) -> Result<Compiled, Vec<Finding>> {
        let text = sources.text(T::layout(self).suffixes[0])?;
        let bytes = T::compile(self, &text, context.names).map_err(|e| text.findings(e))?;
        Ok(Compiled::default().with(sources.id.clone(), bytes))
    }

    fn proves_its_sources(&self) -> bool {
        true
    }

    fn format(&self, _: &str, text: &Text) -> Result<String, Vec<Finding>> {
        T::format(self, text).map_err(|errors| text.findings(errors))
    }

    fn derived(&self) -> Vec<EntryId> {
        T::derived(self)
    }

    fn locate(
        &self,
        sources: &Sources,
        _: &RecordId,
        spots: &[Spot],
        context: &Context<'_>,
    ) -> Vec<Option<Location>> {
        let Ok(text) = sources.text(T::layout(self).suffixes[0]) else { return Vec::new() };
        let spans = T::locate(self, &text, context.names, spots).into_iter();
        spans.map(|span| Some(text.location(span.unwrap_or_default()))).collect()
    }

    fn describe(&self, spot: &Spot) -> String {
        T::describe(self, spot)
    }

    fn references(&self, asset: Asset<'_>) -> References {
        asset.content().map_or(References::UNKNOWN, |bytes| T::references(self, &bytes))
    }

    fn rules(&self) -> &'static [&'static Rule] {
        T::rules(self)
    }

    fn check(&self, asset: Asset<'_>, at: &mut At<'_, '_>) -> Result<(), Cause> {
        T::check(self, &asset.content()?, at);
        Ok(())
    }

    fn compare(&self, sides: [(Asset<'_>, &Context<'_>); 2]) -> Vec<Detail> {
        let [old, new] = sides.map(|(asset, _)| self.outline(&asset.content().unwrap_or_default()));
        compare_rows(&old, &new)
    }
}

/// Implements the text side of [`TextKind`] with one module of `lba2_lang`.
macro_rules! text_form {
    ($form:ident) => {
        text_form!($form without context);

        fn decompile(&self, bytes: &[u8], context: &crate::asset::Context<'_>) -> String {
            lba2_lang::$form::decompile(bytes, context.names)
        }

        fn locate(
            &self,
            text: &str,
            _: &lba2_lang::Names,
            spots: &[lba2_lang::Spot],
        ) -> Vec<Option<lba2_lang::Span>> {
            lba2_lang::$form::locate(text, spots)
        }
    };
    ($form:ident without context) => {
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
pub(super) use text_form;
