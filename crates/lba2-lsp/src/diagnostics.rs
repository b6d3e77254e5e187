//! What the compiler and the checks have to say of an open text.

use lba2_content::{Finding, Location, Severity};
use lba2_lang::Span;
use lsp_types::{Diagnostic, DiagnosticSeverity, NumberOrString};

use crate::document::Document;
use crate::lines::{Encoding, Lines};
use crate::project::Project;

pub(crate) fn of(document: &Document, project: &Project, encoding: Encoding) -> Vec<Diagnostic> {
    let (lines, content) = (Lines::new(&document.text, encoding), project.workspace.content());
    let diagnostic = |rule: &str, severity, span: &Span, parts: &[Option<String>]| Diagnostic {
        range: lines.range(span),
        severity: Some(match severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            Severity::Note => DiagnosticSeverity::INFORMATION,
        }),
        code: Some(NumberOrString::String(rule.into())),
        source: Some("lba2kit".into()),
        message: Vec::from_iter(parts.iter().flatten().map(String::as_str)).join("\n"),
        ..Diagnostic::default()
    };
    let help = |help: Option<String>| help.map(|help| format!("help: {help}"));
    let of_finding = |finding: Finding| {
        let span = match finding.location {
            Location::Text { span, .. } => span,
            _ => 0..0,
        };
        let outcome = finding.outcome.map(|outcome| format!("in the engine: {outcome}"));
        let parts = [Some(finding.message), outcome, help(finding.help)];
        diagnostic(finding.rule, finding.severity, &span, &parts)
    };

    // The checks need the base, or they would miss all that the project leaves to it.
    let path = document.home.as_ref().map(|home| &*home.path).filter(|_| project.trouble.is_none());
    let mut found =
        Vec::from_iter(path.into_iter().flat_map(|it| content.check_file(it)).map(of_finding));
    let Some(script) = document.script else { return found };
    if !path.is_some_and(|path| content.is_source(path)) {
        found.extend(script.errors(document.body(), content.names()).into_iter().map(|it| {
            diagnostic("invalid-source", it.severity, &it.span, &[Some(it.message), help(it.help)])
        }));
    }
    found.extend(project.trouble.as_ref().map(|trouble| {
        let parts = [Some("only the compiler's errors are shown".into()), Some(trouble.clone())];
        diagnostic("unchecked", Severity::Warning, &(0..0), &parts)
    }));
    found
}
