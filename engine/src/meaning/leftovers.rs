//! Sorts the mentions of a name that a server did not count as its symbol.

use super::client::{Project, Session, Span};
use super::fault::{Fault, Patience};
use super::files::Files;
use super::mentions::Mentioning;
use super::symbol::Definition;
use crate::report::{Mentions, Place};
use crate::structure::{Sort, Source};

/// The most mentions whose definition is asked for. The rest stay in doubt.
const MOST_ASKED: usize = 1000;

pub(super) struct Leftovers<'a> {
    pub files: &'a dyn Files,
    pub project: &'a Project,
    pub name: &'a str,
    /// The places that are accounted for already.
    pub listed: &'a [Span],
    /// Whether a string that ends in the name is in doubt, as those of `__all__` and `getattr` are.
    pub doubts_strings: bool,
    /// The places of the symbol itself, in the texts that the server has now.
    pub own: &'a [Span],
    /// The items that those places name, before any rename.
    pub definitions: &'a [Definition],
}

impl Leftovers<'_> {
    /// Without a `session`, all code is in doubt.
    pub fn sort(
        &self,
        among: &[Mentioning],
        session: Option<&Session>,
        patience: &Patience<'_>,
    ) -> Result<Mentions, Fault> {
        let mut left = Mentions { name: self.name.to_owned(), ..Mentions::default() };
        let mut asked = 0;
        for file in among {
            let (source, path) = (&file.source, file.path.to_string());
            let listed: Vec<_> = self.listed.iter().filter(|span| span.path == file.path).collect();
            let [mut code, mut prose] =
                file.code_and_prose(self.name, Some(&self.project.language));
            for spans in [&mut code, &mut prose] {
                spans.retain(|span| !listed.iter().any(|it| it.overlaps(span)));
            }
            let is_kin = file.is_kin_to(Some(&self.project.language));
            let strings = prose
                .extract_if(.., |it| self.doubts_strings && is_kin && is_quoted_name(source, it));
            let mut doubtful: Vec<_> = strings.collect();
            left.prose.extend(prose.iter().map(Span::located));

            let mut answers = Vec::new();
            if let Some(session) = session.filter(|_| file.is_in(self.project)) {
                answers = session.definitions(
                    self.files,
                    &code[..code.len().min(MOST_ASKED - asked)],
                    patience,
                )?;
                asked += answers.len();
            }
            for (index, span) in code.iter().enumerate() {
                let is_other = answers.get(index).is_some_and(|found| {
                    (!found.inside.is_empty() || !found.outside.is_empty())
                        && !found.inside.iter().any(|it| self.may_be_own(it))
                });
                match is_other {
                    true => left.other_symbols.push(span.located()),
                    false => doubtful.push(span.clone()),
                }
            }
            doubtful.sort_by_key(|span| span.range.start);
            doubtful.dedup_by_key(|span| span.located());
            left.doubtful.extend(
                doubtful.into_iter().map(|it| (path.clone(), Place::new(source, it.range))),
            );
        }
        Ok(left)
    }

    /// Some servers take an override, a stub or another platform's version for a symbol apart.
    fn may_be_own(&self, definition: &Span) -> bool {
        // A module is defined by all of its file.
        let is_name = !definition.words().contains('\n');
        is_name && self.own.iter().any(|own| own.overlaps(definition))
            || Definition::at(self.files, definition).is_some_and(|other| {
                self.definitions
                    .iter()
                    .any(|own| own.is_related_to(&other) || own.is_twin_of(&other))
            })
    }
}

/// Whether `span` is all of a string, or the last part of a qualified name that is.
fn is_quoted_name(source: &Source, span: &Span) -> bool {
    let is_quote = |character| source.punctuation().quotes.contains(character);
    let string = source.token_at(span.range.start).filter(|token| token.sort == Sort::String);
    let (before, after) = (&span.text[..span.range.start], &span.text[span.range.end..]);
    let is_qualified = source.punctuation().qualifiers.iter().any(|mark| before.ends_with(mark));
    string.is_some_and(|it| !it.text.contains(char::is_whitespace))
        && (is_qualified || before.ends_with(is_quote))
        && after.starts_with(is_quote)
}
