use std::fmt;

use lba2_formats::{ImpactId, SceneId};

use crate::{ActorId, ScriptPlace};

/// Something that the engine would crash on, or would read stray memory for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error(Box<Fault>);

#[derive(Debug, Clone, Default, PartialEq, Eq)]
struct Fault {
    impact: Option<ImpactId>,
    scene: Option<SceneId>,
    actor: Option<ActorId>,
    place: Option<ScriptPlace>,
    cause: String,
}

impl Error {
    #[cold]
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self(Box::new(Fault { cause: cause.to_string(), ..Fault::default() }))
    }

    pub(crate) fn in_impact(mut self, impact: ImpactId) -> Self {
        self.0.impact = Some(impact);
        self
    }

    pub(crate) fn in_scene(mut self, scene: SceneId) -> Self {
        self.0.scene.get_or_insert(scene);
        self
    }

    pub(crate) fn of_actor(mut self, actor: ActorId, place: Option<ScriptPlace>) -> Self {
        if self.0.actor.is_none() {
            (self.0.actor, self.0.place) = (Some(actor), place);
        }
        self
    }

    /// The actor whose turn it was.
    pub fn actor(&self) -> Option<ActorId> {
        self.0.actor
    }

    /// The instruction that was running.
    pub fn place(&self) -> Option<ScriptPlace> {
        self.0.place
    }

    /// The impact that led to it, if it arose in a tick.
    pub fn impact(&self) -> Option<ImpactId> {
        self.0.impact
    }

    /// What is wrong, without where.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Fault { impact, scene, actor, place, cause } = &*self.0;
        scene.iter().try_for_each(|scene| write!(f, "{scene}: "))?;
        actor.iter().try_for_each(|actor| write!(f, "{actor}: "))?;
        place
            .iter()
            .try_for_each(|at| write!(f, "{} offset {}: ", at.language.name(), at.offset))?;
        impact.iter().try_for_each(|impact| write!(f, "{impact}: "))?;
        f.write_str(cause)
    }
}

impl std::error::Error for Error {}
