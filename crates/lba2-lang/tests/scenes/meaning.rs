//! What a scene's bytes mean, in a form that renumbering and moving code do not change.
//!
//! This knows nothing of the compiler. An offset becomes the rank of the instruction that it lands
//! on, and an actor or a point becomes its name in the order of the source's declarations.

use std::collections::BTreeMap;

use lba2_formats::scene::{Attributes, Scene};
use lba2_formats::script::{Instruction, Language, Operand, Role, decode, life};

/// Statements that the edits insert and remove, and that are therefore not ranked.
pub(crate) const FILLERS: [&str; 3] = ["play_sample", "set_anim", "set_body"];
/// `stop_sample` with this number is all that an inserted behaviour holds.
pub(crate) const MARK: i64 = -12345;

pub(crate) struct Reading<'a> {
    pub(crate) scene: Scene,
    pub(crate) actors: Vec<&'a str>,
    pub(crate) points: Vec<&'a str>,
}

/// The ranked instructions of a script, and the rank at each offset that may be referred to.
struct Script<'a> {
    ranked: Vec<Instruction<'a>>,
    ranks: BTreeMap<i64, usize>,
}

impl<'a> Script<'a> {
    fn new(language: Language, bytes: &'a [u8]) -> Self {
        let (mut ranked, mut ranks) = (Vec::new(), BTreeMap::new());
        let mut instructions = decode(language, bytes).map(Result::unwrap);
        while let Some(instruction) = instructions.next() {
            if instruction.arguments().first().is_some_and(|argument| argument.value == MARK) {
                assert_eq!(instructions.next().unwrap().opcode, life::END_BEHAVIOUR);
                continue;
            }
            ranks.insert(instruction.offset as i64, ranked.len());
            let row = language.opcodes().get(usize::from(instruction.opcode));
            if !row.is_some_and(|row| FILLERS.contains(&row.name)) {
                ranked.push(instruction);
            }
        }
        ranks.insert(bytes.len() as i64, ranked.len());
        Self { ranked, ranks }
    }
}

impl Reading<'_> {
    /// For each actor and each point, by name, what the bytes say of it.
    pub(crate) fn meaning(&self) -> BTreeMap<String, Vec<String>> {
        assert_eq!(self.scene.actors.len(), self.actors.len());
        assert_eq!(self.scene.points.len(), self.points.len());
        let scripts = |language| -> Vec<_> {
            self.scene.actors.iter().map(|a| Script::new(language, a.script(language))).collect()
        };
        let (lives, tracks) = (scripts(Language::Life), scripts(Language::Track));
        let mut meaning = BTreeMap::new();
        for (own, actor) in self.scene.actors.iter().enumerate() {
            let mut lines = vec![self.attributes(actor.attributes)];
            for script in [&lives[own], &tracks[own]] {
                for it in &script.ranked {
                    let other = it.find(Role::Actor).unwrap_or_default() as usize;
                    let values = it.arguments().iter().map(|argument| {
                        let target = match argument.operand.role {
                            Role::Jump => Some(script),
                            Role::OwnLife => lives.get(own),
                            Role::OwnTrack => tracks.get(own),
                            Role::ActorLife => lives.get(other),
                            Role::ActorTrack => tracks.get(other),
                            _ => None,
                        };
                        match target.filter(|_| argument.value >= 0) {
                            Some(target) => format!("rank {}", target.ranks[&argument.value]),
                            None => self.value(argument.operand.role, argument.value),
                        }
                    });
                    lines.push(format!(
                        "{} {:?} {:?}",
                        it.opcode,
                        Vec::from_iter(values),
                        it.video
                    ));
                }
            }
            meaning.insert(format!("actor {}", self.actors[own]), lines);
        }
        for (name, point) in self.points.iter().zip(&self.scene.points) {
            meaning.insert(format!("point {name}"), vec![format!("{point:?}")]);
        }
        meaning
    }

    fn attributes(&self, attributes: Attributes) -> String {
        let role = Operand::of_move(attributes.move_type.into()).map_or(Role::Number, |it| it.role);
        let target = self.value(role, attributes.info3.into());
        format!("{:?} {target}", Attributes { info3: 0, ..attributes })
    }

    fn value(&self, role: Role, value: i64) -> String {
        let name = match role {
            Role::Actor => self.actors.get(value as usize),
            Role::Point => self.points.get(value as usize),
            _ => None,
        };
        name.map_or_else(|| value.to_string(), |name| name.to_string())
    }
}
