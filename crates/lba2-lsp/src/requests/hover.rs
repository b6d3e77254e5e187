//! What the word under the pointer means.

use lba2_formats::Namespace;
use lba2_lang::survey::{Mention, Sort, Survey};
use lsp_types::{Hover, HoverContents, HoverParams, MarkupContent, MarkupKind};

use super::Subject;

enum Paragraph {
    /// From our own tables, which are written in Markdown.
    Manual(String),
    Code(String),
    /// From the user's files. It must stay text.
    Quoted(String),
}

impl Subject<'_> {
    pub(super) fn hover(&self, params: &HoverParams) -> Option<Hover> {
        let survey = self.survey();
        let mention =
            survey.at(self.lines.offset(params.text_document_position_params.position))?;
        let mut paragraphs = Vec::from_iter(self.meaning(mention, &survey).map(Paragraph::Quoted));
        paragraphs.extend(self.dialogue(mention, &survey).map(Paragraph::Quoted));
        paragraphs.extend(mention.slot.map(|slot| {
            let (least, greatest) = slot.width.range().into_inner();
            let text = format!("`{}`, {least} to {greatest}. {}", slot.name, slot.help);
            Paragraph::Manual(text.trim_end().into())
        }));
        if let Some(entry) = mention.entry {
            paragraphs
                .extend([Paragraph::Code(entry.usage()), Paragraph::Manual(entry.help().into())]);
        }
        let is_markdown = self.session.client.reads_markdown;
        let kind = if is_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
        let value =
            Vec::from_iter(paragraphs.into_iter().map(|it| it.show(is_markdown))).join("\n\n");
        let range = Some(self.lines.range(&mention.span));
        (!value.is_empty()).then_some(Hover {
            contents: HoverContents::Markup(MarkupContent { kind, value }),
            range,
        })
    }

    /// A name's number, or a number's name: `flow 65 (sparks)`.
    fn meaning(&self, mention: &Mention, survey: &Survey) -> Option<String> {
        let word = self.document.body().get(mention.span.clone())?;
        let (sort, number) = match (mention.sort, mention.number) {
            (Some(sort), Some(number)) => (sort, number),
            (Some(sort), None) => {
                return survey.declaration(mention).map(|_| format!("{sort} {word}"));
            }
            (None, number) => {
                return number
                    .filter(|it| it.to_string() != word)
                    .map(|it| format!("{word} = {it}"));
            }
        };
        let name = mention.name.as_deref().or_else(|| match sort {
            Sort::Asset(namespace) => self.content.names().name(namespace, number),
            _ => survey.declaration(mention)?.name.as_deref(),
        });
        Some(format!(
            "{sort} {number}{}",
            name.map(|name| format!(" ({name})")).unwrap_or_default()
        ))
    }

    fn dialogue(&self, mention: &Mention, survey: &Survey) -> Option<String> {
        let id = mention.number.filter(|_| mention.sort == Some(Sort::Asset(Namespace::Text)))?;
        self.content.dialogue(survey.island, id as u16).map(|line| format!("“{line}”"))
    }
}

impl Paragraph {
    fn show(self, as_markdown: bool) -> String {
        let escaped = |character: char| match character {
            '\n' | '\r' => " ".into(),
            _ if "\\`*_[]<>&~!:$@#|".contains(character) => format!("\\{character}"),
            _ => character.to_string(),
        };
        match self {
            Self::Code(code) if as_markdown => format!("```\n{code}\n```"),
            Self::Quoted(text) if as_markdown => text.chars().map(escaped).collect(),
            Self::Manual(text) | Self::Code(text) | Self::Quoted(text) => text,
        }
    }
}
