//! The properties of settings, actors and zones: which stored fields each one shows, and how.

use lba2_formats::Namespace;
use lba2_formats::field::Field;
use lba2_formats::scene::{Ambient, Attributes, Settings, Sound, Zone};
use lba2_formats::script::{Operand, Role};
use lba2_formats::vocabulary::{ActorFlags, Bonuses, CameraFlags, Sides, Vocabulary, ZoneKind};

/// A line of a block, such as `position 1, 2, 3`.
#[derive(Debug)]
#[non_exhaustive]
pub struct Property {
    /// Its word.
    pub name: &'static str,
    /// How many values it takes. A set of flags counts as one.
    pub count: usize,
    /// What each value is when the line is left out.
    pub default: i64,
    /// What it means.
    pub help: &'static str,
    /// The first of its consecutive fields.
    pub(super) first: usize,
    pub(super) sort: Sort,
    pub(super) shown: Shown,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Sort {
    Value(Role),
    Flags(&'static Vocabulary),
}

/// When the decompiler writes a property whose fields no earlier one has shown.
#[derive(Debug, Clone, Copy)]
pub(super) enum Shown {
    Always,
    UnlessDefault,
    /// Whenever the record's values make this the meaning of its fields.
    If(fn(&[i64]) -> bool),
}

impl Property {
    pub(super) fn fields(&self) -> std::ops::Range<usize> {
        self.first..self.first + self.count
    }

    /// Its fields as bits, to tell which properties overlap.
    pub(super) fn mask(&self) -> u32 {
        ((1 << self.count) - 1) << self.first
    }
}

/// The properties of one record, in the order in which they are written.
#[derive(Clone, Copy)]
pub(super) struct Group {
    pub(super) fields: &'static [Field],
    lists: [&'static [Property]; 3],
}

impl Group {
    const fn new(fields: &'static [Field], properties: &'static [Property]) -> Self {
        Self { fields, lists: [properties, &[], &[]] }
    }

    pub(super) fn properties(self) -> impl Iterator<Item = &'static Property> + Clone {
        self.lists.into_iter().flatten()
    }

    pub(super) fn defaults(self) -> Vec<i64> {
        let mut values = vec![0; self.fields.len()];
        self.properties()
            .filter(|p| p.default != 0)
            .for_each(|p| values[p.fields()].fill(p.default));
        values
    }
}

pub(super) const fn index(fields: &[Field], name: &str) -> usize {
    let mut index = 0;
    while !fields[index].name.as_bytes().eq_ignore_ascii_case(name.as_bytes()) {
        index += 1;
    }
    index
}

/// Rows of: name, first field × count, sort, when it is shown, default, help.
macro_rules! properties {
    ($record:ident: $($name:ident $field:ident $count:literal $sort:expr, $shown:expr, $default:literal $help:literal;)*) => {
        &[$(Property {
            name: stringify!($name),
            first: index($record::FIELDS, stringify!($field)),
            count: $count,
            sort: $sort,
            shown: $shown,
            default: $default,
            help: $help,
        }),*]
    };
}

use Shown::{Always, If, UnlessDefault};
use Sort::{Flags, Value};

const NUMBER: Sort = Value(Role::Number);
const ANGLE: Sort = Value(Role::Angle);
const FLAG: Sort = Value(Role::Flag);

pub(super) const SETTINGS: Group = Group::new(
    Settings::FIELDS,
    properties! { Settings:
        island island 1 NUMBER, Always, 0 "The island, which selects the planet and the text bank.";
        exterior exterior 1 FLAG, Always, 0 "Whether it is outdoors.";
        map map_x 2 NUMBER, UnlessDefault, 0 "Outdoors, its column and row in the island's map.";
        light light_alpha 2 ANGLE, Always, 0 "The light's elevation and heading.";
        shadows shadows 1 NUMBER, UnlessDefault, 0 "The shadow level.";
        labyrinth labyrinth 1 FLAG, UnlessDefault, 0 "Whether it is a labyrinth.";
        spare spare 1 NUMBER, UnlessDefault, 0 "A byte that the engine drops.";
    },
);

pub(super) const SOUND: Group = Group::new(
    Sound::FIELDS,
    properties! { Sound:
        music music 1 Value(Role::Music), Always, 255 "The music, or `none`.";
        pause least_pause 2 NUMBER, Always, 10 "The least seconds between ambient sounds, and the most added at random.";
    },
);

pub(super) const AMBIENT: Group = Group::new(
    Ambient::FIELDS,
    properties! { Ambient:
        sample sample 1 Value(Role::Asset(Namespace::Sample)), Always, -1 "The sound; -1 for none.";
        repeats repeats 1 NUMBER, UnlessDefault, 1 "How many times it plays; 0 for ever.";
        pitch pitch 1 NUMBER, UnlessDefault, 4096 "4096 is the recorded rate.";
        spread spread 1 NUMBER, UnlessDefault, 0 "The width of the random pitch range.";
        volume volume 1 NUMBER, UnlessDefault, 127 "The volume, up to 127.";
    },
);

pub(super) const HERO: Group = Group::new(
    Attributes::FIELDS,
    properties! { Attributes:
        position x 3 NUMBER, Always, 0 "Where he starts, unless he comes through an exit.";
    },
);

fn has_flag(values: &[i64], flag: ActorFlags) -> bool {
    values[const { index(Attributes::FIELDS, "flags") }] & i64::from(flag.bits()) != 0
}

fn move_takes(values: &[i64], role: Role) -> bool {
    let move_type = values[const { index(Attributes::FIELDS, "move_type") }];
    Operand::of_move(move_type).is_some_and(|operand| operand.role == role)
}

pub(super) const ACTOR: Group = Group::new(
    Attributes::FIELDS,
    properties! { Attributes:
        flags flags 1 Flags(ActorFlags::VOCABULARY), Always, 0 "What it is.";
        entity entity 1 Value(Role::Asset(Namespace::Entity)), UnlessDefault, 0 "Its bodies and animations.";
        body body 1 Value(Role::Body), UnlessDefault, 0 "Its body, or `none`.";
        animation animation 1 Value(Role::Animation), UnlessDefault, 0 "Its first animation.";
        sprite sprite 1 Value(Role::Sprite), UnlessDefault, 0 "Its picture, with the flag `sprite`.";
        film film 1 NUMBER, If(|values| has_flag(values, ActorFlags::FILM)), 0 "Its clip in `anim3ds.hqr`, with the flag `film`.";
        film_rate film_rate 1 NUMBER, UnlessDefault, 0 "That clip's frames a second.";
        position x 3 NUMBER, Always, 0 "Where it starts.";
        angle angle 1 ANGLE, UnlessDefault, 0 "Where it faces.";
        speed speed 1 NUMBER, UnlessDefault, 40 "How fast a sprite travels, or anything else turns.";
        move move_type 1 Value(Role::MoveType), UnlessDefault, 0 "What steers it.";
        follows info3 1 Value(Role::Actor), If(|values| move_takes(values, Role::Actor)), 0 "The actor that its move type takes.";
        circles info3 1 Value(Role::Point), If(|values| move_takes(values, Role::Point)), 0 "The point that its move type takes.";
        clip info0 4 NUMBER, If(|values| has_flag(values, ActorFlags::CLIPPED)), 0 "A door's left, top, right and bottom on screen.";
        info info0 3 NUMBER, UnlessDefault, 0 "The first three info words, when they have no other meaning.";
        info3 info3 1 NUMBER, UnlessDefault, 0 "The fourth.";
        life_points life_points 1 NUMBER, Always, 50 "Its life.";
        armour armour 1 NUMBER, UnlessDefault, 0 "What is taken off each hit on it.";
        force force 1 NUMBER, UnlessDefault, 0 "The damage that it does.";
        bonus bonus 1 Flags(Bonuses::VOCABULARY), UnlessDefault, 0 "What it drops.";
        bonus_amount bonus_amount 1 NUMBER, UnlessDefault, 0 "How much.";
        colour colour 1 NUMBER, UnlessDefault, 0 "The colour of its dialogue.";
    },
);

const BOX: &[Property] = properties! { Zone:
    from x0 3 NUMBER, Always, 0 "The low corner.";
    to x1 3 NUMBER, Always, 0 "The high corner.";
};

/// What a kind of zone leaves unnamed is kept under these.
const UNNAMED: &[Property] = properties! { Zone:
    number number 1 NUMBER, UnlessDefault, 0 "The number by which scripts refer to it.";
    info0 info0 1 NUMBER, UnlessDefault, 0 "An info word that this kind does not use.";
    info1 info1 1 NUMBER, UnlessDefault, 0 "The same.";
    info2 info2 1 NUMBER, UnlessDefault, 0 "The same.";
    info3 info3 1 NUMBER, UnlessDefault, 0 "The same.";
    info4 info4 1 NUMBER, UnlessDefault, 0 "The same.";
    info5 info5 1 NUMBER, UnlessDefault, 0 "The same.";
    info6 info6 1 NUMBER, UnlessDefault, 0 "The same.";
    info7 info7 1 NUMBER, UnlessDefault, 0 "The same.";
};

const fn of_kind(kind: ZoneKind) -> &'static [Property] {
    match kind {
        ZoneKind::Exit => {
            const {
                properties! { Zone:
                    scene number 1 Value(Role::Asset(Namespace::Scene)), Always, 0 "Where it leads.";
                    arrival info0 3 NUMBER, Always, 0 "Where its low corner lands.";
                    turns info3 1 NUMBER, UnlessDefault, 0 "The quarter turns that the hero makes on the way.";
                    id info4 1 NUMBER, UnlessDefault, 0 "The number by which `set_exit_zone` refers to it.";
                    door info5 1 FLAG, UnlessDefault, 0 "Whether it fires only against scenery.";
                    exact info6 1 FLAG, UnlessDefault, 0 "Whether the hero's position is left as it is on arrival.";
                    enabled info7 1 FLAG, Always, 1 "Whether it works at first.";
                }
            }
        }
        ZoneKind::Camera => {
            const {
                properties! { Zone:
                    cell info0 3 NUMBER, Always, 0 "The cell that the camera looks at.";
                    angles info3 3 ANGLE, UnlessDefault, 0 "Outdoors, the camera's alpha, beta and gamma.";
                    distance info6 1 NUMBER, UnlessDefault, 0 "Outdoors, its distance.";
                    flags info7 1 Flags(CameraFlags::VOCABULARY), Always, 1 "`enabled`, and `re_aims` on every tick.";
                }
            }
        }
        ZoneKind::Fragment => {
            const {
                properties! { Zone:
                    fragment info0 1 NUMBER, Always, 0 "The fragment, counted from the grid's first.";
                    applied info2 1 FLAG, UnlessDefault, 0 "Whether it is in place.";
                }
            }
        }
        ZoneKind::Bonus => {
            const {
                properties! { Zone:
                    bonus info0 1 Flags(Bonuses::VOCABULARY), Always, 0 "What is hidden here.";
                    amount info1 1 NUMBER, Always, 1 "How much.";
                }
            }
        }
        ZoneKind::Text => {
            const {
                properties! { Zone:
                    text number 1 Value(Role::Text), Always, 0 "The line that is read.";
                    camera info1 1 Value(Role::Zone(ZoneKind::Camera)), UnlessDefault, 0 "The camera zone to use; 0 for none.";
                    side info2 1 Flags(Sides::VOCABULARY), Always, 0 "The side to face.";
                }
            }
        }
        ZoneKind::Ladder => {
            const {
                properties! { Zone:
                    enabled info0 1 FLAG, Always, 1 "Whether it works at first.";
                }
            }
        }
        ZoneKind::Conveyor => {
            const {
                properties! { Zone:
                    enabled info1 1 FLAG, Always, 1 "Whether it runs at first.";
                    direction info2 1 Flags(Sides::VOCABULARY), Always, 0 "Where it carries.";
                }
            }
        }
        ZoneKind::Damage => {
            const {
                properties! { Zone:
                    damage info1 1 NUMBER, Always, 0 "The force of each hit; 0 for off.";
                    pause info2 1 NUMBER, Always, 0 "The tenths of a second between hits.";
                }
            }
        }
        ZoneKind::Rail => {
            const {
                properties! { Zone:
                    switched info0 1 FLAG, Always, 0 "Whether the points are switched at first.";
                }
            }
        }
        _ => &[],
    }
}

pub(super) fn zone(kind: i64) -> Group {
    Group {
        fields: Zone::FIELDS,
        lists: [BOX, ZoneKind::from_number(kind).map_or(&[], of_kind), UNNAMED],
    }
}

/// Each kind of block with its properties, for the manual and for editors. Those under `zone`
/// are common to all zones.
pub fn blocks() -> Vec<(String, Vec<&'static Property>)> {
    let groups = [
        ("settings", SETTINGS),
        ("sound", SOUND),
        ("ambient", AMBIENT),
        ("hero", HERO),
        ("actor", ACTOR),
        ("zone", zone(-1)),
    ];
    let kinds = (0..).map_while(ZoneKind::from_number);
    let groups = groups.map(|(name, group)| (name.into(), group.properties().collect()));
    groups
        .into_iter()
        .chain(kinds.map(|kind| (format!("zone {}", kind.name()), of_kind(kind).iter().collect())))
        .collect()
}
