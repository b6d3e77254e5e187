//! Interiors: rooms, the fragments laid over them, their libraries, and which scene has which.

mod atlas;
pub(crate) mod export;
mod fragment;
mod grid;
mod library;
mod list;
pub(crate) mod loading;
mod map;
pub(crate) mod rules;
mod words;

use lba2_formats::Namespace;
use lba2_formats::room::{Fragment, GridHeader, Library};
use lba2_formats::{Error, FragmentId, LibraryId};

use super::Kind;
use crate::Game;
use crate::record::RecordId;

pub(super) const KINDS: &[&dyn Kind] =
    &[&grid::Rooms, &library::Libraries, &fragment::Fragments, &list::SceneRooms];

/// A member of `namespace`, if the game has it and it can be read.
fn read<T>(
    game: &Game,
    namespace: Namespace,
    number: usize,
    parse: impl FnOnce(&[u8]) -> Result<T, Error>,
) -> Option<T> {
    parse(&game.record(&RecordId::of(namespace, number)?).ok()??).ok()
}

pub(crate) fn header(game: &Game, room: usize) -> Option<GridHeader> {
    read(game, Namespace::Room, room, GridHeader::read)
}

pub(crate) fn library(game: &Game, id: LibraryId) -> Option<Library> {
    read(game, Namespace::Library, id.0.into(), Library::read)
}

pub(crate) fn fragment(game: &Game, id: FragmentId) -> Option<Fragment> {
    read(game, Namespace::Fragment, id.0.into(), Fragment::read)
}
