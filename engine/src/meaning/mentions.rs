//! Finds a name by its letters alone. Every answer of a server is held against this.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::client::{Project, Span};
use super::files::{Files, are_kin};
use crate::packs::Language;
use crate::parallel::in_parallel;
use crate::read::{RootedPath, Walked};
use crate::refusal::Refusal;
use crate::request::Run;
use crate::structure::{Sort, Source};
use crate::text::is_word;

/// Where `name` stands in `text` as a whole word. Only `is_word` decides, whereas an anchor's
/// [`splits_word`](crate::locate::splits_word) also keeps numbers and combining marks together.
pub(super) fn words_in<'a>(
    text: &'a str,
    name: &'a str,
    is_word: impl Fn(char) -> bool + Copy + 'a,
) -> impl Iterator<Item = Range<usize>> + 'a {
    let found = memchr::memmem::find_iter(text.as_bytes(), name).take_while(|_| !name.is_empty());
    found.map(|at| at..at + name.len()).filter(move |range| {
        !(name.starts_with(is_word) && text[..range.start].ends_with(is_word)
            || name.ends_with(is_word) && text[range.end..].starts_with(is_word))
    })
}

pub(super) fn has_word(text: &str, name: &str) -> bool {
    words_in(text, name, is_word).next().is_some()
}

pub(super) fn words<'a>(
    source: &'a Source,
    name: &'a str,
) -> impl Iterator<Item = Range<usize>> + 'a {
    words_in(source.text(), name, |character| source.punctuation().is_word(character))
}

/// Whether `offset` is outside strings and comments.
pub(super) fn is_code(source: &Source, offset: usize) -> bool {
    source.token_at(offset).is_none_or(|token| token.sort == Sort::Code)
}

/// A file that mentions a name.
#[derive(Clone)]
pub(super) struct Mentioning {
    pub path: RootedPath,
    pub source: Arc<Source>,
}

impl Mentioning {
    pub fn span(&self, range: Range<usize>) -> Span {
        Span { path: self.path.clone(), text: Arc::clone(self.source.shared_text()), range }
    }

    /// Where it has `name`: in code that can mean a symbol of `language`, and elsewhere.
    pub fn code_and_prose(&self, name: &str, language: Option<&Arc<Language>>) -> [Vec<Span>; 2] {
        let span = |range| self.span(range);
        if !self.is_kin_to(language) {
            let is_embedded_code = |span: &Span| {
                self.source.region_around(&span.range).is_some_and(|region| {
                    let is_kin =
                        region.source.language().zip(language).is_some_and(|(a, b)| are_kin(a, b));
                    is_kin && is_code(&region.source, region.inward(&span.range).start)
                })
            };
            let all = words_in(self.source.text(), name, is_word).map(span);
            return <(Vec<_>, Vec<_>)>::into(all.partition(is_embedded_code));
        }
        let all = words(&self.source, name).map(span);
        <(Vec<_>, Vec<_>)>::into(all.partition(|it| is_code(&self.source, it.range.start)))
    }

    pub fn has(&self, name: &str) -> bool {
        has_word(self.source.text(), name)
    }

    pub fn is_kin_to(&self, language: Option<&Arc<Language>>) -> bool {
        match (self.source.language(), language) {
            (Some(own), Some(other)) => are_kin(own, other),
            (own, other) => own.is_none() && other.is_none(),
        }
    }

    pub fn is_in(&self, project: &Project) -> bool {
        self.is_kin_to(Some(&project.language)) && self.path.is_within(&project.folder)
    }
}

/// The files that mention any of some names, in all the roots.
pub(super) struct Survey {
    /// In order.
    pub files: Vec<Mentioning>,
    /// The files and folders that could not be read.
    pub unread: Vec<String>,
    /// Every file that was looked at, in order.
    paths: Vec<RootedPath>,
}

impl Survey {
    /// `own` is looked at even if it is ignored.
    pub fn of(
        files: &dyn Files,
        names: &[&str],
        own: &RootedPath,
        run: &Run,
    ) -> Result<Self, Refusal> {
        let (mut paths, mut unread) = (vec![own.clone()], Vec::new());
        for root in files.roots().all() {
            for met in files.walk(&root)? {
                match met {
                    Walked::File(path) => paths.push(path),
                    Walked::Unreadable(path, _) => unread.push(path.to_string()),
                    Walked::Folder(_) | Walked::Link(_) => {}
                }
            }
        }
        paths.sort();
        paths.dedup();
        let is_cancelled = || run.cancelled.load(Ordering::Relaxed);
        let read = in_parallel(&paths, |path| {
            let source = if is_cancelled() { None } else { files.read(path).ok()? };
            Some(source.filter(|source| names.iter().any(|name| has_word(source.text(), name))))
        });
        if is_cancelled() {
            return Err(Refusal::Cancelled);
        }
        let mut found = Vec::new();
        for (path, source) in paths.iter().cloned().zip(read) {
            match source {
                Some(Some(source)) if source.is_view => {
                    found.push(Mentioning { source: Arc::new(source), path })
                }
                Some(Some(source)) => found
                    .push(Mentioning { source: files.source(&path, source.shared_text()), path }),
                Some(None) => {}
                None => unread.push(path.to_string()),
            }
        }
        Ok(Self { files: found, unread, paths })
    }

    pub fn ignores(&self, path: &RootedPath) -> bool {
        self.paths.binary_search(path).is_err()
    }

    pub fn file(&self, path: &RootedPath) -> Option<&Mentioning> {
        self.files.binary_search_by(|file| file.path.cmp(path)).ok().map(|index| &self.files[index])
    }
}
