//! Remembers which parts of a valid text can be judged alone, for [`LanguagePack::stays_valid`].
//!
//! Only a parser knows whether a line starts a definition or lies in a string. So a pack notes the
//! parts while it has the whole tree, and later edits move them along with the text.
//!
//! [`LanguagePack::stays_valid`]: crate::LanguagePack::stays_valid

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use crate::Document;
use crate::text::differing;

const MOST_TEXTS: usize = 128;
/// About 4 MB. The newest text stays whatever it has.
const MOST_PARTS: usize = 128 << 10;

/// A piece of a valid text that is valid alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    /// The bytes that are judged.
    pub whole: Range<usize>,
    /// Those of them that can change without affecting the rest of the text.
    pub inner: Range<usize>,
}

/// A part as an edit has left it.
#[derive(Debug)]
#[non_exhaustive]
pub struct EditedPart<'a> {
    /// Its text.
    pub text: &'a str,
    /// Where that starts in the document.
    pub start: usize,
    /// Where in `text` the edited [`inner`](Part::inner) bytes now are.
    pub inner: Range<usize>,
    /// Whether nothing follows it.
    pub is_last: bool,
}

/// The parts of recently edited texts, each text with a `C` that judging its parts needs.
#[derive(Debug, Default)]
pub struct Parts<C = ()>(Mutex<VecDeque<Arc<Known<C>>>>);

#[derive(Debug)]
struct Known<C> {
    file: u64,
    text: u128,
    context: C,
    parts: Vec<Part>,
}

impl<C: Clone> Parts<C> {
    /// Knows no text.
    pub const fn new() -> Self {
        Self(Mutex::new(VecDeque::new()))
    }

    /// Notes the parts of a text that has no findings. `parts` is called only for the result of
    /// an edit, since a text that is merely checked seldom comes back.
    pub fn remember(&self, document: &Document<'_>, context: C, parts: impl FnOnce() -> Vec<Part>) {
        if document.previous.is_some() {
            let mut parts = parts();
            // Judging most of the text first would only slow a refusal.
            parts.retain(|part| part.whole.len() <= document.text.len() / 2);
            self.keep(document, context, parts, None);
        }
    }

    /// Whether the edit lies inside one known part, which `is_valid` then accepts.
    pub fn stays_valid(
        &self,
        document: &Document<'_>,
        is_valid: impl FnOnce(&C, &EditedPart<'_>) -> bool,
    ) -> bool {
        let (Some(old), new) = (document.previous, document.text) else { return false };
        let key = (file_key(document), xxh3_128(old.as_bytes()));
        let known = self.recent().iter().find(|known| (known.file, known.text) == key).cloned();
        let Some(known) = known else { return false };
        let (changed, _) = differing(old, new);
        let holds =
            |part: &&Part| part.inner.start <= changed.start && changed.end <= part.inner.end;
        let Some(edited) = known.parts.iter().find(holds) else { return false };

        let carry = |at: usize| if at < edited.inner.end { at } else { at + new.len() - old.len() };
        let (start, end) = (edited.whole.start, carry(edited.whole.end));
        let Some((text, inner_start)) =
            new.get(start..end).zip(edited.inner.start.checked_sub(start))
        else {
            return false;
        };
        let inner = inner_start..carry(edited.inner.end) - start;
        if !is_valid(&known.context, &EditedPart { text, start, inner, is_last: end == new.len() })
        {
            return false;
        }
        let carry = |range: &Range<usize>| carry(range.start)..carry(range.end);
        let moved = |part: &Part| Part { whole: carry(&part.whole), inner: carry(&part.inner) };
        let parts = known.parts.iter().map(moved).collect();
        self.keep(document, known.context.clone(), parts, Some(known.text));
        true
    }

    /// Of the file's earlier texts, only `previous` stays: the edit may yet be given up.
    fn keep(
        &self,
        document: &Document<'_>,
        context: C,
        mut parts: Vec<Part>,
        previous: Option<u128>,
    ) {
        // An empty range has no side for an offset to stay on.
        parts.retain(|part| !part.inner.is_empty());
        let (file, text) = (file_key(document), xxh3_128(document.text.as_bytes()));
        let mut recent = self.recent();
        recent.retain(|known| known.file != file || Some(known.text) == previous);
        recent.push_front(Arc::new(Known { file, text, context, parts }));
        let mut total = 0;
        let fitting = recent.iter().take(MOST_TEXTS).take_while(|known| {
            total += known.parts.len();
            total <= MOST_PARTS
        });
        let kept = fitting.count().max(1);
        recent.truncate(kept);
    }

    fn recent(&self) -> MutexGuard<'_, VecDeque<Arc<Known<C>>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A file's name and language can each change how its text is read.
fn file_key(document: &Document<'_>) -> u64 {
    xxh3_64([document.path, "\0", document.language].concat().as_bytes())
}
