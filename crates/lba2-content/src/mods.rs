//! Mods: a project's changes, without its base.
