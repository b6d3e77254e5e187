//! Every rule, with the words that findings and the manual use for it.

use lba2_lang::Severity;

/// One thing that `check` looks for.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rule {
    /// Its name, which never changes.
    pub name: &'static str,
    /// The heading under which the manual lists it.
    pub group: &'static str,
    /// How much it matters.
    pub severity: Severity,
    /// What raises it.
    pub cause: &'static str,
    /// What the engine would do.
    pub outcome: &'static str,
    /// How to mend it.
    pub remedy: &'static str,
}

/// Declares one group of rules, as constants and as the list `ALL`.
macro_rules! rules {
    ($group:literal $($constant:ident: $severity:ident $name:literal, $cause:literal, $outcome:literal, $remedy:literal;)*) => {
        $(pub(crate) const $constant: &$crate::Rule = &$crate::Rule {
            name: $name,
            group: $group,
            severity: $crate::Severity::$severity,
            cause: $cause,
            outcome: $outcome,
            remedy: $remedy,
        };)*

        pub(crate) const RULES: &[&$crate::Rule] = &[$($constant),*];
    };
}
pub(crate) use rules;

impl Rule {
    /// Every rule, group by group.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        let general = [
            super::ways::RULES,
            super::references::RULES,
            super::archives::RULES,
            super::assets::RULES,
        ];
        let kinds = crate::kinds::all().map(|kind| kind.rules());
        kinds.chain(general).chain([super::case::RULES]).flatten().copied()
    }

    /// The rule called `name`.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().find(|rule| rule.name.eq_ignore_ascii_case(name))
    }
}
