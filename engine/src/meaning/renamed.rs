//! A rename as it would leave the files.

use std::ops::Range;
use std::sync::Arc;

use super::answer::Rewritten;
use super::client::{Project, Session, Span};
use super::fault::{Fault, Patience};
use super::files::Files;
use super::mentions::{Mentioning, Survey, words, words_in};
use super::symbol::Definition;
use crate::read::RootedPath;
use crate::text::{self, Splice};

/// One file of a rename.
pub(super) struct Renamed {
    pub edit: Rewritten,
    pub before: Mentioning,
    pub after: Mentioning,
    /// The mentions of the old name that it edits, and those of the new name that it makes.
    pub old_places: Vec<Span>,
    pub new_places: Vec<Span>,
}

impl Renamed {
    pub fn new(before: Mentioning, edit: Rewritten, [old_name, new_name]: [&str; 2]) -> Self {
        let after = Mentioning {
            path: edit.path.clone(),
            source: Arc::new(before.source.with_text(edit.result())),
        };
        let old_places = words(&before.source, old_name).map(|it| before.span(it));
        let old_places: Vec<_> = old_places.filter(|span| edit.touches(span)).collect();
        let brought: Vec<_> =
            old_places.iter().map(|it| landed(&edit.splices, &it.range)).collect();
        let new_places = words(&after.source, new_name)
            .filter(|it| brought.iter().any(|all| text::contains(all, it)));
        let new_places = new_places.map(|it| after.span(it)).collect();
        Self { edit, before, after, old_places, new_places }
    }
}

/// Where a name lies after `splices`, with what they put in front of it: `old` in `new: old`.
fn landed(splices: &[Splice], name: &Range<usize>) -> Range<usize> {
    let range = text::carry_range(splices, name.clone());
    let in_front = splices.iter().filter(|splice| splice.range == (name.start..name.start));
    range.start - in_front.map(|splice| splice.text.len()).sum::<usize>()..range.end
}

pub(super) struct Renaming<'a> {
    pub files: &'a dyn Files,
    pub project: &'a Project,
    /// The files that mention either name.
    pub survey: &'a Survey,
    pub old_name: &'a str,
    pub new_name: &'a str,
    pub renamed: Vec<Renamed>,
    /// The ignored files that the server would edit too.
    pub skipped: Vec<Mentioning>,
    /// The items that are renamed.
    pub definitions: Vec<Definition>,
}

impl Renaming<'_> {
    pub fn results(&self) -> Vec<(RootedPath, Arc<String>)> {
        let result =
            |it: &Renamed| (it.after.path.clone(), Arc::clone(it.after.source.shared_text()));
        self.renamed.iter().map(result).collect()
    }

    pub fn old_places(&self) -> impl Iterator<Item = &Span> {
        self.renamed.iter().flat_map(|file| &file.old_places)
    }

    pub fn new_places(&self) -> impl Iterator<Item = &Span> {
        self.renamed.iter().flat_map(|file| &file.new_places)
    }

    /// Where `span` lies afterwards.
    pub fn carried(&self, span: &Span) -> Span {
        match self.renamed.iter().find(|it| it.edit.path == span.path) {
            Some(file) => file.after.span(landed(&file.edit.splices, &span.range)),
            None => span.clone(),
        }
    }

    /// The places in the project's code that have `name` before the rename.
    pub fn code_with(&self, name: &str) -> Vec<Span> {
        let files = self.survey.files.iter().filter(|file| file.is_in(self.project));
        let code = |file: &Mentioning| {
            let [code, _] = file.code_and_prose(name, Some(&self.project.language));
            code
        };
        files.flat_map(code).collect()
    }

    /// The places where the old name would live on as an alias, as in `export { new as old }`.
    pub fn aliases(
        &self,
        session: &mut Session,
        patience: &Patience<'_>,
    ) -> Result<Vec<Span>, Fault> {
        let (mut places, mut kept) = (Vec::new(), Vec::new());
        for file in self.renamed.iter().filter(|file| file.after.has(self.old_name)) {
            for place in &file.old_places {
                let brought = self.carried(place).range;
                if let Some(word) =
                    words(&file.after.source, self.old_name).find(|it| text::contains(&brought, it))
                {
                    places.push(place.clone());
                    kept.push(file.after.span(word));
                }
            }
        }
        if kept.is_empty() {
            return Ok(places);
        }
        let found = session.supposing(self.files, &self.results(), |it| {
            it.definitions(self.files, &kept, patience)
        })?;
        let is_own = |definition: &Span| {
            definition.words() == self.new_name
                && self.new_places().any(|own| own.overlaps(definition))
        };
        let aliases = places
            .into_iter()
            .zip(found)
            .filter(|(_, it)| !it.inside.is_empty() && it.inside.iter().all(is_own));
        Ok(aliases.map(|(place, _)| place).collect())
    }

    /// The same items in files of the same name, such as stubs and headers, that the rename has left.
    pub fn twins(&self) -> Vec<Span> {
        let is_beside = |own: &Definition, path: &RootedPath| {
            own.path != *path
                && own.path.absolute().with_extension("") == path.absolute().with_extension("")
        };
        let mut twins = Vec::new();
        for file in self.survey.files.iter().filter(|file| file.is_in(self.project)) {
            let beside: Vec<_> =
                self.definitions.iter().filter(|own| is_beside(own, &file.path)).collect();
            let places = words(&file.source, self.old_name)
                .take_while(|_| !beside.is_empty())
                .map(|it| file.span(it));
            twins.extend(places.filter(|place| {
                !self.old_places().any(|own| own.overlaps(place))
                    && Definition::at(self.files, place)
                        .is_some_and(|it| beside.iter().any(|own| own.is_twin_of(&it)))
            }));
        }
        twins
    }

    /// The files that still mention the old name afterwards, in order.
    pub fn files_left(&self) -> Vec<Mentioning> {
        let is_kept = |file: &&Mentioning| self.renamed.iter().all(|it| it.edit.path != file.path);
        let kept = self.survey.files.iter().filter(is_kept).chain(&self.skipped);
        let all = kept.chain(self.renamed.iter().map(|file| &file.after));
        let mut left: Vec<_> = all.filter(|file| file.has(self.old_name)).cloned().collect();
        left.sort_by(|a, b| a.path.cmp(&b.path));
        left
    }
}

/// The first line in which `edit` does more than put one name for the other.
///
/// Apart from the names, a line may gain or lose a few characters for each edit in it:
/// `{ old }` can become `{ old: new }`, and `old as new` can become `new`.
pub(super) fn stray_change(
    edit: &Rewritten,
    names: [&str; 2],
    is_of_file: bool,
    is_word: impl Fn(char) -> bool + Copy,
) -> Option<usize> {
    const SLACK: usize = 3;
    let base = edit.base.as_str();
    let count = |text: &str, name| words_in(text, name, is_word).count();
    let without_names = |text: &str| -> Vec<char> {
        let mut rest = text.to_owned();
        for name in names {
            let gaps: Vec<_> =
                words_in(&rest, name, is_word).map(|it| Splice::new(it, " ")).collect();
            rest = text::apply_all(&gaps, &rest);
        }
        rest.chars().filter(|character| !character.is_whitespace()).collect()
    };
    let on_same_line = |a: &Splice, b: &Splice| !base[a.range.end..b.range.start].contains('\n');
    let stray = edit.splices.chunk_by(on_same_line).find(|splices| {
        let start = text::line_start(base, splices[0].range.start);
        let old = &base[start..text::line_end(base, splices[splices.len() - 1].range.end)];
        let shifted =
            |it: &Splice| Splice::new(it.range.start - start..it.range.end - start, &it.text);
        let new = text::apply_all(&splices.iter().map(shifted).collect::<Vec<_>>(), old);
        // A package's name is part of others: `old_test`.
        let is_in_word =
            |it: &Splice| base[it.range.clone()].replacen(names[0], names[1], 1) == it.text;
        if is_of_file && splices.iter().all(is_in_word) {
            return false;
        }
        let mut sides = [without_names(old), without_names(&new)];
        sides.sort_by_key(Vec::len);
        let mut longer = sides[1].iter();
        let is_kept = sides[0].iter().all(|character| longer.any(|other| other == character));
        let is_named = count(old, names[0]) > 0 && count(&new, names[1]) > 0;
        !(is_named && is_kept && sides[1].len() - sides[0].len() <= SLACK * splices.len())
    });
    stray.map(|splices| text::line_number(base, splices[0].range.start))
}
