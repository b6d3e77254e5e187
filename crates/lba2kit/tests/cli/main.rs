//! The command line, run as users run it.

mod blob;
mod hqr;
mod inspect;
mod install;
mod mods;
mod preview;
mod project;
mod sandbox;
mod save;
mod scenes;
mod trace;
