//! From the statements of a script to its instructions, one at a time.

use lba2_formats::field::Width;
use lba2_formats::script::{Language, Opcode, Operand, Role, Start, life, track};

use super::scope::{self, Meaning, Scope, Table};
use super::{hex, keywords, twice};
use crate::diagnostic::Errors;
use crate::scene::lexer::{Kind, Token};
use crate::scene::tree::{Statement, Values};
use crate::{Diagnostic, Span, value};

/// A compiled script, whose references by name are still to be filled in.
#[derive(Default)]
pub(super) struct Script<'a> {
    pub(super) bytes: Vec<u8>,
    /// The script's own line, and that of each instruction.
    pub(super) span: Span,
    pub(super) spans: Vec<Span>,
    /// The offsets of its behaviours, labels and anchors.
    pub(super) places: Table<'a>,
    links: Vec<Link<'a>>,
}

/// The position of an offset that is not known yet.
#[derive(Clone, Copy)]
pub(super) struct Hole(usize);

struct Link<'a> {
    hole: Hole,
    actor: usize,
    language: Language,
    name: Token<'a>,
}

/// What a test or a case compares: the sort of value, and the actor whose labels it may name.
#[derive(Clone, Copy)]
pub(super) struct Compared {
    pub(super) meaning: Meaning,
    pub(super) subject: usize,
}

pub(super) struct Emitter<'a, 'e> {
    pub(super) script: Script<'a>,
    pub(super) scope: &'e Scope<'e>,
    pub(super) errors: &'e mut Errors,
    pub(super) actor: usize,
    pub(super) language: Language,
    /// The last `switch` in byte order, which gives every case its width.
    pub(super) last_switch: Option<Compared>,
    /// The `switch` blocks around this place, each with the breaks that wait for its end.
    pub(super) switches: Vec<(Option<Compared>, Vec<Hole>)>,
}

/// Compiles the `life` or `track` block of an actor. With none, the script is a lone `end`.
pub(super) fn script<'a>(
    block: &'a Statement<'a>,
    actor: usize,
    language: Language,
    scope: &Scope<'_>,
    errors: &mut Errors,
) -> Script<'a> {
    let mut blocks = block.children().iter().filter(|child| child.head.is(language.name()));
    let own = blocks.next();
    blocks.for_each(|second| errors.push(twice(second)));
    let lines = own
        .and_then(|own| errors.keep(own.values().finish().and(own.need_block())))
        .unwrap_or_default();
    let script = Script { span: own.unwrap_or(block).span(), ..Script::default() };
    if !lines.is_empty() && lines.iter().all(|line| line.head.is("raw")) {
        return Script { bytes: hex(&Vec::from_iter(lines), errors), ..script };
    }
    let script = Script { bytes: Vec::with_capacity(256), spans: Vec::with_capacity(64), ..script };
    let mut emitter =
        Emitter { script, scope, errors, actor, language, last_switch: None, switches: Vec::new() };
    match lines.split_last() {
        Some((last, lines)) if last.head.is("no_end") => emitter.block(lines),
        _ => {
            emitter.block(lines);
            emitter.start(life::END, emitter.script.span.clone());
        }
    }
    emitter.script
}

/// Fills in every reference to a behaviour, a label or an anchor.
pub(super) fn link(scripts: &mut [[Script<'_>; 2]], scope: &Scope<'_>, errors: &mut Errors) {
    for (owner, side) in (0..scripts.len()).flat_map(|owner| [(owner, 0), (owner, 1)]) {
        for Link { hole, actor, language, name } in std::mem::take(&mut scripts[owner][side].links)
        {
            let Some(target) =
                scripts.get(actor).map(|pair| &pair[usize::from(language == Language::Track)])
            else {
                errors.add(
                    name.span(),
                    format!("there is no actor {actor}"),
                    "name an actor of this scene",
                );
                continue;
            };
            let number = value::number(name.text).map(|number| number.to_string());
            let found =
                target.places.get(number.as_deref().unwrap_or(name.text)).ok_or(()).or_else(|()| {
                    let noun = match (name.kind, language) {
                        (Kind::Anchor, _) => "anchor",
                        (_, Language::Life) => "behaviour",
                        (_, Language::Track) => "label",
                    };
                    target.places.look_up(name, noun).map_err(|mut error| {
                        error.message +=
                            &format!(" in the {} of {}", language.name(), scope.actor_names[actor]);
                        error
                    })
                });
            if let Some(offset) = errors.keep(found) {
                scripts[owner][side].fill(hole, offset as usize);
            }
        }
    }
}

impl Script<'_> {
    fn fill(&mut self, Hole(at): Hole, offset: usize) {
        self.bytes[at..at + 2].copy_from_slice(&(offset as u16).to_le_bytes());
    }
}

impl<'a> Emitter<'a, '_> {
    pub(super) fn start(&mut self, opcode: u8, span: Span) {
        self.script.bytes.push(opcode);
        self.script.spans.push(span);
    }

    pub(super) fn hole(&mut self) -> Hole {
        self.script.bytes.extend([0; 2]);
        Hole(self.script.bytes.len() - 2)
    }

    /// Points `holes` at the next instruction.
    pub(super) fn land(&mut self, holes: impl IntoIterator<Item = Hole>) {
        let here = self.script.bytes.len();
        holes.into_iter().for_each(|hole| self.script.fill(hole, here));
    }

    /// Names the place of the next instruction.
    pub(super) fn mark(&mut self, name: Token<'a>) {
        self.script.places.declare(name, self.script.bytes.len() as i64, self.errors);
    }

    pub(super) fn row(&self, line: &Statement<'_>) -> Result<&'static Opcode, Diagnostic> {
        keywords::of(self.language).look_up(line.head)
    }

    /// `byte N`: an opcode past the table, which the engine skips.
    pub(super) fn byte(&mut self, line: &Statement<'a>) -> Result<(), Diagnostic> {
        let mut values = line.values();
        let opcode = scope::integer(values.value("byte")?, Width::U8, "byte")?;
        self.start(opcode as u8, line.span());
        values.finish().and(line.refuse_block())
    }

    pub(super) fn label(&mut self, line: &Statement<'a>) -> Result<(), Diagnostic> {
        // Its errors were reported when the labels were declared.
        let Ok((name, number)) = scope::name_and_number(line) else { return Ok(()) };
        let meaning = Meaning { name: "label", width: Width::U8, role: Role::Label };
        let chosen = name.map(|name| self.scope.value(name, &meaning, self.actor)).transpose()?;
        let (number, here) = (number.or(chosen).unwrap_or(0), self.script.bytes.len() as i64);
        self.script.places.offer(number.to_string().into(), here);
        if let Some(name) = name {
            self.script.places.offer(crate::words::fold(name.text).into(), here);
        }
        self.start(track::LABEL, line.span());
        self.script.bytes.push(number as u8);
        Ok(())
    }

    /// An instruction whose values are written in their stored order, with scratch last.
    pub(super) fn plain(&mut self, row: &Opcode, line: &Statement<'a>) -> Result<(), Diagnostic> {
        let usage = |error: Diagnostic| {
            let written =
                row.operands.iter().filter(|operand| !matches!(operand.role, Role::Scratch(_)));
            let names: Vec<_> = written.map(|operand| operand.name.to_uppercase()).collect();
            let usage = format!("{} {}", row.name, names.join(", "));
            if error.help.is_some() {
                error
            } else {
                error.with_help(format!("write `{}`", usage.trim()))
            }
        };
        self.start(row.number, line.span());
        let mut values = line.values();
        let mut scratch = None;
        let mut previous = 0;
        for operand in row.operands {
            let result = match operand.role {
                Role::Scratch(start) => {
                    scratch = Some((self.script.bytes.len(), operand));
                    let value = [(Start::MinusOne, -1), (Start::Count, previous)]
                        .iter()
                        .find(|s| s.0 == start)
                        .map_or(0, |s| s.1);
                    operand.width.write(value, &mut self.script.bytes);
                    Ok(previous)
                }
                _ => self.operand(operand, previous, &mut values),
            };
            previous = result.map_err(usage)?;
        }
        if let Some((at, operand)) =
            scratch.filter(|_| values.take_if(|token| token.is("scratch")).is_some())
        {
            let value = scope::integer(values.value("scratch")?, operand.width, "scratch")?;
            let size = operand.width.size();
            self.script.bytes[at..at + size].copy_from_slice(&value.to_le_bytes()[..size]);
        }
        values.finish().map_err(usage).and(line.refuse_block())
    }

    /// Writes one operand and gives its value. Some depend on the `previous` one's.
    pub(super) fn operand(
        &mut self,
        operand: &Operand,
        previous: i64,
        values: &mut Values<'a>,
    ) -> Result<i64, Diagnostic> {
        let (actor, language) = match operand.role {
            Role::Jump => (self.actor, self.language),
            Role::OwnLife => (self.actor, Language::Life),
            Role::OwnTrack => (self.actor, Language::Track),
            Role::ActorLife => (previous as usize, Language::Life),
            Role::ActorTrack => (previous as usize, Language::Track),
            Role::MoveArgument => {
                return Operand::of_move(previous)
                    .map_or(Ok(0), |operand| self.operand(operand, 0, values));
            }
            Role::Video => return self.video(values.value("name")?).map(|()| 0),
            _ => {
                let value =
                    self.scope.value(values.value(operand.name)?, &operand.into(), self.actor)?;
                operand.width.write(value, &mut self.script.bytes);
                return Ok(value);
            }
        };
        let hole = self.hole();
        self.target(hole, actor, language, values).map(|()| 0)
    }

    pub(super) fn target(
        &mut self,
        hole: Hole,
        actor: usize,
        language: Language,
        values: &mut Values<'a>,
    ) -> Result<(), Diagnostic> {
        values.take(Kind::Arrow);
        let name = values.value("target")?;
        let bare =
            name.text.strip_prefix('@').and_then(value::number).or(name.is("none").then_some(-1));
        match bare {
            Some(offset) => self.script.fill(
                hole,
                value::fit(offset, Width::I16, "target", name.text, name.span())? as usize,
            ),
            None => self.script.links.push(Link { hole, actor, language, name }),
        }
        Ok(())
    }

    /// A name in quotes or without. `\xNN` stands for any byte but 0.
    fn video(&mut self, name: Token<'_>) -> Result<(), Diagnostic> {
        let invalid = || {
            Diagnostic::error(name.span(), "this cannot be a video's name")
                .with_help("use ASCII, and `\\xNN` for other bytes")
        };
        let mut pieces = name.text.trim_matches('"').split("\\x");
        let mut bytes = pieces.next().unwrap_or_default().as_bytes().to_vec();
        for piece in pieces {
            let (digits, rest) = piece.split_at_checked(2).ok_or_else(invalid)?;
            bytes.push(u8::from_str_radix(digits, 16).map_err(|_| invalid())?);
            bytes.extend(rest.as_bytes());
        }
        if !name.text.is_ascii() || bytes.contains(&0) {
            return Err(invalid());
        }
        self.script.bytes.extend(bytes.into_iter().chain([0]));
        Ok(())
    }
}
