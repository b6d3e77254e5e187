//! Steps a world through a scene case.

use std::collections::BTreeMap;

use lba2_formats::vocabulary::{EngineVariable, Inputs};
use lba2_formats::{GameVarId, Millis, Namespace, SceneId, TextId};

use super::{CaseError, Name, SceneCase, keys};
use crate::{Assets, Error, Event, Start, World};

/// A scene case with its names looked up: how its world starts, and what is done on each tick.
#[derive(Debug, Clone)]
pub struct Player {
    start: Start,
    pub(super) keys: Vec<Inputs>,
    pub(super) items: BTreeMap<usize, EngineVariable>,
}

impl Player {
    /// For a case that has no names but the engine's own.
    pub fn new(case: &SceneCase) -> Result<Self, CaseError> {
        Self::with_names(case, &|namespace, word| {
            let known = EngineVariable::VOCABULARY.value(word);
            let known = known.filter(|_| namespace == Namespace::GameVar);
            known.ok_or_else(|| format!("no {namespace} is named `{word}`"))
        })
    }

    /// `names` gives the number that a name stands for, or says why there is none.
    pub fn with_names(case: &SceneCase, names: &Names<'_>) -> Result<Self, CaseError> {
        case.check().map_err(CaseError)?;
        let scene = case.scene.as_ref().map(|it| number("scene", Namespace::Scene, it, names));
        let mut start = Start::new(SceneId(scene.transpose()?.unwrap_or(0)));
        (start.seed, start.tick, start.demo) = (case.seed, Millis(case.tick_ms), case.demo);
        for (name, &value) in &case.game_vars {
            let id = number("game_vars", Namespace::GameVar, name, names)?;
            start.game_vars.push((GameVarId(id), value));
        }
        for name in &case.answers {
            start.answers.push(TextId(number("answers", Namespace::Text, name, names)?));
        }
        let mut items = BTreeMap::new();
        for (index, used) in case.items.iter().enumerate() {
            let fault = |cause| CaseError(format!("items[{index}]: {cause}"));
            let item = number(&format!("items[{index}]"), Namespace::GameVar, &used.item, names)?;
            let item = EngineVariable::from_number(item)
                .ok_or_else(|| fault(format!("`{}` is not an item", used.item)))?;
            if items.insert(used.tick as usize, item).is_some() {
                return Err(fault(format!("another item is used on tick {}", used.tick)));
            }
        }
        Ok(Self { start, keys: keys::by_tick(&case.inputs, case.ticks), items })
    }

    /// How the case's world starts.
    pub fn start(&self) -> &Start {
        &self.start
    }

    /// The last tick up to which both play the same, or `None` if they start differently.
    pub fn agrees_until(&self, other: &Self) -> Option<u64> {
        let keys = self.keys.iter().zip(&other.keys).take_while(|(own, other)| own == other);
        (self.start == other.start && self.items == other.items).then(|| keys.count() as u64 - 1)
    }

    /// Plays the next tick of `world`. Gives `None` once the case or the game is over.
    pub fn step<'w>(
        &self,
        world: &'w mut World,
        assets: &Assets<'_>,
    ) -> Result<Option<&'w [Event]>, Error> {
        let tick = world.ticks() as usize + 1;
        let Some(&keys) = self.keys.get(tick).filter(|_| world.ending().is_none()) else {
            return Ok(None);
        };
        self.items.get(&tick).into_iter().try_for_each(|&item| world.use_item(item))?;
        world.tick(assets, keys).map(Some)
    }
}

type Names<'a> = dyn Fn(Namespace, &str) -> Result<i64, String> + 'a;

fn number<T: TryFrom<i64>>(
    field: &str,
    namespace: Namespace,
    name: &Name,
    names: &Names<'_>,
) -> Result<T, CaseError> {
    let number = match name {
        Name::Number(number) => Ok(*number),
        Name::Word(word) => names(namespace, word),
    };
    let fitted = |n: i64| n.try_into().map_err(|_| format!("there can be no {namespace} {n}"));
    number.and_then(fitted).map_err(|cause| CaseError(format!("{field}: {cause}")))
}
