//! The conditions of an expectation, with their names looked up.

use std::collections::BTreeSet;

use lba2_formats::text::ISLANDS;
use lba2_formats::vocabulary::ZoneKind;
use lba2_formats::{GameVarId, Namespace, SceneId};
use lba2_lang::scene::Local;
use lba2_lang::with_suggestion;
use lba2_sim::{ActorId, Amount, Ending, Expectation, Name, Progress};

use super::guide::{Directory, Guide, noun};

pub(super) const ZONE: Local = Local::Zone(ZoneKind::Scenario);

pub(super) enum Condition {
    Scene(SceneId),
    GameVar(GameVarId, Amount),
    SceneVar(u8, Amount),
    Of(ActorId, Trait),
    /// One of these lines, each by island and id.
    Said {
        by: Option<ActorId>,
        lines: BTreeSet<(u8, u16)>,
        name: Name,
    },
    Ending(Ending),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trait {
    Near([i32; 3], u32),
    Zone(i64),
    Label(i64),
    Life(Amount),
    Dead(bool),
}

impl Condition {
    /// Under `never`, such a slip would pass unseen.
    fn refuse_empty_range(&self) -> Result<(), String> {
        let (Self::GameVar(_, amount)
        | Self::SceneVar(_, amount)
        | Self::Of(_, Trait::Life(amount))) = self
        else {
            return Ok(());
        };
        match *amount {
            Amount::Between { min: Some(min), max: Some(max) } if min > max => {
                Err(format!("`min` is {min}, which is more than `max`, {max}"))
            }
            _ => Ok(()),
        }
    }
}

impl Guide<'_> {
    /// The conditions, and the scene whose actors and variables they mean.
    pub(super) fn conditions(
        &mut self,
        wanted: &Expectation,
        first: SceneId,
    ) -> Result<(SceneId, Vec<Condition>), String> {
        let named = wanted.scene.as_ref().map(|name| self.global(Namespace::Scene, name));
        let scene = named.transpose()?.map_or(first, SceneId);
        if self.directory(scene).actors == 0 {
            return Err(format!("the game has no {scene}"));
        }
        let by = wanted.actor.as_ref().map(|name| self.number(scene, Local::Actor, name));
        let by = by.transpose()?.map(|number| ActorId(number as u8));
        let actor = by.unwrap_or(ActorId::HERO);
        let mut local = |of, name: &Option<Name>| {
            name.as_ref().map(|name| self.number(scene, of, name)).transpose()
        };
        let traits = [
            wanted.position.map(|place| Trait::Near(place, wanted.within.unwrap_or(0))),
            local(ZONE, &wanted.zone)?.map(Trait::Zone),
            local(Local::Label(actor.0.into()), &wanted.label)?.map(Trait::Label),
            wanted.life.map(Trait::Life),
            wanted.dead.map(Trait::Dead),
        ];
        let mut all: Vec<_> =
            traits.into_iter().flatten().map(|it| Condition::Of(actor, it)).collect();
        for (name, &amount) in &wanted.scene_vars {
            let var = self.number(scene, Local::Var, name)?;
            all.push(Condition::SceneVar(var as u8, amount));
        }
        if wanted.scene.is_some() {
            all.insert(0, Condition::Scene(scene));
        }
        for (name, &amount) in &wanted.game_vars {
            all.push(Condition::GameVar(GameVarId(self.global(Namespace::GameVar, name)?), amount));
        }
        if let Some(name) = wanted.said.clone() {
            all.push(Condition::Said { by, lines: self.lines(&name)?, name });
        }
        all.extend(wanted.ending.map(Condition::Ending));
        all.iter().try_for_each(Condition::refuse_empty_range)?;
        Ok((scene, all))
    }

    fn global<T: TryFrom<i64>>(&self, namespace: Namespace, name: &Name) -> Result<T, String> {
        let number = self.content.resolve(namespace, &name.to_string()).map_err(|it| it.0)?;
        number.try_into().map_err(|_| format!("there can be no {namespace} {number}"))
    }

    fn number(&mut self, scene: SceneId, of: Local, name: &Name) -> Result<i64, String> {
        let (title, noun) = (self.scene(scene), noun(of));
        let Directory { names, actors, numbered, .. } = self.directory(scene);
        let exists = |number: i64| match of {
            Local::Actor => (0..*actors as i64).contains(&number),
            Local::Var => (0..Progress::default().scene_vars.len() as i64).contains(&number),
            _ => numbered.contains(&(of, number)),
        };
        match name {
            Name::Number(number) if exists(*number) => Ok(*number),
            Name::Number(number) => Err(format!("{title} has no {noun} {number}")),
            Name::Word(word) if of == Local::Actor && word.eq_ignore_ascii_case("hero") => Ok(0),
            Name::Word(word) => names.number(of, word).ok_or_else(|| {
                let message = format!("{title} has no {noun} named `{word}`");
                with_suggestion(message, word, names.iter(of).map(|(_, name)| name))
            }),
        }
    }

    /// The lines that have this id or name, or else these words.
    fn lines(&mut self, name: &Name) -> Result<BTreeSet<(u8, u16)>, String> {
        let islands = 0..ISLANDS as u8;
        if let Ok(id) = self.global(Namespace::Text, name) {
            return Ok(islands.map(|island| (island, id)).collect());
        }
        let (words, mut found) = (name.to_string().to_lowercase(), BTreeSet::new());
        for island in islands {
            let lines = self.dialogue(island).iter();
            let matching = lines.filter(|(_, line)| line.to_lowercase().contains(&words));
            found.extend(matching.map(|(&id, _)| (island, id)));
        }
        if found.is_empty() {
            return Err(format!("no line of dialogue is named `{name}` or has those words"));
        }
        Ok(found)
    }
}
