//! What whole scenes need, beyond effects.

use std::sync::Arc;

use lba2_formats::animation::Animation;
use lba2_formats::body::Body;
use lba2_formats::entity::{Entity, Record};
use lba2_formats::room::{Fragment, Grid, Header, Library, RoomList};
use lba2_formats::scene::Scene;
use lba2_formats::sprite::{Clip, RunLengthSprite, SpriteBox};
use lba2_formats::{
    AnimationId, ArchiveName, BrickId, CharacterId, EntityId, Entries, EntryId, FragmentId,
    LibraryId, RoomId, SceneId, SpriteId,
};

use super::{Assets, Lazy, Slots, Table, not_among, soundness, text};
use crate::Error;

/// Sprites from this number on are in `sprites.hqr`.
const FIRST_ACTOR_SPRITE: i16 = 100;
const LOGO: i16 = 11;

pub(super) struct SceneAssets {
    scenes: Slots<Scene>,
    entities: Lazy<Table<Entity>>,
    characters: Slots<Body>,
    animations: Slots<Animation>,
    actor_sprite_boxes: Lazy<Vec<SpriteBox>>,
    frame_boxes: Lazy<Vec<SpriteBox>>,
    clips: Lazy<Vec<Clip>>,
    actor_sprites: Slots<RunLengthSprite>,
    film_frames: Slots<RunLengthSprite>,
    backgrounds: Lazy<(Header, RoomList)>,
    /// These four are by slot.
    grids: Slots<Grid>,
    libraries: Slots<Arc<Library>>,
    fragments: Slots<Fragment>,
    bricks: Slots<RunLengthSprite>,
}

impl SceneAssets {
    pub(super) fn new(entries: &dyn Entries) -> Self {
        let backgrounds = entries.slot_count(&ArchiveName::BACKGROUNDS);
        Self {
            scenes: Slots::new(entries.slot_count(&ArchiveName::SCENE)),
            entities: Lazy::new(),
            characters: Slots::new(entries.slot_count(&ArchiveName::BODY)),
            animations: Slots::new(entries.slot_count(&ArchiveName::ANIM)),
            actor_sprite_boxes: Lazy::new(),
            frame_boxes: Lazy::new(),
            clips: Lazy::new(),
            actor_sprites: Slots::new(entries.slot_count(&ArchiveName::SPRITES)),
            film_frames: Slots::new(entries.slot_count(&ArchiveName::ANIM3DS)),
            backgrounds: Lazy::new(),
            grids: Slots::new(backgrounds),
            libraries: Slots::new(backgrounds),
            fragments: Slots::new(backgrounds),
            bricks: Slots::new(backgrounds),
        }
    }
}

impl Assets<'_> {
    /// A scene as it is stored.
    pub fn scene(&self, id: SceneId) -> Result<&Scene, Error> {
        let slot = if id.0 < 0 { id.0 } else { id.0.wrapping_add(1) };
        self.entry(&self.of_scenes.scenes, ArchiveName::SCENE, id, slot, |data| {
            Scene::read(data).map_err(text)
        })
    }

    /// A model with a skeleton, whose parts all use points and normals that it has.
    #[inline]
    pub fn character(&self, id: CharacterId) -> Result<&Body, Error> {
        self.entry(&self.of_scenes.characters, ArchiveName::BODY, id, id.0, |data| {
            soundness::body(Body::read(data).map_err(text)?)
        })
    }

    /// Its records as the engine plays them.
    pub(crate) fn entity(&self, id: EntityId) -> Result<&Entity, Error> {
        let table = self.of_scenes.entities.get(|| self.table(id, &EntryId::ENTITIES))?;
        table.get(id, id.0, |data| {
            let records = Entity::read(data).records.iter().map(Record::as_played).collect();
            Ok(Entity { records, ending: Vec::new() })
        })
    }

    /// An animation that has its loop frame, and so at least one.
    #[inline(always)]
    pub fn animation(&self, id: AnimationId) -> Result<&Animation, Error> {
        self.entry(&self.of_scenes.animations, ArchiveName::ANIM, id, id.0, |data| {
            let animation = Animation::read(data).map_err(text)?;
            let (count, looped) = (animation.frames.len(), usize::from(animation.loop_frame));
            if looped < count {
                Ok(animation)
            } else {
                Err(format!("it loops to frame {looped} of {count}"))
            }
        })
    }

    /// The box of what a sprite actor shows: a frame of a film, or a sprite of either bank.
    #[inline]
    pub fn actor_box(&self, sprite: i16, is_film: bool) -> Result<&SpriteBox, Error> {
        let (table, entry) = match sprite {
            _ if is_film => (&self.of_scenes.frame_boxes, EntryId::FRAME_BOXES),
            FIRST_ACTOR_SPRITE.. => {
                (&self.of_scenes.actor_sprite_boxes, EntryId::ACTOR_SPRITE_BOXES)
            }
            _ => return self.sprite_box(SpriteId(sprite)),
        };
        let what = move || format!("the box of sprite {sprite}");
        let boxes = table.get(|| Ok(SpriteBox::read_table(&self.read(what(), &entry)?)))?;
        usize::try_from(sprite)
            .ok()
            .and_then(|n| boxes.get(n))
            .ok_or_else(|| not_among(what(), boxes.len(), &entry))
    }

    /// The picture of what a sprite actor shows, unless that is a raw [sprite](Self::sprite).
    #[inline]
    pub fn actor_picture(
        &self,
        sprite: i16,
        is_film: bool,
    ) -> Result<Option<&RunLengthSprite>, Error> {
        let (slots, archive) = match sprite {
            _ if is_film => (&self.of_scenes.film_frames, ArchiveName::ANIM3DS),
            FIRST_ACTOR_SPRITE.. => (&self.of_scenes.actor_sprites, ArchiveName::SPRITES),
            _ => return Ok(None),
        };
        let read = |data: &[u8]| RunLengthSprite::read(data).map_err(text);
        self.entry(slots, archive, SpriteId(sprite), sprite, read).map(Some)
    }

    /// The logo that the demonstration shows.
    pub fn logo(&self) -> Result<&RunLengthSprite, Error> {
        let read = |data: &[u8]| RunLengthSprite::read(data).map_err(text);
        self.entry(&self.of_scenes.actor_sprites, ArchiveName::SPRITES, "the logo", LOGO, read)
    }

    /// The picture of a brick, unless it is the one that is never drawn.
    pub fn brick(&self, id: BrickId) -> Result<Option<&RunLengthSprite>, Error> {
        let header = &self.backgrounds()?.0;
        if id.0 == header.hidden_brick {
            return Ok(None);
        }
        let slot = header.first_brick.wrapping_add(id.0) as i16;
        let read = |data: &[u8]| RunLengthSprite::read_brick(data).map_err(text);
        self.entry(&self.of_scenes.bricks, ArchiveName::BACKGROUNDS, id, slot, read).map(Some)
    }

    pub(crate) fn clip(&self, number: u32) -> Result<&Clip, Error> {
        let (what, last) = (
            format_args!("clip {number}"),
            self.entries.slot_count(&ArchiveName::ANIM3DS).saturating_sub(1),
        );
        let clips = self
            .of_scenes
            .clips
            .get(|| Ok(Clip::read_list(&self.read(what, &ArchiveName::ANIM3DS.entry(last))?)))?;
        clips.get(number as usize).ok_or_else(|| not_among(what, clips.len(), ArchiveName::ANIM3DS))
    }

    fn backgrounds(&self) -> Result<&(Header, RoomList), Error> {
        self.of_scenes.backgrounds.get(|| {
            let read = |slot| self.read("the rooms", &ArchiveName::BACKGROUNDS.entry(slot));
            let header = Header::read(&read(0)?)
                .map_err(|cause| super::fault(ArchiveName::BACKGROUNDS.entry(0), cause))?;
            Ok((
                header,
                RoomList::read(&read(
                    usize::from(header.first_brick) + usize::from(header.bricks),
                )?),
            ))
        })
    }

    pub(crate) fn room_of(&self, scene: SceneId) -> Result<RoomId, Error> {
        let list = &self.backgrounds()?.1.0;
        let listed = list
            .get(scene.0 as usize)
            .ok_or_else(|| not_among("its room", list.len(), "the list of rooms"));
        Ok(listed?.room)
    }

    pub(crate) fn grid(&self, id: RoomId) -> Result<&Grid, Error> {
        let slot = self.backgrounds()?.0.first_grid.wrapping_add(id.0.into()) as i16;
        self.entry(&self.of_scenes.grids, ArchiveName::BACKGROUNDS, id, slot, |data| {
            Grid::read(data).map_err(text)
        })
    }

    pub(crate) fn library(&self, id: LibraryId) -> Result<&Arc<Library>, Error> {
        let slot = self.backgrounds()?.0.first_library.wrapping_add(id.0.into()) as i16;
        self.entry(&self.of_scenes.libraries, ArchiveName::BACKGROUNDS, id, slot, |data| {
            Library::read(data).map(Arc::new).map_err(text)
        })
    }

    pub(crate) fn fragment(&self, id: FragmentId) -> Result<&Fragment, Error> {
        let slot = self.backgrounds()?.0.first_fragment.wrapping_add(id.0) as i16;
        self.entry(&self.of_scenes.fragments, ArchiveName::BACKGROUNDS, id, slot, |data| {
            Fragment::read(data).map_err(text)
        })
    }
}
