//! The command line, run as users run it.

mod animations;
mod audio;
mod blob;
mod bodies;
mod disc;
mod entities;
mod holomap;
mod hqr;
mod images;
mod inspect;
mod install;
mod islands;
mod lsp;
mod mods;
mod nav;
mod pictures;
mod play;
mod preview;
mod project;
mod rooms;
mod sandbox;
mod save;
mod scenes;
mod text;
mod trace;
mod video;
