//! Entities: which bodies and animations an actor has, and what its animations do.
//!
//! An entity is an item of the [offset table](crate::offset_table) in
//! [`EntryId::ENTITIES`](crate::EntryId::ENTITIES).

mod actions;

pub use actions::{Action, ActionSpec};

use crate::Error;
use crate::field::record;
use crate::reader::Reader;

const BODY: u8 = 1;
const ANIMATION: u8 = 3;
const END: u8 = 255;
/// The has-box flag, then the code of the action that sets a box.
const BOX_FOLLOWS: [u8; 2] = [1, 14];

/// One entity. Any bytes read as one, and are written back the same.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entity {
    /// The records. Of two with the same number, the engine takes the first.
    pub records: Vec<Record>,
    /// What follows the last whole record, which should be the byte 255 alone.
    pub ending: Vec<u8>,
}

/// One record of an entity.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Record {
    /// A model.
    Body {
        /// The number by which scenes and scripts ask for it.
        number: u8,
        /// Its entry in `body.hqr`.
        entry: i16,
        /// The actor's box, if that is not derived from the model.
        bounds: Option<BodyBox>,
    },
    /// An animation.
    Animation {
        /// The number by which scenes and scripts ask for it.
        number: u16,
        /// Its entry in `anim.hqr`.
        entry: i16,
        /// What happens while it plays.
        actions: Vec<Action>,
    },
    /// A whole record with another code, or with content that the other variants cannot hold.
    Raw(Vec<u8>),
}

record! {
    /// The box of a body, relative to the actor. It never turns.
    BodyBox {
        /// The lowest x.
        min_x: i16,
        /// The lowest y.
        min_y: i16,
        /// The lowest z.
        min_z: i16,
        /// The highest x.
        max_x: i16,
        /// The highest y.
        max_y: i16,
        /// The highest z.
        max_z: i16,
    }
}

impl Default for Entity {
    fn default() -> Self {
        Self { records: Vec::new(), ending: vec![END] }
    }
}

impl Entity {
    /// Reads all of `data` as one entity.
    pub fn read(mut data: &[u8]) -> Self {
        let mut records = Vec::new();
        while let Some((bytes, rest)) = split_record(data) {
            records.push(Record::read(bytes));
            data = rest;
        }
        Self { records, ending: data.into() }
    }

    /// The stored item. Fails if an animation's actions do not fit its one-byte size.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let mut out = Vec::new();
        self.records.iter().try_for_each(|record| record.write_to(&mut out))?;
        out.extend(&self.ending);
        Ok(out)
    }

    /// Whether there is a body with this number.
    pub fn has_body(&self, wanted: i64) -> bool {
        self.records.iter().any(|record| match record {
            Record::Body { number, .. } => i64::from(*number) == wanted,
            Record::Raw(bytes) => matches!(bytes[..], [BODY, n, ..] if i64::from(n) == wanted),
            Record::Animation { .. } => false,
        })
    }

    /// Whether there is an animation with this number.
    pub fn has_animation(&self, wanted: i64) -> bool {
        self.records.iter().any(|record| match record {
            Record::Animation { number, .. } => i64::from(*number) == wanted,
            Record::Raw(bytes) => matches!(
                bytes[..],
                [ANIMATION, low, high, ..] if i64::from(u16::from_le_bytes([low, high])) == wanted
            ),
            Record::Body { .. } => false,
        })
    }
}

/// The first record of `data` and what follows it, unless the list ends here or is cut short.
fn split_record(data: &[u8]) -> Option<(&[u8], &[u8])> {
    let (size_position, size) = match *data {
        [END, ..] => return None,
        [ANIMATION, ..] => (3, *data.get(3)?),
        _ => (2, *data.get(2)?),
    };
    data.split_at_checked(size_position + usize::from(size)).filter(|_| size > 0)
}

fn read_actions(count: u8, list: &[u8]) -> Vec<Action> {
    let mut reader = Reader::new(list);
    (0..count).map_while(|_| Action::read_from(&mut reader)).collect()
}

impl Record {
    /// What the engine makes of the record, which for a raw one may be a body or an animation
    /// with the actions before the first that is unknown.
    pub fn as_played(&self) -> Self {
        match self {
            Self::Raw(bytes) => Self::interpret(bytes).unwrap_or_else(|| self.clone()),
            _ => self.clone(),
        }
    }

    fn read(bytes: &[u8]) -> Self {
        let is_exact = |record: &Self| {
            let mut out = Vec::new();
            record.write_to(&mut out).is_ok() && out == bytes
        };
        Self::interpret(bytes).filter(is_exact).unwrap_or_else(|| Self::Raw(bytes.into()))
    }

    fn interpret(bytes: &[u8]) -> Option<Self> {
        match *bytes {
            [BODY, number, _, low, high, ref rest @ ..] => Some(Self::Body {
                number,
                entry: i16::from_le_bytes([low, high]),
                bounds: BodyBox::read_from(&mut Reader::at(rest, BOX_FOLLOWS.len())).ok(),
            }),
            [ANIMATION, n0, n1, _, low, high, count, ref list @ ..] => Some(Self::Animation {
                number: u16::from_le_bytes([n0, n1]),
                entry: i16::from_le_bytes([low, high]),
                actions: read_actions(count, list),
            }),
            _ => None,
        }
    }

    fn write_to(&self, out: &mut Vec<u8>) -> Result<(), Error> {
        let mut content = Vec::new();
        match self {
            Self::Raw(bytes) => {
                out.extend(bytes);
                return Ok(());
            }
            Self::Body { number, entry, bounds } => {
                out.extend([BODY, *number]);
                content.extend(entry.to_le_bytes());
                match bounds {
                    Some(bounds) => {
                        content.extend(BOX_FOLLOWS.into_iter().chain(bounds.to_bytes()))
                    }
                    None => content.push(0),
                }
            }
            Self::Animation { number, entry, actions } => {
                out.push(ANIMATION);
                out.extend(number.to_le_bytes());
                content.extend(entry.to_le_bytes());
                // A count that does not fit makes the size below too large as well.
                content.push(actions.len() as u8);
                actions.iter().for_each(|action| action.write_to(&mut content));
            }
        }
        let size = content.len() + 1;
        let too_long = |_| Error::new(out.len(), format!("a record of {size} bytes is over 255"));
        out.push(u8::try_from(size).map_err(too_long)?);
        out.extend(content);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn reads_and_writes_known_bytes() {
        let bytes = [1, 2, 4, 9, 0, 0, 3, 44, 1, 8, 7, 0, 1, 6, 0, 12, 0, 255];
        let sound = ActionSpec::of(6).unwrap().action(&[0, 12]).unwrap();
        let records = vec![
            Record::Body { number: 2, entry: 9, bounds: None },
            Record::Animation { number: 300, entry: 7, actions: vec![sound] },
        ];
        let entity = Entity { records, ..Entity::default() };
        assert_eq!(Entity::read(&bytes), entity);
        assert_eq!(entity.to_bytes().unwrap(), bytes);
        assert!(entity.has_body(2) && !entity.has_body(300) && entity.has_animation(300));
    }

    #[test]
    fn an_animation_with_an_unknown_action_is_raw_and_still_counts() {
        let entity = Entity::read(&[3, 5, 0, 9, 7, 0, 2, 6, 0, 12, 0, 99, 255]);
        assert!(matches!(entity.records[..], [Record::Raw(_)]) && entity.has_animation(5));
        let actions = vec![ActionSpec::of(6).unwrap().action(&[0, 12]).unwrap()];
        let played = Record::Animation { number: 5, entry: 7, actions };
        assert_eq!(entity.records[0].as_played(), played);
    }

    #[test]
    fn too_many_actions_are_refused() {
        let actions = vec![ActionSpec::of(6).unwrap().action(&[0, 12]).unwrap(); 63];
        let records = vec![Record::Animation { number: 0, entry: 0, actions }];
        assert!(Entity { records, ..Entity::default() }.to_bytes().is_err());
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_bytes_are_written_back(bytes in prop::collection::vec(0..20u8, 0..120)) {
            prop_assert_eq!(Entity::read(&bytes).to_bytes().unwrap(), bytes);
        }
    }
}
