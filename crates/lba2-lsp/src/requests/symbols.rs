//! A text's table of contents.

#![expect(deprecated, reason = "the protocol's types cannot be made without their old field")]

use lba2_lang::survey::{Heading, Sort};
use lsp_types::{DocumentSymbol, DocumentSymbolResponse, Location, SymbolInformation, SymbolKind};

use super::Subject;

impl Subject<'_> {
    pub(super) fn symbols(&self) -> DocumentSymbolResponse {
        let symbols = self.nested(self.survey().headings);
        if self.session.client.nests_symbols {
            return symbols.into();
        }
        self.flat(symbols, None).into()
    }

    fn nested(&self, headings: Vec<Heading>) -> Vec<DocumentSymbol> {
        let symbol = |heading: Heading| DocumentSymbol {
            kind: match heading.sort {
                Some(Sort::Actor) => SymbolKind::CLASS,
                Some(Sort::Behaviour(_)) => SymbolKind::METHOD,
                Some(Sort::Label(_)) => SymbolKind::KEY,
                Some(Sort::Var) => SymbolKind::VARIABLE,
                Some(Sort::Point) => SymbolKind::CONSTANT,
                Some(_) => SymbolKind::STRUCT,
                None => SymbolKind::NAMESPACE,
            },
            name: heading.title,
            detail: heading.sort.map(|sort| sort.to_string()),
            range: self.lines.range(&heading.span),
            selection_range: self.lines.range(&heading.title_span),
            children: Some(self.nested(heading.children)),
            tags: None,
            deprecated: None,
        };
        headings.into_iter().map(symbol).collect()
    }

    fn flat(&self, symbols: Vec<DocumentSymbol>, around: Option<&str>) -> Vec<SymbolInformation> {
        let with_children = |DocumentSymbol { name, kind, range, children, .. }| {
            let children = self.flat(children.unwrap_or_default(), Some(&name));
            let location = Location::new(self.document.uri.clone(), range);
            let (container_name, tags, deprecated) = (around.map(String::from), None, None);
            let own = SymbolInformation { name, kind, tags, deprecated, location, container_name };
            [own].into_iter().chain(children)
        };
        symbols.into_iter().flat_map(with_children).collect()
    }
}
