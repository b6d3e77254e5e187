//! What a project calls the things of a running game, and where their sources are.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use lba2_formats::scene::{Scene, Zone};
use lba2_formats::script::{self, Language, Role};
use lba2_formats::vocabulary::EngineVariable;
use lba2_formats::{GameVarId, Namespace, SceneId};
use lba2_lang::scene::{Local, Locals};
use lba2_lang::{Part, Spot};
use lba2_sim::{ActorId, ScriptPlace};

use super::replay::{Line, Plan};
use crate::asset::{Context, Sources};
use crate::record::RecordId;
use crate::{Content, Location, kinds, thing};

/// Reads each scene and each island's dialogue once, when it is first asked about.
pub(super) struct Guide<'a> {
    pub(super) content: &'a Content,
    scenes: BTreeMap<SceneId, Directory>,
    dialogue: BTreeMap<u8, BTreeMap<u16, String>>,
    places: HashMap<(SceneId, ActorId, bool, usize), Located>,
}

/// An instruction's place in words, and its line if it has a source.
type Located = (String, Option<Line>);

/// One scene.
#[derive(Default)]
pub(super) struct Directory {
    pub(super) names: Locals,
    pub(super) actors: usize,
    pub(super) plan: Arc<Plan>,
    /// Its zones and its Tracks' labels, whose numbers can have gaps.
    pub(super) numbered: Vec<(Local, i64)>,
    /// Each instruction's script, offset and source, in order.
    instructions: Vec<(Part, usize, Location)>,
}

impl Directory {
    fn read(content: &Content, id: SceneId) -> Option<Self> {
        let record = RecordId::of(Namespace::Scene, id.0.try_into().ok()?)?;
        let scene = Scene::read(&content.game.record(&record).ok()??).ok()?;
        let zone = |zone: &Zone| Some((Local::Zone(zone.known_kind()?), zone.id().into()));
        let mut numbered: Vec<_> = scene.zones.iter().filter_map(zone).collect();
        let mut found = Vec::new();
        for (number, actor) in scene.actors.iter().enumerate() {
            let track = script::decode(Language::Track, &actor.track).map_while(Result::ok);
            let labels = track.filter_map(|it| it.find(Role::Label));
            numbered.extend(labels.map(|label| (Local::Label(number), label)));
            for language in [Language::Life, Language::Track] {
                let decoded = script::decode(language, actor.script(language));
                let offsets = decoded.map_while(|it| Some(it.ok()?.offset)).enumerate();
                found.extend(offsets.map(|(n, at)| (Part::Script(number, language), n, at)));
            }
        }
        let spots: Vec<_> = found.iter().map(|&(part, n, _)| Spot::item(n).within(part)).collect();
        let located = found.into_iter().zip(content.locate(&record, &spots));
        let source = content.sources().get(&record);
        let text =
            source.and_then(|it| Sources::read(it, &*content.files).ok()?.text("scene").ok());
        Some(Self {
            plan: Arc::new(Plan::new(&scene, source.map(|it| &*it.path), text.as_deref())),
            names: text
                .map_or_else(Locals::default, |it| lba2_lang::scene::locals(&it, &content.names)),
            actors: scene.actors.len(),
            numbered,
            instructions: located.map(|((part, _, offset), at)| (part, offset, at)).collect(),
        })
    }

    fn locate(&self, place: ScriptPlace) -> Option<&Location> {
        let script = Part::Script(place.actor.0.into(), place.language);
        let mut instructions = self.instructions.iter();
        instructions
            .rfind(|(part, offset, _)| *part == script && *offset <= place.offset)
            .map(|it| &it.2)
    }
}

impl<'a> Guide<'a> {
    pub(super) fn new(content: &'a Content) -> Self {
        let (scenes, dialogue, places) = Default::default();
        Self { content, scenes, dialogue, places }
    }

    pub(super) fn directory(&mut self, scene: SceneId) -> &Directory {
        let read = || Directory::read(self.content, scene).unwrap_or_default();
        self.scenes.entry(scene).or_insert_with(read)
    }

    /// An island's lines by id.
    pub(super) fn dialogue(&mut self, island: u8) -> &BTreeMap<u16, String> {
        let read = || kinds::text::island_lines(&Context::of(self.content), island);
        self.dialogue.entry(island).or_insert_with(read)
    }

    /// A file and line or, with no source, an actor and instruction.
    pub(super) fn place(&mut self, place: ScriptPlace) -> String {
        self.located(place).0.clone()
    }

    pub(super) fn line(&mut self, place: ScriptPlace) -> Option<&Line> {
        self.located(place).1.as_ref()
    }

    fn located(&mut self, place: ScriptPlace) -> &Located {
        let ScriptPlace { scene, actor, language, offset, .. } = place;
        let key = (scene, actor, language == Language::Life, offset);
        if !self.places.contains_key(&key) {
            let bare = || format!("{scene}, {actor}, {} offset {offset}", language.name());
            let location = self.directory(scene).locate(place);
            let found =
                (location.map_or_else(bare, Location::to_string), location.and_then(Line::of));
            self.places.insert(key, found);
        }
        &self.places[&key]
    }

    pub(super) fn scene(&self, scene: SceneId) -> String {
        thing::named(Namespace::Scene, scene.0.into(), &self.content.names)
    }

    pub(super) fn actor(&mut self, scene: SceneId, actor: ActorId) -> String {
        match self.directory(scene).names.name(Local::Actor, actor.0.into()) {
            Some(name) => name.into(),
            None if actor == ActorId::HERO => "hero".into(),
            None => actor.to_string(),
        }
    }

    /// `zone yard`, or `zone 3`.
    pub(super) fn local(&mut self, scene: SceneId, of: Local, number: i64) -> String {
        let name = self.directory(scene).names.name(of, number);
        format!("{} {}", noun(of), name.map_or_else(|| number.to_string(), String::from))
    }

    pub(super) fn game_var(&self, id: GameVarId) -> String {
        let name = self.content.names.name(Namespace::GameVar, id.0.into());
        let name = name.or_else(|| EngineVariable::VOCABULARY.name(id.0.into()));
        name.map_or_else(|| id.to_string(), |name| format!("game_var {name}"))
    }
}

pub(super) fn noun(of: Local) -> &'static str {
    match of {
        Local::Actor => "actor",
        Local::Zone(_) => "zone",
        Local::Label(_) => "label",
        _ => "scene_var",
    }
}
