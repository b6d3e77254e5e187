//! How a planet's texture lies on the globe.

use lba2_formats::holomap::Globe;
use serde::Deserialize;
use toml::Spanned;

use super::pictures::check_sizes;
use crate::asset::{Asset, Compiled, Context, Decompiled, Sources};
use crate::check::At;
use crate::kinds::{Kind, Layout};
use crate::project::Stem;
use crate::record::RecordId;
use crate::{Cause, Finding};

const HEADING: &str = "\
# Where each vertex of the globe is in a planet's texture, in 256ths of a pixel.
# There are 17 rows from pole to pole, each of 33 vertices.
";

pub(super) struct Globes;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GlobeFile {
    row: Spanned<Vec<Row>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    u: Spanned<Vec<u16>>,
    v: Spanned<Vec<u16>>,
}

impl Kind for Globes {
    fn layout(&self) -> Layout {
        Layout::new("globes", "holomap", &["toml"]).exact()
    }

    fn owner(&self, record: &RecordId) -> Option<RecordId> {
        Some(RecordId::entry(Globe::ENTRY)).filter(|globe| globe == record)
    }

    fn stem(&self, _: &RecordId) -> String {
        "globe".into()
    }

    fn recognise(&self, stem: &Stem) -> Option<RecordId> {
        (stem.folders.is_empty() && stem.word == "globe").then_some(RecordId::entry(Globe::ENTRY))
    }

    fn decompile(&self, asset: Asset<'_>, _: &Context<'_>) -> Result<Decompiled, Cause> {
        let rows = Globe::read(&asset.content()?)?.0.map(|row| {
            let [u, v] = [0, 1].map(|axis| row.map(|vertex| vertex[axis]));
            format!("\n[[row]]\nu = {u:?}\nv = {v:?}\n")
        });
        Ok(Decompiled::default().with("toml", HEADING.to_owned() + &rows.concat()))
    }

    fn compile(&self, sources: &Sources, _: &Context<'_>) -> Result<Compiled, Vec<Finding>> {
        let (GlobeFile { row: rows }, text) = sources.toml("toml")?;
        let need = |wanted: usize, what: &str, found: usize, span| {
            let message = format!("there have to be {wanted} {what}, not {found}");
            if found == wanted { Ok(()) } else { Err(text.error(Some(span), message)) }
        };
        need(Globe::ROWS, "rows", rows.get_ref().len(), rows.span())?;
        let mut globe = Globe([[[0; 2]; _]; _]);
        for (Row { u, v }, vertices) in rows.get_ref().iter().zip(&mut globe.0) {
            for list in [u, v] {
                need(Globe::COLUMNS, "values", list.get_ref().len(), list.span())?;
            }
            *vertices = std::array::from_fn(|column| [u, v].map(|list| list.get_ref()[column]));
        }
        Ok(Compiled::default().with(sources.id.clone(), globe.to_bytes()))
    }

    fn check(&self, asset: Asset<'_>, at: &mut At<'_, '_>) -> Result<(), Cause> {
        check_sizes(asset, [(asset.id.clone(), Globe::SIZE)], at)
    }
}
