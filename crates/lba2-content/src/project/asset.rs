//! Compiling one asset, so that what its author did not edit keeps the base's bytes.

use std::collections::BTreeMap;

use bytes::Bytes;

use super::{Source, read_bytes};
use crate::Finding;
use crate::asset::{Asset, Compiled, Context, Sources};
use crate::files::Extent;
use crate::game::StandIns;
use crate::kinds::Kind;
use crate::record::{Changes, RecordId};

/// The records of `source`, and its warnings.
pub(super) fn compile(
    source: &Source,
    context: &Context<'_>,
) -> Result<(Changes, Vec<Finding>), Vec<Finding>> {
    if let RecordId::Item { table, index } = source.record
        && index >= table.capacity().max(context.base.len(table).unwrap_or(0))
    {
        let message = format!("{table} numbers end at {}", table.capacity() - 1);
        return Err(vec![Finding::error("file-name", &source.path, message)]);
    }
    if StandIns::are_for(&source.record) {
        return Ok((
            [(source.record.clone(), Some(stand_in(source, context)?))].into(),
            Vec::new(),
        ));
    }
    let Some(kind) = source.kind else {
        let content = read_bytes(context.files, &source.path)?;
        return Ok(([(source.record.clone(), Some(content))].into(), Vec::new()));
    };
    let asset = Asset { id: &source.record, game: context.base };
    let mut held = kind.records(asset);
    held.retain(|record| context.base.has(record));
    let content = |record: &RecordId| Some((record.clone(), asset.get(record).ok()??));
    let original: BTreeMap<_, _> = held.iter().filter_map(content).collect();

    let sources = Sources::read(source, context.files)?;
    let Compiled { records, warnings } = over_base(kind, sources, asset, original, context)?;
    let mut changes: Changes = held.into_iter().map(|record| (record, None)).collect();
    changes.extend(records.into_iter().map(|(record, content)| (record, Some(content))));
    Ok((changes, warnings))
}

fn stand_in(source: &Source, context: &Context<'_>) -> Result<Bytes, Vec<Finding>> {
    let fail = |cause: String| vec![Finding::error("unreadable-file", &source.path, cause)];
    // With the base's videos known first, only the files of new ones stay open.
    _ = context.base.archive(&source.record.archive());
    match Extent::open(context.files, &source.path).and_then(|file| context.base.stand_in(file)) {
        Ok(empty) if empty.is_empty() => Err(fail("the file is empty".into())),
        stand_in => stand_in.map_err(|cause| fail(cause.to_string())),
    }
}

fn over_base(
    kind: &dyn Kind,
    sources: Sources,
    asset: Asset<'_>,
    original: BTreeMap<RecordId, Bytes>,
    context: &Context<'_>,
) -> Result<Compiled, Vec<Finding>> {
    let layout = kind.layout();
    if original.is_empty() || (layout.exact && layout.suffixes.iter().all(|s| sources.is_own(s))) {
        return kind.compile(&sources, context);
    }
    let Ok(unpacked) = kind.decompile(asset, context) else {
        return kind.compile(&sources, context);
    };
    if sources.are_among(&unpacked) {
        return Ok(Compiled { records: original, warnings: Vec::new() });
    }
    let mut compiled = kind.compile(&sources.or(&unpacked), context)?;
    // A form may not carry every byte. What compiles as the base's own source does is unchanged.
    let untouched = kind.compile(&Sources::new(asset.id, "").or(&unpacked), context);
    let Ok(Compiled { records: untouched, .. }) = untouched else { return Ok(compiled) };
    let records = original.keys().chain(untouched.keys());
    let same = records.filter(|&record| compiled.records.get(record) == untouched.get(record));
    for record in same.collect::<Vec<_>>() {
        match original.get(record) {
            Some(content) => compiled.records.insert(record.clone(), content.clone()),
            None => compiled.records.remove(record),
        };
    }
    Ok(compiled)
}
