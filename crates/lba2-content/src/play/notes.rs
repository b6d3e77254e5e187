//! Events in words.

use lba2_formats::vocabulary::ZoneKind;
use lba2_formats::{GameVarId, SceneId, TextId};
use lba2_lang::scene::Local;
use lba2_sim::{Event, Happening};
use serde::Serialize;
use serde_json::{Value, json};

use super::Playthrough;
use super::guide::Guide;

/// Something that happened, for people and for programs.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Note {
    /// When.
    pub tick: u64,
    /// The number of the scene.
    pub scene: i16,
    /// Its sort as `event`, and the numbers that go with that sort.
    #[serde(flatten)]
    pub details: Value,
    /// In words.
    pub message: String,
    /// The script line that did it, if one did.
    pub location: Option<String>,
}

impl Playthrough<'_> {
    /// What happened on the latest tick, sounds and colours apart. On tick 0, the first scene loaded.
    pub fn notes(&mut self) -> Vec<Note> {
        self.events_and_notes().into_iter().map(|(_, note)| note).collect()
    }

    pub(super) fn events_and_notes(&mut self) -> Vec<(Event, Note)> {
        let (tick, mut scene, mut notes) = (self.world.ticks(), self.began_in, Vec::new());
        for event in self.world.events() {
            if let Happening::Entered(next) = event.what {
                scene = next;
            }
            let told = self.guide.speech(scene, &event.what);
            if let Some((message, details)) = told.or_else(|| self.guide.deed(scene, &event.what)) {
                let location = event.place.map(|place| self.guide.place(place));
                notes.push((
                    event.clone(),
                    Note { tick, scene: scene.0, details, message, location },
                ));
            }
        }
        notes
    }
}

impl Guide<'_> {
    pub(super) fn words(&mut self, island: u8, text: TextId) -> Option<String> {
        self.dialogue(island).get(&(text.0 as u16)).cloned()
    }

    fn quote(&mut self, island: u8, text: TextId) -> String {
        let words = self.words(island, text);
        words.map_or_else(|| format!("{text}, which is missing"), |words| json!(words).to_string())
    }

    fn speech(&mut self, scene: SceneId, what: &Happening) -> Option<(String, Value)> {
        Some(match *what {
            Happening::Said { actor, island, text, .. } => (
                format!("{} says {}", self.actor(scene, actor), self.quote(island, text)),
                json!({"event": "said", "actor": actor.0, "text": text.0, "words": self.words(island, text)}),
            ),
            Happening::Asked { actor, island, text, ref choices, answer, .. } => {
                let [question, reply] = [text, answer].map(|text| self.quote(island, text));
                let choices: Vec<_> = choices.iter().map(|choice| choice.0).collect();
                (
                    format!(
                        "{} asks {question}, and the hero answers {reply}",
                        self.actor(scene, actor)
                    ),
                    json!({
                        "event": "asked", "actor": actor.0, "text": text.0,
                        "words": self.words(island, text), "choices": choices, "answer": answer.0,
                    }),
                )
            }
            _ => return None,
        })
    }

    fn deed(&mut self, scene: SceneId, what: &Happening) -> Option<(String, Value)> {
        Some(match *what {
            Happening::Entered(next) => {
                (format!("{} begins", self.scene(next)), json!({"event": "entered"}))
            }
            Happening::InZone { actor, kind, number, .. } => {
                let zone = self.local(scene, Local::Zone(kind), number.into());
                let sort = if kind == ZoneKind::Scenario {
                    String::new()
                } else {
                    format!("{} ", kind.name())
                };
                (
                    format!("{} enters {sort}{zone}", self.actor(scene, actor)),
                    json!({"event": "zone", "actor": actor.0, "kind": kind.name(), "zone": number}),
                )
            }
            Happening::Hit { actor, by, damage, .. } => {
                let cause = if by == actor {
                    "hurt".into()
                } else {
                    format!("hit by {}", self.actor(scene, by))
                };
                (
                    format!("{} is {cause} and loses {damage}", self.actor(scene, actor)),
                    json!({"event": "hit", "actor": actor.0, "by": by.0, "damage": damage}),
                )
            }
            Happening::Died(actor) => (
                format!("{} dies", self.actor(scene, actor)),
                json!({"event": "died", "actor": actor.0}),
            ),
            Happening::GameVar { var, old, new, .. } => (
                format!("{} goes from {old} to {new}", self.game_var(var)),
                json!({"event": "game_var", "var": var.0, "old": old, "new": new}),
            ),
            Happening::SceneVar { var, old, new, .. } => (
                format!("{} goes from {old} to {new}", self.local(scene, Local::Var, var.into())),
                json!({"event": "scene_var", "var": var, "old": old, "new": new}),
            ),
            Happening::Found(item) => (
                format!(
                    "hero finds {}",
                    self.game_var(GameVarId(item)).replace("game_var ", "item ")
                ),
                json!({"event": "found", "item": item}),
            ),
            Happening::UsedClover => ("hero uses a clover".into(), json!({"event": "clover"})),
            Happening::Mode(mode) => (
                format!("hero changes to {}", mode.name()),
                json!({"event": "mode", "mode": mode.name()}),
            ),
            Happening::Picture { picture, .. } => (
                format!("picture {picture} is shown"),
                json!({"event": "picture", "picture": picture}),
            ),
            Happening::Video(ref name) => {
                (format!("video {} plays", json!(name)), json!({"event": "video", "video": name}))
            }
            Happening::Ended(ending) => (
                format!("the game ends: {}", ending.name()),
                json!({"event": "ended", "ending": ending}),
            ),
            _ => return None,
        })
    }
}
