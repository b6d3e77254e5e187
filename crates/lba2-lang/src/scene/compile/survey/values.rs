//! What one value stands for.

use lba2_formats::Namespace;
use lba2_formats::field::Width;
use lba2_formats::script::Role;
use lba2_formats::vocabulary::{GenericAnimation, GenericBody, HeroMode, MoveType, Vocabulary};

use super::Surveyor;
use crate::scene::compile::scope::Meaning;
use crate::scene::lexer::{Kind, Token};
use crate::scene::tree::Values;
use crate::survey::{Choice, ChoiceKind, Slot, Sort};
use crate::value;

const FIRST_ACTOR_SPRITE: i64 = 100;

pub(super) fn next_value<'a>(values: &mut Values<'a>) -> Option<Token<'a>> {
    values.value("").ok()
}

/// Every token that is left, value or not.
pub(super) fn rest<'a>(mut values: Values<'a>) -> impl Iterator<Item = Token<'a>> {
    std::iter::from_fn(move || values.take_if(|_| true))
}

pub(super) fn constants(words: &[&str]) -> Vec<Choice> {
    words.iter().map(|word| Choice::new(ChoiceKind::Constant, word, "")).collect()
}

impl Surveyor<'_> {
    /// What the compiler makes of `token`, whether or not that fits.
    pub(super) fn number(&self, token: Token<'_>, role: Role, subject: usize) -> Option<i64> {
        let meaning = Meaning { name: "", width: Width::I32, role };
        value::number(token.text).or_else(|| self.scope.value(token, &meaning, subject).ok())
    }

    /// Reads a word of `vocabulary`, or a number.
    pub(super) fn word(&mut self, token: Token<'_>, vocabulary: &Vocabulary) -> Option<i64> {
        self.offer(token, || Choice::constants(vocabulary));
        let number = value::number(token.text).or_else(|| vocabulary.value(token.text));
        self.mention(token).number = number;
        number
    }

    /// Reads a value in one `meaning`. A label is one of `subject`'s.
    pub(super) fn value(
        &mut self,
        token: Token<'_>,
        &Meaning { name, width, role }: &Meaning,
        subject: usize,
    ) -> Option<i64> {
        let (number, names) = (self.number(token, role, subject), self.names);
        let is_name = token.kind == Kind::Word;
        let is_actor_sprite = || {
            number >= Some(FIRST_ACTOR_SPRITE)
                && (!is_name || names.number(Namespace::ActorSprite, token.text) == number)
        };
        let sort = match role {
            Role::Actor => Some(Sort::Actor),
            Role::Point => Some(Sort::Point),
            Role::SceneVar => Some(Sort::Var),
            Role::Label => Some(Sort::Label(subject)),
            Role::Zone(kind) => Some(Sort::Zone(kind)),
            Role::Item => Some(Sort::Asset(Namespace::GameVar)),
            Role::Sprite if is_actor_sprite() => Some(Sort::Asset(Namespace::ActorSprite)),
            Role::Sprite => Some(Sort::Asset(Namespace::Sprite)),
            Role::Picture => Some(Sort::Asset(Namespace::Picture)),
            Role::Text => Some(Sort::Asset(Namespace::Text)),
            Role::Asset(namespace) => Some(Sort::Asset(namespace)),
            _ => None,
        };
        self.offer(token, || match role {
            Role::Sprite => Choice::assets(names, Namespace::ActorSprite, FIRST_ACTOR_SPRITE),
            Role::Body => {
                [Choice::constants(GenericBody::VOCABULARY), constants(&["none"])].concat()
            }
            Role::Animation => Choice::constants(GenericAnimation::VOCABULARY),
            Role::MoveType => Choice::constants(MoveType::VOCABULARY),
            Role::HeroMode => Choice::constants(HeroMode::VOCABULARY),
            Role::Music => constants(&["none"]),
            Role::Flag => constants(&["on", "off"]),
            _ => Vec::new(),
        });
        let mention = self.mention(token);
        mention.name = (is_name && sort.is_some()).then(|| token.text.into());
        mention.slot = Some(Slot { name, width, help: help(role) });
        (mention.sort, mention.number) = (sort, number);
        number
    }
}

fn help(role: Role) -> &'static str {
    match role {
        Role::Angle => "An angle, with 4096 steps to the turn.",
        Role::Flag => "`on` or `off`.",
        Role::Actor => "An actor of this scene. The hero is 0.",
        Role::Point => "A point of this scene.",
        Role::Label => "The number of a Track label.",
        Role::Zone(_) => "The zones of this kind that have this number.",
        Role::SceneVar => "One of the 80 variables that a change of scene clears.",
        Role::Item => "An item of the inventory: one of the first 40 game variables.",
        Role::Sprite => "An effect's sprite below 100, and an actor's from there.",
        Role::Text => "A line of the dialogue of the scene's island.",
        Role::Body => "A body of the actor's entity.",
        Role::Animation => "An animation of the actor's entity.",
        Role::MoveType => "What steers the actor.",
        Role::HeroMode => "One of the hero's modes.",
        _ => "",
    }
}
