//! A case as the community engine's own options.

use super::{CaseError, Hold, Player, keys};

/// The engine takes this many `--exec-at` options, and this many spans in an `input`.
const MOST: usize = 16;
/// It cuts a longer command short.
const LONGEST_COMMAND: usize = 255;

impl Player {
    /// The arguments that make the community engine play this case, up to its last tick.
    ///
    /// It fails if the case answers questions or uses items, or changes its keys too often.
    pub fn engine_arguments(&self) -> Result<Vec<String>, CaseError> {
        let start = self.start();
        if !(start.answers.is_empty() && self.items.is_empty()) {
            return Err(CaseError("the engine has no command for `answers` or `items`".into()));
        }
        let holds = keys::holds(&self.keys, 0);
        let inputs = inputs(&holds);
        if inputs.len() > MOST {
            let (count, most) = (holds.len(), MOST * MOST);
            return Err(CaseError(format!(
                "it has {count} spans of keys, and the engine takes about {most}"
            )));
        }
        let variables =
            start.game_vars.iter().map(|(id, value)| format!("vargame {} {value}; ", id.0));
        let (seed, variables) = (start.seed, String::from_iter(variables));
        let opening = format!("timer {seed}; skipmodals 1; {variables}cube {}", start.scene.0);
        let mut arguments = vec!["--fixed-dt".into(), start.tick.0.to_string()];
        arguments.extend(["--fixed-timestep", "0", "--exec", &opening].map(String::from));
        arguments.extend(start.demo.then(|| "--demo".into()));
        for (tick, command) in inputs {
            arguments.extend(["--exec-at".into(), tick.to_string(), command]);
        }
        // Its first tick only loads the scene.
        arguments.extend(["--tick".into(), self.keys.len().to_string()]);
        Ok(arguments)
    }
}

/// Each command with its tick. One cancels the one before, so it starts with its own first span.
fn inputs(holds: &[Hold]) -> Vec<(u32, String)> {
    let mut commands = Vec::<(u32, String)>::new();
    for &Hold { from, to, keys } in holds {
        let span = |start: u32| format!("{}:{}:{}", from - start, keys.bits(), to - from + 1);
        match commands.last_mut() {
            Some((start, command))
                if command.split('/').count() < MOST
                    && command.len() + span(*start).len() < LONGEST_COMMAND =>
            {
                *command += &format!("/{}", span(*start));
            }
            _ => commands.push((from, format!("input fseq {}", span(from)))),
        }
    }
    commands
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::SceneCase;

    fn arguments(spans: u32) -> Result<Vec<String>, CaseError> {
        let mut case = SceneCase::new("3".into(), 10 * spans);
        let hold = |n: u32| format!("up:{}-{}", 10 * n + 1, 10 * n + 4).parse().unwrap();
        case.inputs = (0..spans).map(hold).collect();
        Player::new(&case)?.engine_arguments()
    }

    #[test]
    fn spans_are_dealt_out_among_commands_until_there_are_too_many() {
        let all = arguments(18).unwrap().join(" ");
        assert!(
            all.ends_with("/150:1:4 --exec-at 161 input fseq 0:1:4/10:1:4 --tick 181"),
            "{all}"
        );
        assert!(arguments(256).is_ok() && arguments(257).is_err());
    }
}
