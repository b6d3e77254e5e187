//! The mods commands.
