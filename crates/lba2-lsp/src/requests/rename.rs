//! Giving something another name, in one scene or in the whole project.

use lba2_content::Renaming;
use lba2_lang::Span;
use lba2_lang::survey::{Mention, Sort, Survey};
use lsp_types::{
    CreateFile, DocumentChangeOperation, DocumentChanges, OneOf,
    OptionalVersionedTextDocumentIdentifier, Position, PrepareRenameResponse, RenameFile,
    RenameParams, ResourceOp, TextDocumentEdit, TextDocumentPositionParams, TextEdit, Uri,
    WorkspaceEdit,
};

use super::{Refusal, Subject};
use crate::lines::Lines;

impl Subject<'_> {
    pub(super) fn prepare_rename(
        &self,
        params: &TextDocumentPositionParams,
    ) -> Result<PrepareRenameResponse, Refusal> {
        let survey = self.survey();
        let mention = self.renamable(&survey, params.position)?;
        let name = self.name_of(mention).or(self.document.body().get(mention.span.clone()));
        let (range, placeholder) =
            (self.lines.range(&mention.span), name.unwrap_or_default().into());
        Ok(PrepareRenameResponse::RangeWithPlaceholder { range, placeholder })
    }

    pub(super) fn rename(&self, params: &RenameParams) -> Result<WorkspaceEdit, Refusal> {
        let (survey, new) = (self.survey(), params.new_name.trim().trim_start_matches('@'));
        let mention = self.renamable(&survey, params.text_document_position.position)?;
        let in_this_text = |spans: Vec<Span>| {
            let edits = spans.into_iter().map(|span| (span, new.into()));
            edit(self.document.uri.clone(), Some(self.document.version), &self.lines, edits)
        };
        let (Some(Sort::Asset(namespace)), Some(number)) = (mention.sort, mention.number) else {
            let spans = survey.rename(mention, new).map_err(Refusal::because)?;
            return self.workspace_edit(vec![in_this_text(spans)]);
        };
        let old = self.name_of(mention);
        let renaming = self.content.rename_from(namespace, number, old, new);
        let steps = self.steps(renaming.map_err(Refusal::because)?);
        let steps = steps.ok_or_else(|| Refusal::because("a file's path is not valid Unicode"))?;
        // A number that is given its first name is replaced by it.
        let first = old.is_none().then(|| in_this_text(vec![mention.span.clone()]));
        self.workspace_edit(first.into_iter().chain(steps).collect())
    }

    fn renamable<'a>(
        &self,
        survey: &'a Survey,
        position: Position,
    ) -> Result<&'a Mention, Refusal> {
        let mention = survey.at(self.lines.offset(position));
        let found = mention.and_then(|mention| Some((mention, mention.sort?)));
        let (mention, sort) = found.ok_or_else(|| Refusal::because("there is no name here"))?;
        Err(Refusal::because(match sort {
            Sort::Asset(_) if self.source_path().is_none() => {
                format!("a {sort} is named by a project, and this file is not one of its sources")
            }
            Sort::Asset(_) if mention.number >= Some(0) => return Ok(mention),
            Sort::Actor if mention.is_called("hero") => "the hero is always `hero`".into(),
            _ if survey.declaration(mention).is_none() => format!("there is no such {sort}"),
            _ if mention.name.is_none() => format!("write a name where this {sort} is declared"),
            _ => return Ok(mention),
        }))
    }

    fn name_of<'a>(&'a self, mention: &'a Mention) -> Option<&'a str> {
        mention.name.as_deref().or_else(|| match mention.sort? {
            Sort::Asset(namespace) => self.content.names().name(namespace, mention.number?),
            _ => None,
        })
    }

    fn steps(&self, renaming: Renaming) -> Option<Vec<DocumentChangeOperation>> {
        let mut steps = Vec::new();
        for rewrite in renaming.rewrites {
            let (path, uri) = (&rewrite.path, self.uri_of(&rewrite.path)?);
            if rewrite.text.is_none() {
                let create = CreateFile { uri: uri.clone(), options: None, annotation_id: None };
                steps.push(DocumentChangeOperation::Op(ResourceOp::Create(create)));
            }
            let lines = self.lines_of(path, rewrite.text.as_deref().unwrap_or_default());
            steps.push(edit(uri, self.sibling(path).map(|it| it.version), &lines, rewrite.edits));
        }
        for (from, to) in &renaming.moves {
            let (old_uri, new_uri) = (self.uri_of(from)?, self.uri_of(to)?);
            let rename = RenameFile { old_uri, new_uri, options: None, annotation_id: None };
            steps.push(DocumentChangeOperation::Op(ResourceOp::Rename(rename)));
        }
        Some(steps)
    }

    /// `steps` in a form that the editor takes.
    fn workspace_edit(
        &self,
        steps: Vec<DocumentChangeOperation>,
    ) -> Result<WorkspaceEdit, Refusal> {
        let client = self.session.client;
        if client.moves_files {
            let document_changes = Some(DocumentChanges::Operations(steps));
            return Ok(WorkspaceEdit { document_changes, ..WorkspaceEdit::default() });
        }
        let edits = steps.into_iter().map(|step| match step {
            DocumentChangeOperation::Edit(edit) => Ok(edit),
            DocumentChangeOperation::Op(_) => {
                Err(Refusal::because("this needs an editor that lets a server make and move files"))
            }
        });
        let edits = edits.collect::<Result<Vec<_>, _>>()?;
        if client.takes_steps {
            let document_changes = Some(DocumentChanges::Edits(edits));
            return Ok(WorkspaceEdit { document_changes, ..WorkspaceEdit::default() });
        }
        let plain = |TextDocumentEdit { text_document, edits }| {
            let edits = edits.into_iter().map(|edit| match edit {
                OneOf::Left(edit) => edit,
                OneOf::Right(annotated) => annotated.text_edit,
            });
            (text_document.uri, edits.collect())
        };
        Ok(WorkspaceEdit::new(edits.into_iter().map(plain).collect()))
    }
}

fn edit(
    uri: Uri,
    version: Option<i32>,
    lines: &Lines<'_>,
    edits: impl IntoIterator<Item = (Span, String)>,
) -> DocumentChangeOperation {
    let edits = edits.into_iter().map(|(span, new)| TextEdit::new(lines.range(&span), new));
    DocumentChangeOperation::Edit(TextDocumentEdit {
        text_document: OptionalVersionedTextDocumentIdentifier { uri, version },
        edits: edits.map(OneOf::Left).collect(),
    })
}
