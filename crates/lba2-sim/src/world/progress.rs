//! The variables, and what the hero owns.

use lba2_formats::GameVarId;
use lba2_formats::vocabulary::EngineVariable;

pub(super) const ITEMS: usize = 40;
const CONCH_AT_FIRST: i32 = 50;
const MAGIC_PER_LEVEL: u8 = 20;

/// What lasts from scene to scene, and the variables of the current one.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Progress {
    /// The game variables. The first 40 count the items of the inventory.
    pub game_vars: [i16; 256],
    /// The scene variables, which a change of scene clears.
    pub scene_vars: [u8; 80],
    /// From 0 to 4.
    pub magic_level: u8,
    /// Up to 20 for each level.
    pub magic_points: u8,
    /// The money of the first planet.
    pub gold: i32,
    /// The money of the second.
    pub zlitos: i32,
    /// Little keys, which are lost on leaving a scene.
    pub keys: u8,
    /// How many clovers the hero can carry.
    pub clover_boxes: u8,
    /// The life that is stored in the conch.
    pub(super) conch: i32,
    /// Whether a heart has set out for the conch and not arrived.
    pub(super) conch_busy: bool,
    /// Which form each item has, such as a blowgun that has been improved.
    pub(super) item_forms: [u8; ITEMS],
    /// The items that count as in use for as long as he has them.
    pub(super) items_used: [bool; ITEMS],
    /// The pictures copied on to the slate.
    pub(super) slate: Vec<u8>,
    /// The holomap's arrow on each scene.
    pub(super) marks: [Mark; 256],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    None,
    Shown,
    Cleared,
}

impl Default for Progress {
    fn default() -> Self {
        let mut game_vars = [0; 256];
        game_vars[EngineVariable::Clovers as usize] = 1;
        Self {
            game_vars,
            scene_vars: [0; 80],
            magic_level: 0,
            magic_points: 0,
            gold: 0,
            zlitos: 0,
            keys: 0,
            clover_boxes: 2,
            conch: CONCH_AT_FIRST,
            conch_busy: false,
            item_forms: [0; ITEMS],
            items_used: [false; ITEMS],
            slate: Vec::new(),
            marks: [Mark::None; 256],
        }
    }
}

impl Progress {
    pub(super) fn set_game_var(&mut self, id: GameVarId, value: i16) {
        self.game_vars[usize::from(id.0)] = value;
    }

    pub(super) fn get(&self, variable: EngineVariable) -> i16 {
        self.game_vars[variable as usize]
    }

    pub(super) fn get_mut(&mut self, variable: EngineVariable) -> &mut i16 {
        &mut self.game_vars[variable as usize]
    }

    pub(super) fn owns(&self, item: EngineVariable) -> bool {
        self.get(item) != 0
    }

    pub(super) fn form_of(&self, item: EngineVariable) -> u8 {
        self.item_forms[item as usize]
    }

    pub(super) fn full_magic(&self) -> u8 {
        self.magic_level.wrapping_mul(MAGIC_PER_LEVEL)
    }

    /// The damage that the magic ball does.
    pub(super) fn ball_force(&self) -> u8 {
        10 * self.magic_level.clamp(1, 4)
    }

    /// The damage that the hero's blows do at his level of magic.
    pub(super) fn magic_force(&self) -> u8 {
        [5, 8, 18, 28, 38][usize::from(self.magic_level.min(4))]
    }
}
