//! From an entity's TOML to its bytes.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use lba2_formats::Namespace;
use lba2_formats::entity::{Action, ActionSpec, BodyBox, Entity, Record};
use lba2_formats::field::{Field, Meaning, Width};
use lba2_formats::vocabulary::{GenericAnimation, GenericBody, Vocabulary};
use lba2_lang::{Names, Span, did_you_mean};
use serde::Deserialize;
use toml::Spanned;

use super::home;
use crate::Finding;
use crate::forms::toml::{NumberOrName, resolve};
use crate::project::Text;

type Value = Spanned<NumberOrName>;
type WrittenAction = Spanned<BTreeMap<String, Value>>;
type Outcome<T> = Result<T, Vec<Finding>>;

const ACTION: &str = "action";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Source {
    ending: Option<Spanned<String>>,
    body: Vec<Body>,
    animation: Vec<Animation>,
    raw: Vec<Raw>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Body {
    id: Value,
    character: Value,
    r#box: Option<Corners>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
struct Corners {
    #[serde(deserialize_with = "crate::forms::toml::exactly")]
    min: [i16; 3],
    #[serde(deserialize_with = "crate::forms::toml::exactly")]
    max: [i16; 3],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Animation {
    id: Value,
    animation: Value,
    #[serde(default)]
    actions: Vec<WrittenAction>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Raw {
    bytes: Spanned<String>,
}

/// The table that stands for one record.
pub(super) enum Block<'a> {
    Body(&'a Body),
    Animation(&'a Animation),
    Raw(&'a Raw),
}

impl Source {
    /// In the order of the file, which is that of the records.
    pub(super) fn blocks(&self) -> Vec<Block<'_>> {
        let mut blocks = Vec::from_iter(self.body.iter().map(Block::Body));
        blocks.extend(self.animation.iter().map(Block::Animation));
        blocks.extend(self.raw.iter().map(Block::Raw));
        blocks.sort_by_key(|block| block.span().start);
        blocks
    }

    pub(super) fn to_bytes(&self, names: &Names, text: &Text) -> Outcome<Vec<u8>> {
        let reader = Reader { names, text };
        let ending = self.ending.as_ref().map_or(Ok(Entity::default().ending), |e| reader.bytes(e));
        Ok(all(self.blocks().iter().map(|block| reader.record(block)).chain([ending]))?.concat())
    }
}

impl Block<'_> {
    fn span(&self) -> Span {
        match self {
            Self::Body(Body { id, .. }) | Self::Animation(Animation { id, .. }) => id.span(),
            Self::Raw(raw) => raw.bytes.span(),
        }
    }

    /// Where an action, an operand, or with a `field` alone the record's entry, is written.
    pub(super) fn span_of(&self, action: Option<usize>, field: Option<&str>) -> Option<Span> {
        Some(match (self, action, field) {
            (Self::Animation(animation), Some(index), _) => {
                let action = animation.actions.get(index)?;
                action.get_ref().get(field.unwrap_or(ACTION)).map_or(action.span(), Spanned::span)
            }
            (Self::Animation(animation), None, Some(_)) => animation.animation.span(),
            (Self::Body(body), None, Some(_)) => body.character.span(),
            _ => self.span(),
        })
    }
}

/// Every value, or every error.
fn all<T>(outcomes: impl IntoIterator<Item = Outcome<T>>) -> Outcome<Vec<T>> {
    const MOST_ERRORS: usize = 50;
    let (mut values, mut errors) = (Vec::new(), Vec::new());
    for outcome in outcomes {
        match outcome {
            Ok(value) => values.push(value),
            Err(more) => errors.extend(more),
        }
        if errors.len() >= MOST_ERRORS {
            break;
        }
    }
    if errors.is_empty() { Ok(values) } else { Err(errors) }
}

struct Reader<'a> {
    names: &'a Names,
    text: &'a Text,
}

impl Reader<'_> {
    fn record(&self, block: &Block<'_>) -> Outcome<Vec<u8>> {
        let Self { names, text } = *self;
        let record = match block {
            Block::Body(Body { id, character, r#box }) => Record::Body {
                number: self.id(id, GenericBody::VOCABULARY, Width::U8)? as u8,
                entry: resolve(character, Namespace::Character, names, text)?,
                bounds: r#box.map(|Corners { min, max }| {
                    let ([min_x, min_y, min_z], [max_x, max_y, max_z]) = (min, max);
                    BodyBox { min_x, min_y, min_z, max_x, max_y, max_z }
                }),
            },
            Block::Animation(Animation { id, animation, actions }) => Record::Animation {
                number: self.id(id, GenericAnimation::VOCABULARY, Width::U16)? as u16,
                entry: resolve(animation, Namespace::Animation, names, text)?,
                actions: all(actions.iter().map(|action| self.action(action)))?,
            },
            Block::Raw(raw) => {
                let Entity { mut records, ending } = Entity::read(&self.bytes(&raw.bytes)?);
                let alone = records.pop().filter(|_| records.is_empty() && ending.is_empty());
                alone.ok_or_else(|| {
                    self.fail(block.span(), "these bytes are not one whole record")
                })?
            }
        };
        Entity { records: vec![record], ending: Vec::new() }.to_bytes().map_err(|error| {
            self.fail(block.span(), format!("{}; give the animation fewer actions", error.cause()))
        })
    }

    fn id(&self, id: &Value, words: &Vocabulary, width: Width) -> Outcome<i64> {
        let number = match id.get_ref() {
            NumberOrName::Number(number) => *number,
            NumberOrName::Name(name) => {
                let known = words.value(&fold(name)).or_else(|| name.parse().ok());
                let all = words.words.iter().map(|word| word.name);
                known.ok_or_else(|| self.unknown(id.span(), "the name of an id", name, all))?
            }
        };
        self.within(number, width.range(), "id", id.span())
    }

    fn action(&self, written: &WrittenAction) -> Outcome<Action> {
        let keys = written.get_ref();
        let named = keys.get(ACTION).map(|name| (name.get_ref(), name.span()));
        let Some((NumberOrName::Name(name), span)) = named else {
            return Err(self.fail(written.span(), "say what this is, as in `action = \"sound\"`"));
        };
        let specs = || ActionSpec::ALL.iter();
        let spec = specs().find(|spec| spec.name == fold(name));
        let spec =
            spec.ok_or_else(|| self.unknown(span, "an action", name, specs().map(|s| s.name)))?;
        let known = || spec.operands.iter().map(|field| field.name).chain([ACTION]);
        let is_known = |key: &str| known().any(|name| name.eq_ignore_ascii_case(key));
        if let Some((key, value)) = keys.iter().find(|(key, _)| !is_known(key)) {
            return Err(self.unknown(value.span(), &format!("a key of `{name}`"), key, known()));
        }
        let value =
            |field: &Field| match keys.iter().find(|(key, _)| key.eq_ignore_ascii_case(field.name))
            {
                Some((_, value)) => self.operand(field, value),
                None => default(field).ok_or_else(|| {
                    let message = format!("`{name}` needs `{}`. {}", field.name, field.help());
                    self.fail(written.span(), message)
                }),
            };
        let values = all(spec.operands.iter().map(value))?;
        spec.action(&values).ok_or_else(|| self.fail(written.span(), "a value does not fit"))
    }

    fn operand(&self, field: &Field, value: &Value) -> Outcome<i64> {
        let number = match (field.meaning, value.get_ref()) {
            (_, &NumberOrName::Number(number)) => number,
            (Meaning::Reference(Namespace::Sprite), NumberOrName::Name(name)) => {
                self.sprite(name, value)?
            }
            (Meaning::Reference(to), _) => resolve(value, to, self.names, self.text)?,
            _ => return Err(self.fail(value.span(), format!("`{}` is a number", field.name))),
        };
        self.within(number, field.width.range(), field.name, value.span())
    }

    /// The number alone tells the engine which bank is meant, so not every sprite can be reached.
    fn sprite(&self, name: &str, value: &Value) -> Outcome<i64> {
        let banks = [Namespace::Sprite, Namespace::ActorSprite].into_iter();
        let found = banks.filter_map(|bank| Some((bank, self.names.number(bank, name)?)));
        match found.min_by_key(|&(bank, number)| home(Namespace::Sprite, number) != bank) {
            Some((bank, number)) if home(Namespace::Sprite, number) != bank => {
                let reach = "actions reach sprites below 100, and actor sprites from 100 on";
                Err(self.fail(value.span(), format!("`{name}` is {bank} {number}, but {reach}")))
            }
            Some((_, number)) => Ok(number),
            None => resolve(value, Namespace::Sprite, self.names, self.text),
        }
    }

    fn bytes(&self, written: &Spanned<String>) -> Outcome<Vec<u8>> {
        hex::decode(String::from_iter(written.get_ref().split_whitespace())).map_err(|_| {
            self.fail(written.span(), "expected pairs of hexadecimal digits, as in \"01 ff\"")
        })
    }

    fn within(&self, number: i64, range: RangeInclusive<i64>, key: &str, at: Span) -> Outcome<i64> {
        Some(number).filter(|number| range.contains(number)).ok_or_else(|| {
            self.fail(at, format!("`{key}` is {} to {}, not {number}", range.start(), range.end()))
        })
    }

    fn unknown(
        &self,
        span: Span,
        what: &str,
        word: &str,
        known: impl Iterator<Item = &'static str>,
    ) -> Vec<Finding> {
        let known = Vec::from_iter(known);
        let hint = did_you_mean(word, known.iter().copied())
            .unwrap_or_else(|| format!("there are {}", known.join(", ")));
        self.fail(span, format!("`{word}` is not {what}; {hint}"))
    }

    fn fail(&self, span: Span, message: impl ToString) -> Vec<Finding> {
        self.text.error(Some(span), message)
    }
}

fn fold(name: &str) -> String {
    name.trim().to_lowercase().replace('-', "_")
}

/// The value of an operand that may be left out.
fn default(field: &Field) -> Option<i64> {
    match field.name {
        "frame" | "x" | "y" | "z" | "alpha" | "beta" | "spread" => Some(0),
        "volume" => Some(127),
        "pitch" => Some(4096),
        _ => None,
    }
}
