//! Decoded scripts, and what points into them.

use lba2_formats::scene::Scene;
use lba2_formats::script::{self, Argument, Instruction, Language, Role, life, track};
use lba2_formats::vocabulary::Comparison;

use super::Scripts;
use crate::scene::LANGUAGES;

/// Whether an opcode is one of the tests that can end a chain and open a block.
pub(in crate::scene) fn is_if(opcode: u8) -> bool {
    matches!(
        opcode,
        life::IF | life::IF_EDGE | life::IF_ONCE | life::IF_EDGE_HELD | life::IF_ONCE_SPENT
    )
}

/// Whether an instruction has a text form. One with an unknown comparison has none.
pub(in crate::scene) fn can_be_written(instruction: &Instruction<'_>) -> bool {
    instruction.find(Role::Comparison).is_none_or(|n| Comparison::from_number(n).is_some())
}

/// One script. Places in it are indexes of instructions.
pub(super) struct Code<'a> {
    /// Empty if the script is raw.
    pub(super) instructions: Vec<Instruction<'a>>,
    pub(super) is_raw: bool,
    length: usize,
    /// Where each instruction jumps, if that is to an instruction or to the script's end.
    pub(super) jumps: Vec<Option<usize>>,
    /// How many jumps and references lead to each place.
    pub(super) incoming: Vec<usize>,
    /// The places that other statements than jumps refer to and that have no name.
    pub(super) anchors: Vec<usize>,
    /// The names of the places where behaviours start or labels stand.
    pub(super) names: Vec<(usize, String)>,
}

/// The script that `argument` of `instruction` points into, if it is an offset.
pub(super) fn destination(
    instruction: &Instruction<'_>,
    argument: &Argument,
    owner: (usize, Language),
) -> Option<(usize, Language)> {
    let named = || instruction.find(Role::Actor).map(|actor| actor as usize);
    match argument.operand.role {
        Role::Jump => Some(owner),
        Role::OwnLife => Some((owner.0, Language::Life)),
        Role::OwnTrack => Some((owner.0, Language::Track)),
        Role::ActorLife => Some((named()?, Language::Life)),
        Role::ActorTrack => Some((named()?, Language::Track)),
        _ => None,
    }
}

pub(super) fn of_scene(scene: &Scene, scripts: Scripts) -> Vec<[Code<'_>; 2]> {
    let both = |actor| {
        LANGUAGES.map(|language| {
            Code::new(language, lba2_formats::scene::Actor::script(actor, language), scripts)
        })
    };
    let mut codes: Vec<_> = scene.actors.iter().map(both).collect();
    let mut references = Vec::new();
    for (owner, [life, _]) in codes.iter().enumerate() {
        for instruction in &life.instructions {
            let offset =
                instruction.arguments().last().filter(|last| last.operand.role != Role::Jump);
            references.extend(offset.and_then(|last| {
                Some((destination(instruction, last, (owner, Language::Life))?, last.value))
            }));
        }
    }
    for ((actor, language), offset) in references {
        let Some(code) =
            codes.get_mut(actor).map(|pair| &mut pair[usize::from(language == Language::Track)])
        else {
            continue;
        };
        let Some(place) = code.place(offset) else { continue };
        code.incoming[place] += 1;
        if code.name(place).is_none() {
            code.anchors.push(place);
        }
    }
    codes
}

impl<'a> Code<'a> {
    fn new(language: Language, bytes: &'a [u8], scripts: Scripts) -> Self {
        let decoded = decode(language, bytes).filter(|_| scripts == Scripts::Readable);
        let (is_raw, instructions) = (decoded.is_none(), decoded.unwrap_or_default());
        let (names, incoming) = (names(language, &instructions), vec![0; instructions.len() + 1]);
        let mut code = Self {
            instructions,
            is_raw,
            length: bytes.len(),
            jumps: Vec::new(),
            incoming,
            anchors: Vec::new(),
            names,
        };
        let end = |offset| (offset == code.length as i64).then_some(code.instructions.len());
        let jump = |it: &Instruction<'_>| {
            it.find(Role::Jump).and_then(|offset| code.place(offset).or(end(offset)))
        };
        code.jumps = code.instructions.iter().map(jump).collect();
        code.jumps.iter().flatten().for_each(|&place| code.incoming[place] += 1);
        code
    }

    /// The instruction that starts at `offset`.
    pub(super) fn place(&self, offset: i64) -> Option<usize> {
        self.instructions.binary_search_by_key(&offset, |it| it.offset as i64).ok()
    }

    pub(super) fn name(&self, place: usize) -> Option<&str> {
        Some(&self.names[self.names.binary_search_by_key(&place, |name| name.0).ok()?].1)
    }

    pub(super) fn opcode(&self, place: usize) -> u8 {
        self.instructions[place].opcode
    }
}

/// The instructions of a script, if each of them has a text form.
fn decode(language: Language, bytes: &[u8]) -> Option<Vec<Instruction<'_>>> {
    let mut instructions = Vec::with_capacity(bytes.len() / 3);
    for instruction in script::decode(language, bytes) {
        instructions.push(instruction.ok().filter(can_be_written)?);
    }
    Some(instructions)
}

fn names(language: Language, instructions: &[Instruction<'_>]) -> Vec<(usize, String)> {
    let places =
        |opcode| instructions.iter().enumerate().filter(move |(_, it)| it.opcode == opcode);
    if language == Language::Life {
        let mut start = 0;
        let name = |(number, (end, _))| {
            (
                std::mem::replace(&mut start, end + 1),
                if number == 0 { "start".into() } else { format!("state_{number}") },
            )
        };
        return places(life::END_BEHAVIOUR).enumerate().map(name).collect();
    }
    // A label goes by its number. Only a second one with the same number needs a name.
    let mut seen = [0; 256];
    let name = |(place, label): (usize, &Instruction<'_>)| {
        let number = label.find(Role::Label).unwrap_or(0);
        seen[number as usize] += 1;
        (
            place,
            match seen[number as usize] {
                1 => number.to_string(),
                count => format!("label_{number}_{count}"),
            },
        )
    };
    places(track::LABEL).map(name).collect()
}
