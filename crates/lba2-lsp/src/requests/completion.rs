//! What can be written at the cursor.

use lba2_lang::survey::{Choice, ChoiceKind, Completion};
use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionParams, CompletionResponse, Documentation,
    TextEdit,
};

use super::Subject;

impl Subject<'_> {
    pub(super) fn complete(&self, params: &CompletionParams) -> Option<CompletionResponse> {
        let offset = self.lines.offset(params.text_document_position.position);
        let Completion { span, choices, .. } =
            self.script.complete(self.document.body(), offset, self.content.names());
        let range = self.lines.range(&span);
        let item =
            |(rank, Choice { word, kind, detail, help, .. }): (usize, Choice)| CompletionItem {
                kind: Some(match kind {
                    ChoiceKind::Keyword => CompletionItemKind::KEYWORD,
                    ChoiceKind::Statement => CompletionItemKind::FUNCTION,
                    ChoiceKind::Property => CompletionItemKind::PROPERTY,
                    ChoiceKind::Constant => CompletionItemKind::ENUM_MEMBER,
                    _ => CompletionItemKind::VARIABLE,
                }),
                detail: Some(detail).filter(|it| !it.is_empty()),
                documentation: (!help.is_empty()).then(|| Documentation::String(help.into())),
                sort_text: Some(format!("{rank:05}")),
                text_edit: Some(TextEdit::new(range, word.clone()).into()),
                label: word,
                ..CompletionItem::default()
            };
        Some(CompletionResponse::Array(choices.into_iter().enumerate().map(item).collect()))
    }
}
