//! The present state, in the project's names.

use std::sync::Arc;

use lba2_formats::script::Language;
use lba2_formats::vocabulary::{GenericAnimation, GenericBody, Vocabulary, ZoneKind};
use lba2_formats::{GameVarId, Namespace};
use lba2_lang::scene::Local;
use lba2_sim::ActorId;
use serde::Serialize;

use super::{Plan, Replay};

/// One actor, as it is now.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ActorState {
    /// Captions and values.
    pub facts: Vec<(&'static str, String)>,
    /// The lines of its Life that ran on the latest tick, in that order.
    pub life: Vec<usize>,
    /// The same for its Track.
    pub track: Vec<usize>,
}

/// The variables that have a name in the project or are not 0.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Variables {
    /// Those of the scene.
    pub scene: Vec<(String, u8)>,
    /// Those of the game, with the many that are 0 last.
    pub game: Vec<(String, i16)>,
}

impl Replay<'_> {
    /// The plan of the scene that is loaded.
    pub fn plan(&mut self) -> Arc<Plan> {
        self.play.guide.directory(self.play.world.scene()).plan.clone()
    }

    /// The variables.
    pub fn variables(&mut self) -> Variables {
        let (world, guide) = (&self.play.world, &mut self.play.guide);
        let names = &guide.directory(world.scene()).names;
        let scene = (0..).zip(world.progress().scene_vars).filter_map(|(number, value)| {
            let name = names.name(Local::Var, number).map(String::from);
            Some((name.or_else(|| (value != 0).then(|| number.to_string()))?, value))
        });
        let scene = scene.collect();
        let game = (0..=u8::MAX).zip(world.progress().game_vars).filter_map(|(number, value)| {
            let is_named = guide.content.names.name(Namespace::GameVar, number.into()).is_some();
            let name = (is_named || value != 0).then(|| guide.game_var(GameVarId(number)))?;
            Some((name.rsplit(' ').next()?.into(), value))
        });
        let mut game: Vec<_> = game.collect();
        game.sort_by_key(|&(_, value)| value == 0);
        Variables { scene, game }
    }

    /// An actor of the scene that is loaded.
    pub fn actor(&mut self, id: ActorId) -> Option<ActorState> {
        let (world, guide) = (&self.play.world, &mut self.play.guide);
        let actor = world.actors().get(usize::from(id.0))?;
        let [life, track] = [Language::Life, Language::Track].map(|language| {
            let script = (world.scene(), id, language);
            let own = world.trail().iter().filter(|it| (it.scene, it.actor, it.language) == script);
            let mut lines: Vec<_> = own.filter_map(|&it| Some(guide.line(it)?.line)).collect();
            lines.dedup();
            lines
        });
        let names = &guide.directory(world.scene()).names;
        let spell = |number: Option<i64>, name: &dyn Fn(i64) -> Option<String>| {
            number.map_or("none".into(), |it| name(it).unwrap_or_else(|| it.to_string()))
        };
        let local = |of, number: Option<i16>| {
            spell(number.map(i64::from), &|it| names.name(of, it).map(String::from))
        };
        let word =
            |words: &Vocabulary, number| spell(number, &|it| words.name(it).map(String::from));
        let [x, y, z] = actor.position().to_array();
        let mut facts = vec![
            ("Position", format!("{x}, {y}, {z}")),
            ("Angle", actor.heading().0.to_string()),
            (
                "Life points",
                if actor.is_dead() { "dead".into() } else { actor.life_points().to_string() },
            ),
            ("Body", word(GenericBody::VOCABULARY, actor.body().map(i64::from))),
            ("Animation", word(GenericAnimation::VOCABULARY, Some(actor.animation().into()))),
            ("Zone", local(Local::Zone(ZoneKind::Scenario), actor.zone())),
            ("Label", local(Local::Label(id.0.into()), actor.label())),
        ];
        facts.extend((id == ActorId::HERO).then(|| ("Mode", world.hero_mode().name().into())));
        Some(ActorState { facts, life, track })
    }
}
