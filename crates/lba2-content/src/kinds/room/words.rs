//! Collisions and grounds, which sources give by name or by number.

use lba2_lang::did_you_mean;
use toml::Spanned;

use crate::Finding;
use crate::forms::toml::NumberOrName;
use crate::project::Text;

pub(super) type Word = Spanned<NumberOrName>;
type Names = &'static [(u8, &'static str)];

/// `number` as a TOML value.
pub(super) fn show(number: u8, names: Names) -> String {
    let named = names.iter().find(|named| named.0 == number);
    named.map_or_else(|| number.to_string(), |(_, name)| format!("\"{name}\""))
}

pub(super) fn read(word: &Word, names: Names, text: &Text) -> Result<u8, Vec<Finding>> {
    let known = || names.iter().map(|named| named.1);
    let number = match word.get_ref() {
        &NumberOrName::Number(number) => {
            u8::try_from(number).map_err(|_| format!("{number} is outside 0 to 255"))
        }
        NumberOrName::Name(name) => {
            let named = names.iter().find(|named| named.1.eq_ignore_ascii_case(name));
            named.map(|named| named.0).ok_or_else(|| match did_you_mean(name, known()) {
                Some(question) => format!("`{name}` is unknown; {question}"),
                None => format!("`{name}` is not one of {}", Vec::from_iter(known()).join(", ")),
            })
        }
    };
    number.map_err(|message| text.error(Some(word.span()), message))
}
