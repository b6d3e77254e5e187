//! The operands of a command: first any by position, then any by name.

use lba2_formats::field::{Field, Meaning};
use lba2_formats::impact::Spec;

use super::{Parser, keyword};
use crate::impact::scanner::Token;
use crate::impact::syntax::{Call, Operand, Part};
use crate::value;
use crate::words::{closest, list, means, quote, suggest};

/// A call being read.
struct Progress<'a> {
    call: Call<'a>,
    /// The operands that have not been given, nor blamed for another error.
    missing: Vec<&'static Field>,
    by_position: bool,
}

impl<'a> Parser<'a> {
    pub(super) fn call(&mut self, spec: &'static Spec, keyword: Token<'a>) -> Call<'a> {
        let mut progress = Progress {
            call: Call { spec, parts: Vec::with_capacity(spec.operands.len()) },
            missing: spec.operands.iter().collect(),
            by_position: true,
        };
        // Comments are the command's own only if another of its operands follows.
        while !self.errors.is_full() {
            let (before, parts) = (self.scanner, progress.call.parts.len());
            let comments = std::iter::from_fn(|| self.scanner.next_if(Token::is_comment));
            progress.call.parts.extend(comments.map(Part::Comment));
            if !self.scanner.next().is_some_and(|token| self.operand(token, &mut progress)) {
                self.scanner = before;
                progress.call.parts.truncate(parts);
                break;
            }
        }
        let missing: Vec<_> = progress.missing.iter().map(|field| field.name).collect();
        if !missing.is_empty() {
            let message = format!("`{}` lacks {}", spec.keyword, list(&missing));
            let help = format!("add `{}=...`", missing.join("=... "));
            self.errors.add(keyword.start..self.scanner.position(), message, help);
        }
        progress.call
    }

    /// Reads the operand that starts with `token`, unless that starts the next statement.
    fn operand(&mut self, token: Token<'a>, progress: &mut Progress<'a>) -> bool {
        if token.is_word() && self.at_equals() {
            self.scanner.next();
            self.named(token, progress);
            return true;
        }
        let field = progress.missing.first().copied().filter(|_| progress.by_position);
        let may_be_name = field.is_some_and(|field| matches!(field.meaning, Meaning::Reference(_)));
        let starts_statement = match (keyword(token.text), token.starts_line()) {
            (Some(_), true) => true,
            (Some(_), false) => !may_be_name,
            (None, true) => !may_be_name && value::number(token.text).is_none(),
            (None, false) => false,
        };
        match field {
            _ if starts_statement || self.at_footer(token) => return false,
            Some(field) => {
                progress.missing.remove(0);
                let operand = Operand { field, value: token, span: token.span() };
                progress.call.parts.push(Part::Operand(operand));
            }
            None => self.surplus(token, progress),
        }
        true
    }

    fn surplus(&mut self, token: Token<'a>, progress: &mut Progress<'a>) {
        let Spec { keyword, operands, .. } = progress.call.spec;
        let word = quote(token.text);
        if progress.missing.is_empty() {
            let names: Vec<_> = operands.iter().map(|field| field.name).collect();
            let message = format!("{word} is one operand too many for `{keyword}`");
            let help = format!("it takes {}; a comment starts with `;`", list(&names));
            self.errors.add(token.span(), message, help);
            self.skip_operands(token);
        } else {
            let help = format!("write `{}=...`", progress.missing.remove(0).name);
            let message = format!("{word} needs a name, as it follows a named operand");
            self.errors.add(token.span(), message, help);
        }
    }

    fn named(&mut self, name: Token<'a>, progress: &mut Progress<'a>) {
        progress.by_position = false;
        let before = self.scanner;
        let value = self.scanner.next_if(|token| token.is_word() && !token.starts_line());
        let value = value.filter(|_| !self.at_equals());
        if value.is_none() {
            self.scanner = before;
        }
        let Some(field) = progress.call.spec.operands.iter().find(|field| means(name.text, field))
        else {
            return self.unknown_operand(name, progress);
        };
        let span = name.start..self.scanner.position();
        let is_new = progress.missing.contains(&field);
        progress.missing.retain(|&other| other != field);
        match value {
            Some(value) if is_new || progress.call.operand(field).is_none() => {
                progress.call.parts.push(Part::Operand(Operand { field, value, span }));
            }
            Some(_) => {
                let message = format!("`{}` is given twice", field.name);
                self.errors.add(span, message, "keep only one of them");
            }
            None => {
                let message = format!("`{}` has no value", field.name);
                self.errors.add(span, message, value::expected(field.width));
            }
        }
    }

    fn unknown_operand(&mut self, name: Token<'a>, progress: &mut Progress<'a>) {
        let Spec { keyword, operands, .. } = progress.call.spec;
        // A misspelt name is one mistake, not an unknown operand and a missing one.
        let meant = progress.missing.iter().position(|field| {
            closest(name.text, field.aliases.iter().copied().chain([field.name])).is_some()
        });
        let help = match meant {
            Some(index) => format!("did you mean `{}`?", progress.missing.remove(index).name),
            None => {
                let names: Vec<_> = operands.iter().map(|field| field.name).collect();
                suggest(name.text, "it takes", &names)
            }
        };
        let message = format!("`{keyword}` has no operand {}", quote(name.text));
        self.errors.add(name.span(), message, help);
    }
}
