//! A scene's scripts, decoded once for all the rules.

use lba2_formats::Error;
use lba2_formats::scene::Scene;
use lba2_formats::script::{self, Instruction, Language, Role};
use lba2_lang::{Part, Spot};

pub(super) const LANGUAGES: [Language; 2] = [Language::Life, Language::Track];

/// One script.
pub(super) struct Listing<'a> {
    pub(super) actor: usize,
    pub(super) language: Language,
    pub(super) instructions: Vec<Instruction<'a>>,
    /// Why the instructions end before the script does.
    pub(super) error: Option<Error>,
}

impl<'a> Listing<'a> {
    fn new(actor: usize, language: Language, bytes: &'a [u8]) -> Self {
        let mut error = None;
        let mut instructions = Vec::with_capacity(bytes.len() / 2);
        let decoded = script::decode(language, bytes);
        instructions.extend(decoded.map_while(|it| it.map_err(|cause| error = Some(cause)).ok()));
        Self { actor, language, instructions, error }
    }

    pub(super) fn part(&self) -> Part {
        Part::Script(self.actor, self.language)
    }

    pub(super) fn spot(&self, index: usize) -> Spot {
        Spot::item(index).within(self.part())
    }

    /// Which instruction starts at `offset`.
    pub(super) fn index_at(&self, offset: i64) -> Option<usize> {
        self.instructions.binary_search_by_key(&offset, |it| it.offset as i64).ok()
    }
}

/// Every script of a scene.
pub(super) struct Listings<'a>(Vec<[Listing<'a>; 2]>);

impl<'a> Listings<'a> {
    pub(super) fn of(scene: &'a Scene) -> Self {
        let actors = scene.actors.iter().enumerate();
        Self(
            actors
                .map(|(n, actor)| LANGUAGES.map(|l| Listing::new(n, l, actor.script(l))))
                .collect(),
        )
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Listing<'a>> {
        self.0.iter().flatten()
    }

    pub(super) fn lives(&self) -> impl Iterator<Item = &Listing<'a>> {
        self.0.iter().map(|[life, _]| life)
    }

    /// The script and the offset that an instruction of `from` points at, if it has a target.
    pub(super) fn target(
        &self,
        from: &Listing<'_>,
        it: &Instruction<'_>,
    ) -> Option<(&Listing<'a>, i64)> {
        it.arguments().iter().find_map(|argument| {
            let (actor, language) = match argument.operand.role {
                Role::Jump => (from.actor, from.language),
                Role::OwnLife => (from.actor, Language::Life),
                Role::OwnTrack => (from.actor, Language::Track),
                Role::ActorLife => (it.find(Role::Actor)? as usize, Language::Life),
                Role::ActorTrack => (it.find(Role::Actor)? as usize, Language::Track),
                _ => return None,
            };
            let listing = self.0.get(actor)?.iter().find(|script| script.language == language)?;
            Some((listing, argument.value))
        })
    }
}
