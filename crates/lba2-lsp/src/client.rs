//! What the editor can do, and what it is offered.

use lsp_types::{
    ClientCapabilities, CompletionOptions, MarkupKind, OneOf, PositionEncodingKind, RenameOptions,
    ResourceOperationKind, ServerCapabilities, TextDocumentSyncKind, TextDocumentSyncOptions,
};

use crate::lines::Encoding;

#[derive(Clone, Copy)]
pub(crate) struct Client {
    pub(crate) encoding: Encoding,
    pub(crate) reads_markdown: bool,
    pub(crate) nests_symbols: bool,
    /// Whether it takes edits as a list of versioned steps.
    pub(crate) takes_steps: bool,
    /// Whether those steps may make and move files.
    pub(crate) moves_files: bool,
}

impl Client {
    pub(crate) fn of(can: &ClientCapabilities) -> Self {
        let encodings = can.general.iter().flat_map(|it| &it.position_encodings);
        let has_utf8 = encodings.flatten().any(|it| *it == PositionEncodingKind::UTF8);
        let texts = can.text_document.as_ref();
        let markups = texts.and_then(|it| it.hover.as_ref()?.content_format.as_ref());
        let symbols = texts.and_then(|it| it.document_symbol.as_ref());
        let edits = can.workspace.as_ref().and_then(|it| it.workspace_edit.as_ref());
        let operations = edits.and_then(|it| it.resource_operations.as_ref());
        let needed = [ResourceOperationKind::Create, ResourceOperationKind::Rename];
        let moves_files = operations.is_some_and(|all| needed.iter().all(|it| all.contains(it)));
        Self {
            encoding: if has_utf8 { Encoding::Utf8 } else { Encoding::Utf16 },
            reads_markdown: markups.is_some_and(|all| all.contains(&MarkupKind::Markdown)),
            nests_symbols: symbols.and_then(|it| it.hierarchical_document_symbol_support)
                == Some(true),
            takes_steps: moves_files || edits.and_then(|it| it.document_changes) == Some(true),
            moves_files,
        }
    }

    pub(crate) fn offer(self) -> ServerCapabilities {
        let sync = TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(TextDocumentSyncKind::INCREMENTAL),
            save: Some(true.into()),
            ..Default::default()
        };
        let trigger_characters = Some(["=", "(", "@"].map(String::from).into());
        let rename = RenameOptions {
            prepare_provider: Some(true),
            work_done_progress_options: Default::default(),
        };
        ServerCapabilities {
            position_encoding: Some(match self.encoding {
                Encoding::Utf8 => PositionEncodingKind::UTF8,
                Encoding::Utf16 => PositionEncodingKind::UTF16,
            }),
            text_document_sync: Some(sync.into()),
            completion_provider: Some(CompletionOptions {
                trigger_characters,
                ..Default::default()
            }),
            hover_provider: Some(true.into()),
            definition_provider: Some(OneOf::Left(true)),
            references_provider: Some(OneOf::Left(true)),
            rename_provider: Some(OneOf::Right(rename)),
            document_formatting_provider: Some(OneOf::Left(true)),
            document_symbol_provider: Some(OneOf::Left(true)),
            ..Default::default()
        }
    }
}
