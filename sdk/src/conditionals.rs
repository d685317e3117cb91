//! Groups tags into the conditionals that they make.

use std::ops::Range;

/// Collects the answer of [`LanguagePack::conditionals`](crate::LanguagePack::conditionals) from
/// tags that come in order. One that is never closed is left out.
///
/// ```
/// use tenon_sdk::Conditionals;
///
/// let mut all = Conditionals::default();
/// all.open(0..3);
/// all.part(5..8);
/// all.close(9..12);
/// assert_eq!(all.finish(), [[0..3, 5..8, 9..12]]);
/// ```
#[derive(Default)]
pub struct Conditionals {
    open: Vec<Vec<Range<usize>>>,
    closed: Vec<Vec<Range<usize>>>,
}

impl Conditionals {
    /// Adds a tag such as `#if`.
    pub fn open(&mut self, tag: Range<usize>) {
        self.open.push(vec![tag]);
    }

    /// Adds a tag such as `#else`.
    pub fn part(&mut self, tag: Range<usize>) {
        if let Some(tags) = self.open.last_mut() {
            tags.push(tag);
        }
    }

    /// Adds a tag such as `#endif`.
    pub fn close(&mut self, tag: Range<usize>) {
        self.part(tag);
        self.closed.extend(self.open.pop());
    }

    /// Adds a tag that stands alone, and that no item may start or end in.
    pub fn lone(&mut self, tag: Range<usize>) {
        self.closed.push(vec![tag]);
    }

    /// The conditionals that were closed.
    pub fn finish(self) -> Vec<Vec<Range<usize>>> {
        self.closed
    }
}
