//! The standard layout: indentation by block, single spaces, and at most one blank line.

use super::lexer::{Kind, Token, tokens};

pub(super) const INDENT: &str = "  ";

pub(super) fn lay_out(text: &str) -> String {
    let all: Vec<_> = tokens(text).collect();
    let mut out = String::with_capacity(text.len());
    // For each open block, whether a label has been passed in it.
    let mut blocks = Vec::<bool>::new();
    let mut waiting: Vec<&[Token<'_>]> = Vec::new();
    let mut continues = false;
    for line in all.split(|token| token.kind == Kind::LineEnd) {
        let code = line
            .split_last()
            .filter(|(last, _)| last.kind == Kind::Comment)
            .map_or(line, |(_, code)| code);
        let Some(first) = code.first() else {
            waiting.push(line);
            continue;
        };
        let is_label = first.is("label") && code.iter().any(|token| token.kind == Kind::Colon);
        let inside = blocks.len() + usize::from(blocks.last() == Some(&true) && !is_label);
        let closes = first.kind == Kind::Close;
        let depth = if closes {
            blocks.len().saturating_sub(1)
        } else {
            inside + usize::from(continues || first.joins_lines())
        };
        // A comment on a line of its own belongs to the code below it.
        waiting.drain(..).for_each(|line| write_line(&mut out, inside, line));
        write_line(&mut out, depth, line);
        for token in code {
            match token.kind {
                Kind::Open => blocks.push(false),
                Kind::Close => _ = blocks.pop(),
                Kind::Colon if is_label => {
                    blocks.last_mut().into_iter().for_each(|passed| *passed = true)
                }
                _ => {}
            }
        }
        continues = code.last().is_some_and(Token::joins_lines);
    }
    waiting.into_iter().for_each(|line| write_line(&mut out, 0, line));
    out.truncate(out.trim_end_matches('\n').len());
    if out.is_empty() { out } else { out + "\n" }
}

fn write_line(out: &mut String, depth: usize, line: &[Token<'_>]) {
    let Some(first) = line.first() else {
        if !out.is_empty() && !out.ends_with("\n\n") {
            out.push('\n');
        }
        return;
    };
    out.extend(std::iter::repeat_n(INDENT, depth));
    out.push_str(trimmed(first));
    for (index, [before, token]) in line.array_windows().enumerate() {
        let starts_statement =
            index == 0 || matches!(line[index - 1].kind, Kind::Semicolon | Kind::Open);
        let is_call = before.kind == Kind::Word
            && !starts_statement
            && !before.joins_lines()
            && !before.is("if");
        out.push_str(match (before.kind, token.kind) {
            (_, Kind::Comment) => "  ",
            // What could not be read keeps its spacing, lest it come to mean something.
            (Kind::Stray, _) | (_, Kind::Stray) if before.span().end == token.span().start => "",
            (Kind::Stray, _) => " ",
            (_, Kind::Comma | Kind::Colon | Kind::Semicolon | Kind::CloseRound)
            | (Kind::OpenRound, _) => "",
            (_, Kind::OpenRound)
                if is_call || line.get(index + 3).is_some_and(|t| t.kind == Kind::CloseRound) =>
            {
                ""
            }
            _ => " ",
        });
        out.push_str(trimmed(token));
    }
    out.push('\n');
}

/// Only a comment can end in spaces. In any other token, what Unicode calls one is part of it.
fn trimmed<'a>(token: &Token<'a>) -> &'a str {
    if token.kind == Kind::Comment { token.text.trim_end() } else { token.text }
}
