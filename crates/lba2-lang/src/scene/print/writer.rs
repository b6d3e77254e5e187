//! Writing a script's instructions, one at a time.

use std::fmt::Write;

use lba2_formats::script::{Argument, Instruction, Language, Role, Start, life, track};

use super::code::{Code, destination};
use super::{INDENT, Printer, put};

/// How deep a script's own lines are: inside an actor, inside `life` or `track`.
const TOP: usize = 2;

pub(super) struct Writer<'a> {
    pub(super) printer: &'a Printer<'a>,
    pub(super) code: &'a Code<'a>,
    pub(super) out: String,
    pub(super) depth: usize,
    owner: (usize, Language),
    /// For each instruction, where in `out` an anchor before it would go, and how deep.
    marks: Vec<(usize, usize)>,
    anchors: Vec<usize>,
    /// The `switch` blocks around this place: what each compares, and where it ends.
    pub(super) switches: Vec<(Role, usize)>,
}

pub(super) fn script(printer: &Printer<'_>, out: &mut String, actor: usize, language: Language) {
    let Some(code) = printer.code(actor, language) else { return };
    let count = code.instructions.len();
    let marks = vec![(0, TOP); count];
    let (anchors, owner) = (code.anchors.clone(), (actor, language));
    let mut writer = Writer {
        printer,
        code,
        out: String::with_capacity(32 * count),
        depth: TOP,
        owner,
        marks,
        anchors,
        switches: Vec::new(),
    };
    let closed = code.instructions.last().is_some_and(|last| last.opcode == life::END);
    let end = count - usize::from(closed);
    match language {
        Language::Life => writer.life(end),
        Language::Track => writer.track(end),
    }
    if closed {
        writer.mark(end)
    } else {
        writer.line("no_end\n")
    }

    let Writer { out: text, marks, mut anchors, .. } = writer;
    anchors.sort_unstable();
    anchors.dedup();
    let mut copied = 0;
    for place in anchors {
        let (at, depth) = marks[place];
        put!(
            out,
            "{}{}@at{}:\n",
            &text[copied..at.max(copied)],
            INDENT.repeat(depth),
            code.instructions[place].offset
        );
        copied = at.max(copied);
    }
    out.push_str(&text[copied..]);
}

impl Writer<'_> {
    /// Notes that the instruction at `place` comes next.
    pub(super) fn mark(&mut self, place: usize) {
        self.marks[place] = (self.out.len(), self.depth);
    }

    /// Starts a line.
    pub(super) fn line(&mut self, text: &str) {
        super::line(&mut self.out, self.depth, text);
    }

    fn track(&mut self, end: usize) {
        for place in 0..end {
            self.mark(place);
            let instruction = &self.code.instructions[place];
            if instruction.opcode != track::LABEL {
                self.plain(place);
                continue;
            }
            self.depth = TOP;
            self.line("label ");
            let name = self.code.name(place).unwrap_or_default();
            if name.starts_with("label") {
                put!(self.out, "{} ", instruction.find(Role::Label).unwrap_or(0));
            }
            put!(self.out, "{name}:\n");
            self.depth = TOP + 1;
        }
    }

    /// An instruction on a line of its own, with its values in stored order and scratch last.
    pub(super) fn plain(&mut self, place: usize) {
        let instruction = &self.code.instructions[place];
        let Some(row) = self.owner.1.opcodes().get(usize::from(instruction.opcode)) else {
            return self.line(&format!("byte {}\n", instruction.opcode));
        };
        self.line(row.name);
        let (mut separator, mut previous, mut dirty) = (" ", 0, None);
        for argument in instruction.arguments() {
            match argument.operand.role {
                Role::Scratch(Start::Zero) if argument.value == 0 => {}
                Role::Scratch(Start::MinusOne) if argument.value == -1 => {}
                Role::Scratch(Start::Count) if argument.value == previous => {}
                Role::Scratch(_) => dirty = Some(argument.value),
                _ => {
                    self.out.push_str(std::mem::replace(&mut separator, ", "));
                    self.argument(instruction, argument);
                }
            }
            previous = argument.value;
        }
        if row.operands.first().is_some_and(|operand| operand.role == Role::Video) {
            self.video(instruction.video);
        }
        if let Some(value) = dirty {
            put!(self.out, " scratch {value}");
        }
        self.printer.end_line(&mut self.out, "");
    }

    fn video(&mut self, name: &[u8]) {
        self.out.push_str(" \"");
        for &byte in name {
            if (byte.is_ascii_graphic() || byte == b' ') && !b"\"\\".contains(&byte) {
                self.out.push(byte.into());
            } else {
                put!(self.out, "\\x{byte:02x}");
            }
        }
        self.out.push('"');
    }

    pub(super) fn argument(&mut self, instruction: &Instruction<'_>, argument: &Argument) {
        let &Argument { operand, value } = argument;
        let Some((actor, language)) = destination(instruction, argument, self.owner) else {
            return self.printer.value(&mut self.out, operand.role, value);
        };
        let is_jump = operand.role == Role::Jump;
        let code = self.printer.code(actor, language);
        let Some((code, place)) = code.and_then(|code| Some((code, code.place(value)?))) else {
            return if value == -1 {
                self.out.push_str("none")
            } else {
                put!(self.out, "@{value}")
            };
        };
        match code.name(place).filter(|_| !is_jump || language == Language::Track) {
            Some(name) => self.out.push_str(name),
            None => {
                self.anchors.extend(is_jump.then_some(place));
                put!(self.out, "@at{value}");
            }
        }
    }
}
