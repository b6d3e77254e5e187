//! The layout of `lba2kit fmt`.

use lsp_types::TextEdit;

use super::Subject;

impl Subject<'_> {
    /// A text with syntax errors is left alone: its diagnostics say why.
    pub(super) fn format(&self) -> Option<Vec<TextEdit>> {
        let old = self.document.body();
        let mut new = self.script.format(old).ok()?;
        if old.contains("\r\n") {
            new = new.replace("\r\n", "\n").replace('\n', "\r\n");
        }
        let whole = self.lines.range(&(0..old.len()));
        Some(Vec::from_iter((new != old).then(|| TextEdit::new(whole, new))))
    }
}
