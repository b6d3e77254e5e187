//! `names.toml`: names for numbers that have no file.

use std::collections::BTreeMap;

use lba2_formats::Namespace;
use lba2_lang::Names;
use toml::Spanned;

use super::Text;
use crate::{Files, Finding, thing};

/// The file of a project that names things which have no file of their own.
pub const NAMES_FILE: &str = "names.toml";

pub(crate) const TEMPLATE: &str = "\
# Names for things that have no file of their own. A file is named by renaming it: 065-sparks.toml.
#
# [sample]
# boom = 12
";

/// Adds the file's names, if there is such a file.
pub(super) fn read_into(names: &mut Names, files: &dyn Files) -> Result<(), Vec<Finding>> {
    let Some(path) = files.list().into_iter().find(|path| path.eq_ignore_ascii_case(NAMES_FILE))
    else {
        return Ok(());
    };
    let text = Text::read(files, &path)?;
    let tables: BTreeMap<Spanned<String>, BTreeMap<Spanned<String>, i64>> = text.toml()?;
    let mut findings = Vec::new();
    for (noun, table) in tables {
        let Some(namespace) = thing::namespace(noun.get_ref()) else {
            let known: Vec<_> = Namespace::ALL.iter().map(|namespace| namespace.noun()).collect();
            let message = format!("unknown table; the tables are {}", known.join(", "));
            findings.extend(text.error(Some(noun.span()), message));
            continue;
        };
        for (name, number) in table {
            if let Err(error) = names.insert(namespace, number, name.get_ref()) {
                findings.extend(text.error(Some(name.span()), error));
            }
        }
    }
    if findings.is_empty() { Ok(()) } else { Err(findings) }
}
