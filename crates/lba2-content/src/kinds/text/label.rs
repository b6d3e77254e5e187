//! What an entry's `msgctxt` says of its line: `position=003 id=42 box=normal+radio`.
//!
//! It is all there because every gettext tool keeps a context, while some drop comments.

use std::fmt;

use lba2_formats::text::BoxStyle;

pub(super) struct Label {
    /// `None` for a new line, which goes after the others.
    pub(super) position: Option<usize>,
    pub(super) id: u16,
    pub(super) style: BoxStyle,
    /// Whether an empty `msgstr` is meant, rather than waiting for a translation.
    pub(super) blank: bool,
}

pub(super) fn style_name(style: BoxStyle) -> String {
    let names: Vec<_> = style.iter_names().map(|(name, _)| name.to_lowercase()).collect();
    if names.is_empty() { "none".into() } else { names.join("+") }
}

fn style(names: &str) -> Result<BoxStyle, String> {
    let bit = |name: &str| {
        BoxStyle::from_name(&name.to_uppercase().replace('-', "_")).ok_or_else(|| {
            let known = style_name(BoxStyle::all()).replace('+', ", ");
            format!("there is no box `{name}`; the boxes are {known}")
        })
    };
    names.split('+').filter(|&name| name != "none").map(bit).collect()
}

impl Label {
    pub(super) fn parse(context: &str) -> Result<Self, String> {
        let (mut position, mut id, mut styles, mut blank) = (None, None, None, false);
        for word in context.to_lowercase().split([' ', '\t', ',']).filter(|word| !word.is_empty()) {
            let number = |digits: &str| {
                digits.parse::<u16>().map_err(|_| format!("`{word}` needs a number, 0 to 65535"))
            };
            let repeated = match word.split_once('=') {
                Some(("position", digits)) => position.replace(number(digits)?.into()).is_some(),
                Some(("id", digits)) => id.replace(number(digits)?).is_some(),
                Some(("box", names)) => styles.replace(style(names)?).is_some(),
                None if word == "blank" => std::mem::replace(&mut blank, true),
                _ => {
                    return Err(format!(
                        "`{word}` is not `position=N`, `id=N`, `box=NAME` or `blank`"
                    ));
                }
            };
            if repeated {
                return Err(format!("`{word}` gives a value for the second time"));
            }
        }
        let id = id.ok_or("this entry needs an id, as in `msgctxt \"id=42\"`")?;
        Ok(Self { position, id, style: styles.unwrap_or(BoxStyle::NORMAL), blank })
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(position) = self.position {
            write!(f, "position={position:03} ")?;
        }
        let blank = if self.blank { " blank" } else { "" };
        write!(f, "id={} box={}{blank}", self.id, style_name(self.style))
    }
}
