//! From a block of properties to the values of a record.

use foldhash::HashMap;
use lba2_formats::field::Width;
use lba2_formats::scene::Zone;
use lba2_formats::vocabulary::{Vocabulary, ZoneKind};

use super::scope::{self, Meaning, Scope};
use crate::diagnostic::Errors;
use crate::scene::lexer::{Kind, Token};
use crate::scene::properties::{self, Group, Property, Sort};
use crate::scene::tree::{Statement, Values};
use crate::words::{quote, suggest};
use crate::{Diagnostic, value};

/// One value for each field of `group`. Lines whose word is in `nested` are someone else's.
pub(super) fn values(
    block: &Statement<'_>,
    group: Group,
    nested: &[&str],
    scope: &Scope<'_>,
    errors: &mut Errors,
) -> Vec<i64> {
    let mut values = group.defaults();
    let mut given = 0;
    errors.keep(block.need_block());
    for line in block.children() {
        let word = line.head;
        match group.properties().find(|property| word.is(property.name)) {
            Some(property) if given & property.mask() != 0 => {
                let message = format!("{} sets what a line above has set", quote(word.text));
                errors.add(word.span(), message, "keep one of them");
            }
            Some(property) => {
                given |= property.mask();
                errors.keep(line.refuse_block().and(read(
                    line.values(),
                    property,
                    group,
                    scope,
                    &mut values,
                )));
            }
            None if nested.iter().any(|name| word.is(name)) => {}
            None => {
                let known: Vec<_> =
                    group.properties().map(|p| p.name).chain(nested.iter().copied()).collect();
                let message =
                    format!("{} has no property {}", quote(block.head.text), quote(word.text));
                errors.add(word.span(), message, suggest(word.text, "it has", &known));
            }
        }
    }
    values
}

fn read(
    mut line: Values<'_>,
    property: &Property,
    group: Group,
    scope: &Scope<'_>,
    values: &mut [i64],
) -> Result<(), Diagnostic> {
    for index in property.fields() {
        let width = group.fields[index].width;
        values[index] = match property.sort {
            Sort::Flags(vocabulary) => flags(&mut line, vocabulary, width, property.name)?,
            Sort::Value(role) => {
                let token = line.value(property.name).map_err(|error| match property.count {
                    1 => error,
                    count => error.with_help(format!("`{}` takes {count} values", property.name)),
                })?;
                scope.value(token, &Meaning { name: property.name, width, role }, 0)?
            }
        };
    }
    line.finish()
}

fn flags(
    line: &mut Values<'_>,
    vocabulary: &Vocabulary,
    width: Width,
    what: &str,
) -> Result<i64, Diagnostic> {
    let mut bits = 0;
    loop {
        let token = line.value(what)?;
        bits |= match token.kind {
            Kind::Word if token.is("none") => 0,
            Kind::Word => scope::word(vocabulary, token, "flag")?,
            _ => scope::integer(token, width, what)?,
        };
        if line.is_empty() {
            return value::fit(bits, width, what, token.text, token.span());
        }
    }
}

/// Reads the zones and declares their names.
pub(super) fn zones<'a>(
    blocks: &[&'a Statement<'a>],
    scope: &mut Scope<'a>,
    errors: &mut Errors,
) -> Vec<Zone> {
    let headers: Vec<_> = blocks.iter().map(|block| errors.keep(header(block))).collect();
    // A text zone may name a camera zone that comes after it, so cameras go first.
    let mut order: Vec<_> =
        headers.into_iter().enumerate().filter_map(|(index, h)| Some((index, h?))).collect();
    order.sort_by_key(|&(_, (kind, _))| kind != ZoneKind::Camera as i64);
    let mut zones = vec![Zone::default(); blocks.len()];
    for &(index, (kind, name)) in &order {
        let values = values(blocks[index], properties::zone(kind), &[], scope, errors);
        let zone = Zone { kind: kind as i16, ..Zone::from_values(&values).unwrap_or_default() };
        if let Some((name, kind)) = name.zip(zone.known_kind()) {
            scope.zones.entry(kind).or_default().declare(name, zone.id().into(), errors);
        }
        zones[index] = zone;
    }
    let zeroes = zones.iter().filter(|zone| zone.id() == 0);
    let zeroes = zeroes.fold(HashMap::<_, usize>::default(), |mut counts, zone| {
        *counts.entry(i64::from(zone.kind)).or_default() += 1;
        counts
    });
    for (index, (kind, name)) in order {
        if let Some(name) = name.filter(|_| zeroes.get(&kind).is_some_and(|&count| count > 1)) {
            errors.keep(need_number(blocks[index], &zones[index], name));
        }
    }
    zones
}

/// A named zone that is number 0 only by default would be mistaken for another that is.
fn need_number(block: &Statement<'_>, zone: &Zone, name: Token<'_>) -> Result<(), Diagnostic> {
    let property = match zone.known_kind() {
        None | Some(ZoneKind::Text | ZoneKind::Bonus) => return Ok(()),
        Some(ZoneKind::Exit) => "id",
        Some(_) => "number",
    };
    if block.children().iter().any(|line| line.head.is(property)) {
        return Ok(());
    }
    let message = format!("scripts cannot tell {} from another zone of its kind", quote(name.text));
    Err(Diagnostic::error(name.span(), message)
        .with_help(format!("give it its own `{property}`, or `{property} 0` to share that one")))
}

/// The kind and the name in `zone KIND [NAME]`.
fn header<'a>(block: &Statement<'a>) -> Result<(i64, Option<Token<'a>>), Diagnostic> {
    let mut values = block.values();
    let token = values.value("kind")?;
    let kind = match token.kind {
        Kind::Word => scope::word(ZoneKind::VOCABULARY, token, "kind of zone")?,
        _ => scope::integer(token, Width::I16, "kind")?,
    };
    let name = values.take(Kind::Word);
    values.finish().map(|()| (kind, name))
}
