//! Writing one thing as a file for other programs.

mod model;

use bytes::Bytes;
use lba2_formats::Namespace;
use lba2_formats::island::IslandFiles;
use lba2_formats::scene::Scene;

use crate::record::RecordId;
use crate::table::{Section, Table};
use crate::{Cause, Content, Game, ThingError, kinds, thing};

/// The thing is missing or unreadable, or has no glTF form.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("cannot export {thing}: {cause}")]
pub struct ExportError {
    thing: String,
    cause: String,
}

/// What can be exported.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subject {
    /// A numbered asset.
    Asset(Namespace, i64),
    /// An island.
    Island(IslandFiles),
}

impl Content {
    /// A binary glTF file that shows `subject`.
    pub fn export_glb(&self, subject: Subject) -> Result<Vec<u8>, ExportError> {
        let thing = match subject {
            Subject::Asset(namespace, number) => thing::named(namespace, number, &self.names),
            Subject::Island(files) => format!("island {}", files.stem),
        };
        self.glb(subject).map_err(|cause| ExportError { thing, cause: cause.to_string() })
    }

    /// What words such as `scene:3`, `island:desert` or a name point at.
    pub fn subject(&self, text: &str) -> Result<Subject, ThingError> {
        let text = text.trim();
        match text.split_once([' ', ':', '=', '/']) {
            Some((noun, word)) if noun.eq_ignore_ascii_case("island") => {
                island(word.trim()).map(Subject::Island)
            }
            _ => match thing::asset(text, &self.names) {
                Ok((namespace, number)) => Ok(Subject::Asset(namespace, number)),
                Err(error) => IslandFiles::named(text).map(Subject::Island).ok_or(error),
            },
        }
    }

    fn glb(&self, subject: Subject) -> Result<Vec<u8>, Cause> {
        let game = &self.game;
        match subject {
            Subject::Island(files) => kinds::island::export::glb(game, files),
            Subject::Asset(Namespace::Scene, number) => self.glb(self.scenery(number)?),
            Subject::Asset(Namespace::Room, number) => {
                kinds::room::export::glb(game, number.try_into()?)
            }
            Subject::Asset(Namespace::Entity, number) => {
                Ok(model::entity(game, number)?.into_glb())
            }
            Subject::Asset(of @ (Namespace::Character | Namespace::FixedBody), number) => {
                Ok(model::body(game, of, number)?.into_glb())
            }
            _ => {
                Err("only entities, characters, bodies, rooms, islands and scenes have a glTF form"
                    .into())
            }
        }
    }

    /// The room or island in which a scene takes place.
    fn scenery(&self, scene: i64) -> Result<Subject, Cause> {
        let Scene { settings, .. } = Scene::read(&stored(&self.game, Namespace::Scene, scene)?)?;
        if settings.exterior != 0 {
            return Ok(Subject::Island(island(&settings.island.to_string())?));
        }
        let table = RecordId::Item { table: Table::Section(Section::CubeGrids), index: 0 };
        let pairs = self.game.record(&table)?.unwrap_or_default();
        let room = pairs.get(2 * scene as usize + 1).ok_or("lba_bkg.hqr gives it no room")?;
        Ok(Subject::Asset(Namespace::Room, (*room).into()))
    }
}

fn island(word: &str) -> Result<IslandFiles, ThingError> {
    let numbered = || IslandFiles::ALL.iter().copied().find(|of| word.parse() == Ok(of.number));
    IslandFiles::named(word).or_else(numbered).ok_or_else(|| {
        let stems: Vec<_> = IslandFiles::ALL.iter().map(|files| files.stem).collect();
        ThingError(format!("no island is named `{word}`; the islands are {}", stems.join(", ")))
    })
}

/// The content of a numbered asset, which the game has to have.
pub(crate) fn stored(game: &Game, namespace: Namespace, number: i64) -> Result<Bytes, Cause> {
    let index = u16::try_from(number).ok();
    let record = index.and_then(|index| RecordId::of(namespace, index.into()));
    let content = record.map(|record| game.record(&record)).transpose()?.flatten();
    let content = content.filter(|content| !content.is_empty());
    Ok(content.ok_or_else(|| format!("the game has no {namespace} {number}"))?)
}
