//! Where a thing is declared, and where it is used.

use lba2_content::{Location as Place, Script};
use lba2_lang::survey::{Mention, Sort};
use lsp_types::{GotoDefinitionParams, GotoDefinitionResponse, Location, Range, ReferenceParams};

use super::Subject;

impl Subject<'_> {
    pub(super) fn definition(
        &self,
        params: &GotoDefinitionParams,
    ) -> Option<GotoDefinitionResponse> {
        let survey = self.survey();
        let mention =
            survey.at(self.lines.offset(params.text_document_position_params.position))?;
        Some(GotoDefinitionResponse::Array(match mention.sort? {
            Sort::Asset(namespace) => {
                self.locate(&self.content.definitions(namespace, mention.number?))
            }
            _ => vec![self.here(survey.declaration(mention)?)],
        }))
    }

    pub(super) fn references(&self, params: &ReferenceParams) -> Option<Vec<Location>> {
        let (survey, with_declaration) = (self.survey(), params.context.include_declaration);
        let mention = survey.at(self.lines.offset(params.text_document_position.position))?;
        let own = survey.mentions.iter().filter(|it| it.means_the_same(mention));
        let own = own.filter(|it| with_declaration || !it.declares).map(|it| self.here(it));
        let (Sort::Asset(namespace), Some(number)) = (mention.sort?, mention.number) else {
            return Some(own.collect());
        };
        let mut places = self.content.definitions(namespace, number);
        places.retain(|_| with_declaration);
        places.extend(self.content.mentions(namespace, number));
        // Entities and the like, whose uses the index of the built game knows.
        let uses = self.content.uses(&format!("{namespace} {number}")).map(|it| it.uses);
        let is_other =
            |it: &Place| matches!(it, Place::Text { path, .. } if Script::of(path).is_none());
        places.extend(uses.into_iter().flatten().filter_map(|it| it.location).filter(is_other));
        let is_left_out = self.source_path().is_none();
        Some(own.filter(|_| is_left_out).chain(self.locate(&places)).collect())
    }

    fn here(&self, mention: &Mention) -> Location {
        Location::new(self.document.uri.clone(), self.lines.range(&mention.span))
    }

    fn locate(&self, places: &[Place]) -> Vec<Location> {
        let (mut found, mut last) = (Vec::new(), None);
        for place in places {
            let (path, range) = match place {
                Place::Text { path, text, span, .. } => {
                    last.take_if(|(file, _)| *file != path);
                    let (_, lines) = last.get_or_insert_with(|| (path, self.lines_of(path, text)));
                    (path, lines.range(span))
                }
                Place::Described(path) => (path, Range::default()),
                _ => continue,
            };
            found.extend(self.uri_of(path).map(|uri| Location::new(uri, range)));
        }
        found
    }
}
