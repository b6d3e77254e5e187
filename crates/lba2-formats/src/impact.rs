//! IMPACT scripts: the commands that make up one effect.

mod commands;

pub use commands::*;

use crate::reader::Reader;

const END: u8 = 0;

/// An effect script. Any bytes read as one, and are written back the same.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Impact {
    /// The commands, which all run at once, in order.
    pub commands: Vec<Command>,
    /// What follows the last command.
    pub ending: Ending,
}

/// How a script stops.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Ending {
    /// With the end opcode, as it should.
    Closed {
        /// Bytes after it, which never run.
        spare: Vec<u8>,
    },
    /// With no end opcode, so that the engine runs on into whatever follows.
    Open {
        /// The start of a command whose operands are cut short, if there is one.
        partial: Vec<u8>,
    },
}

impl Default for Ending {
    fn default() -> Self {
        Self::Closed { spare: Vec::new() }
    }
}

impl Impact {
    /// Reads all of `data` as one script.
    pub fn read(data: &[u8]) -> Self {
        let mut reader = Reader::new(data);
        let commands = std::iter::from_fn(|| next_command(&mut reader)).collect();
        let ending = match reader.rest() {
            [END, spare @ ..] => Ending::Closed { spare: spare.to_vec() },
            partial => Ending::Open { partial: partial.to_vec() },
        };
        Self { commands, ending }
    }

    /// The commands that the engine runs when it starts at the first byte of `data`.
    pub fn commands_in(data: &[u8]) -> impl Iterator<Item = Command> {
        let mut reader = Reader::new(data);
        std::iter::from_fn(move || next_command(&mut reader))
    }

    /// The stored item.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Vec::new();
        self.commands.iter().for_each(|command| command.write_to(&mut out));
        match &self.ending {
            Ending::Closed { spare } => out.extend([END].iter().chain(spare)),
            Ending::Open { partial } => out.extend(partial),
        }
        out
    }
}

/// Reads a whole command, or leaves `reader` where it is.
fn next_command(reader: &mut Reader<'_>) -> Option<Command> {
    let mut ahead = reader.clone();
    let opcode = ahead.u8("an opcode").ok().filter(|&opcode| opcode != END)?;
    let command = Command::read_operands(opcode, &mut ahead).ok()?;
    *reader = ahead;
    Some(command)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::{Angle, FixedBodyId, Millis};

    #[test]
    fn commands_have_the_documented_sizes() {
        let size = |spec: &Spec| 1 + spec.operands.iter().map(|f| f.width.size()).sum::<usize>();
        let sizes: Vec<_> = Spec::ALL.iter().map(|spec| (spec.opcode, size(spec))).collect();
        let documented =
            [(2, 8), (3, 2), (4, 12), (5, 15), (6, 14), (7, 15), (8, 16), (9, 5), (10, 18)];
        assert_eq!(sizes, documented);
    }

    #[test]
    fn reads_and_writes_known_bytes() {
        let bytes = [6, 62, 0, 0xbc, 2, 0, 2, 60, 0, 12, 0, 0xff, 0xff, 9, 11, 0];
        let throw = ThrowBody {
            body: FixedBodyId(62),
            alpha: Angle(700),
            beta: Angle(512),
            speed: 60,
            weight: 12,
            spin: Millis(-1),
            force: 9,
        };
        let commands = vec![Command::ThrowObj(throw), Command::Unknown(11)];
        let impact = Impact { commands, ending: Ending::default() };
        assert_eq!(Impact::read(&bytes), impact);
        assert_eq!(impact.to_bytes(), bytes);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_bytes_are_written_back(bytes in prop::collection::vec(0..12u8, 0..80)) {
            prop_assert_eq!(Impact::read(&bytes).to_bytes(), bytes);
        }
    }
}
