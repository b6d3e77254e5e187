//! What each word of an impact stands for, and what can be written at a place.

use lba2_formats::Namespace;
use lba2_formats::field::{Field, Meaning};
use lba2_formats::impact::Spec;

use super::parser;
use super::scanner::{Scanner, Token};
use super::syntax::{Kind, Operand};
use crate::survey::{Choice, ChoiceKind, Completion, Entry, Heading, Mention, Slot, Sort, Survey};
use crate::words::means;
use crate::{Names, Span, value};

/// Every command, operand and value of `text`, which may have errors.
pub fn survey(text: &str, names: &Names) -> Survey {
    let word_at = |start: usize| {
        start..start + Scanner::new(&text[start..]).next().map_or(0, |word| word.text.len())
    };
    let mut survey = Survey::default();
    for statement in parser::parse(text).0 {
        let Kind::Command(call) = &statement.kind else { continue };
        let (entry, keyword) = (Some(Entry::Command(call.spec)), word_at(statement.span.start));
        survey.mentions.push(Mention { span: keyword.clone(), entry, ..Mention::default() });
        for Operand { field, value, span } in call.operands() {
            let slot = Some(Slot { name: field.name, width: field.width, help: field.help() });
            if span.start < value.start {
                let span = word_at(span.start);
                survey.mentions.push(Mention { span, entry, slot, ..Mention::default() });
            }
            survey.mentions.push(Mention { entry, slot, ..of_value(field, value, names) });
        }
        survey.headings.push(Heading {
            word: call.spec.keyword,
            sort: None,
            title: call.spec.keyword.into(),
            title_span: keyword,
            span: statement.span,
            children: Vec::new(),
        });
    }
    survey
}

fn namespace(field: &Field) -> Option<Namespace> {
    match field.meaning {
        Meaning::Reference(namespace) => Some(namespace),
        _ => None,
    }
}

fn of_value(field: &Field, word: &Token<'_>, names: &Names) -> Mention {
    let (number, sort) = (value::number(word.text), namespace(field).map(Sort::Asset));
    let plain = Mention { span: word.span(), sort, number, ..Mention::default() };
    let Some(namespace) = namespace(field).filter(|_| number.is_none()) else { return plain };
    let is_file = namespace == Namespace::FixedBody;
    let name = if is_file { value::file_stem(word.text) } else { word.text };
    let start = word.start + (name.as_ptr().addr() - word.text.as_ptr().addr());
    let number = names.number(namespace, name);
    Mention { span: start..start + name.len(), name: Some(name.into()), number, ..plain }
}

/// What can be written at `offset` of `text`, which may be half typed.
pub fn complete(text: &str, offset: usize, names: &Names) -> Completion {
    let (before, after) = text.split_at(text.floor_char_boundary(offset));
    // With one more letter, there is always a word at the place.
    let marked = format!("{before}_{after}");
    let tokens: Vec<_> = Scanner::new(&marked).take_while(|it| it.start <= before.len()).collect();
    let choices = |(word, earlier)| choices(&marked, word, earlier, names);
    match tokens.split_last().filter(|(word, _)| word.is_word()) {
        Some(place) => Completion { span: place.0.start..before.len(), choices: choices(place) },
        None => Completion::default(),
    }
}

fn choices(text: &str, word: &Token<'_>, earlier: &[Token<'_>], names: &Names) -> Vec<Choice> {
    let Span { start, end } = word.span();
    let without = [&text[..start], &" ".repeat(end - start), &text[end..]].concat();
    let (statements, _) = parser::parse(&without);
    let mut above = statements.iter().rev().filter(|it| it.span.start < start && !it.is_remark());
    let call = above.next().and_then(|statement| match &statement.kind {
        Kind::Command(call) => Some(call),
        _ => None,
    });
    let fields = call.iter().flat_map(|call| call.spec.operands);
    if let ([.., name, Token { text: "=", .. }], false) = (earlier, word.starts_line()) {
        let namespaces = fields.filter(|field| means(name.text, field)).filter_map(namespace);
        return namespaces.flat_map(|namespace| Choice::assets(names, namespace, 0)).collect();
    }
    let missing = fields.filter(|field| call.is_some_and(|call| call.operand(field).is_none()));
    let operands = missing.map(|field| Choice {
        help: field.help(),
        ..Choice::new(ChoiceKind::Property, &format!("{}=", field.name), "")
    });
    let commands = Spec::ALL.iter().filter(|_| word.starts_line());
    operands.chain(commands.map(|spec| Entry::Command(spec).into())).collect()
}
