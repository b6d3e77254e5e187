//! Impact headers, and the other lines that `impact_disasm.py` puts around the commands.

use super::Parser;
use crate::impact::scanner::Token;
use crate::impact::syntax::{Header, Kind};
use crate::value;
use crate::words::{is_name, same};

impl<'a> Parser<'a> {
    /// Reads `2160 bytes, 43 impact slots`, or a line of the closing command counts.
    pub(super) fn listing_frame(&mut self, first: Token<'a>) -> Option<Kind<'a>> {
        if !first.starts_line() {
            return None;
        }
        let mut ahead = self.scanner;
        let line = ahead.code_from(first).to_lowercase();
        let kind = match line.split_whitespace().take(6).collect::<Vec<_>>()[..] {
            [bytes, "bytes,", slots, "impact", "slots"] => {
                Kind::Summary { bytes: bytes.parse().ok()?, slots: slots.parse().ok()? }
            }
            ["===", "command", "frequency", ..] => Kind::Footer,
            [keyword, _count] if self.in_footer && keyword.ends_with(':') => Kind::Footer,
            _ => return None,
        };
        self.in_footer |= matches!(kind, Kind::Footer);
        self.scanner = ahead;
        Some(kind)
    }

    /// Whether `token` is the rule that opens the command counts.
    pub(super) fn at_footer(&self, token: Token<'a>) -> bool {
        token.starts_line() && token.text == "==="
    }

    /// Reads `impact 3 name: (20 bytes)`, of which only the keyword is needed.
    pub(super) fn header(&mut self, keyword: Token<'a>) -> Header<'a> {
        let rest = &self.scanner.code_from(keyword)["impact".len()..];
        let (label, size) = rest.split_once(':').unwrap_or((rest, ""));
        let mut words = label.split_whitespace().peekable();
        let number = words.peek().and_then(|word| word.parse().ok());
        let name = words.nth(number.is_some().into());
        let size_words: Vec<_> = size.split_whitespace().take(3).collect();
        let listed_size = match size_words[..] {
            [word] if same(word, "(empty)") => Some(0),
            [size, word] if same(word, "bytes)") => size.strip_prefix('(').and_then(value::number),
            _ => None,
        };
        let span = keyword.start..self.scanner.position();
        if listed_size.is_some_and(|size| size < 0) {
            let message = "the listing leaves out this impact, which is stored out of order";
            self.errors.add(span, message, "decompile the blob itself, which loses nothing");
        } else if !name.is_none_or(is_name)
            || words.next().is_some()
            || (listed_size.is_none() && !size_words.is_empty())
        {
            let help = "write `impact 3:` or `impact 3 name:` on a line of its own";
            self.errors.add(span, "this is not the header of an impact", help);
        }
        Header { number, name, listed_size: listed_size.and_then(|size| size.try_into().ok()) }
    }

    /// Reads `??? 0x0b (stop)`.
    pub(super) fn unlisted(&mut self, mark: Token<'a>) -> Option<u8> {
        let words: Vec<_> = self.rest_of_line().map(|token| token.text).collect();
        let opcode = match words[..] {
            [opcode, stop] if same(stop, "(stop)") => value::number(opcode),
            _ => None,
        };
        let opcode = opcode.and_then(|opcode| opcode.try_into().ok());
        if opcode.is_none() {
            let span = mark.start..self.scanner.position();
            self.errors.add(span, "expected an opcode after `???`", "write `raw 0b` for one byte");
        }
        opcode
    }
}
