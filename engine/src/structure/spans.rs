//! What a pack says of the stretches that its grammar sees as plain text.

use std::ops::Range;
use std::sync::Arc;

use tenon_sdk::{Punctuation, SpanKind};

use super::source::Source;
use crate::packs::Language;

/// The spans of a text by kind. Each list is in order, with no overlaps.
#[derive(Default)]
pub(super) struct Spans {
    verbatim: Vec<Range<usize>>,
    words: Vec<Range<usize>>,
    unlisted: Vec<Range<usize>>,
    code: Vec<Range<usize>>,
    /// The language of each of `code`, where a pack has it.
    languages: Vec<Option<Arc<Language>>>,
}

impl Spans {
    /// A pack's fault is left to the calls that need its other answers.
    fn of(source: &Source) -> Self {
        let mut spans = Self::default();
        let Some(language) = source.language() else { return spans };
        let mut all =
            language.call(|pack| pack.spans(&source.document(language))).unwrap_or_default();
        all.sort_by_key(|span| span.range.start);
        let mut peer = (String::new(), None);
        for span in all {
            let list = match &span.kind {
                SpanKind::Verbatim => &mut spans.verbatim,
                SpanKind::Words => &mut spans.words,
                SpanKind::Unlisted => &mut spans.unlisted,
                SpanKind::Code(_) => &mut spans.code,
                _ => continue,
            };
            if let Some(last) = list.last_mut().filter(|last| span.range.start < last.end) {
                last.end = last.end.max(span.range.end);
                continue;
            }
            list.push(span.range);
            if let SpanKind::Code(name) = span.kind {
                if name != peer.0 {
                    peer.1 = language.peer(&name);
                    peer.0 = name;
                }
                spans.languages.push(peer.1.clone());
            }
        }
        spans
    }
}

/// The index of the range that `offset` lies in, or at an end of.
fn index_at(ranges: &[Range<usize>], offset: usize) -> Option<usize> {
    let index = ranges.partition_point(|range| range.start <= offset).checked_sub(1)?;
    (offset <= ranges[index].end).then_some(index)
}

impl Source {
    fn spans(&self) -> &Spans {
        self.spans.get_or_init(|| Spans::of(self))
    }

    /// Whether blank space at `offset` would be part of a value.
    pub(crate) fn is_verbatim_at(&self, offset: usize) -> bool {
        index_at(&self.spans().verbatim, offset).is_some()
    }

    /// Whether `offset` is in a value that lists words.
    pub(crate) fn is_in_word_list(&self, offset: usize) -> bool {
        index_at(&self.spans().words, offset).is_some() && !self.is_in_expression(offset)
    }

    /// Whether `offset` is in an expression of another language.
    pub(crate) fn is_in_expression(&self, offset: usize) -> bool {
        index_at(&self.spans().code, offset).is_some()
    }

    /// The start tags of the elements that are no items.
    pub(crate) fn unlisted_tags(&self) -> &[Range<usize>] {
        &self.spans().unlisted
    }

    /// Its expressions in other languages, each as a text of its own, with where it starts.
    pub(crate) fn expressions(&self) -> impl Iterator<Item = (usize, Self)> {
        let Spans { code, languages, .. } = self.spans();
        code.iter().zip(languages).map(|(range, language)| {
            let own = self.text()[range.clone()].to_owned();
            (range.start, Self::new(self.path(), own, language.clone()))
        })
    }

    /// What the marks mean at `offset`, which may be in code of another language.
    pub(crate) fn punctuation_at(&self, offset: usize) -> &Punctuation {
        let Spans { code, languages, .. } = self.spans();
        if let Some(language) = index_at(code, offset).and_then(|it| languages.get(it)?.as_ref()) {
            return &language.description().punctuation;
        }
        let region = self.region_around(&(offset..offset));
        match region.or_else(|| self.unread_region_at(offset)) {
            Some(region) if region.source.language().is_some() => {
                region.source.punctuation_at(offset - region.range.start)
            }
            _ => self.punctuation(),
        }
    }
}
