//! The text that is read and edited in the place of a file's own, such as a notebook's cells.

use std::ops::Range;
use std::sync::Arc;

use tenon_sdk::Item;

use super::source::Source;
use super::{Unparsable, items};
use crate::text::{self, Splice};

impl Source {
    /// `None` where the file is shown as it is stored, as one is that its pack cannot read.
    pub(crate) fn view(&self) -> Option<&Arc<Self>> {
        let language = self.language()?;
        let view = language.description().view.as_ref()?;
        let make = || {
            let text = language.call(|pack| pack.view(&self.document(language))).ok()??;
            let mut shown = Self::new(self.path(), text, Some(language.peer(&view.language)?));
            shown.is_view = true;
            Some(Arc::new(shown))
        };
        self.view.get_or_init(make).as_ref()
    }

    /// The same text, in the language that the files of its own are stored in.
    pub(crate) fn as_stored(&self) -> Option<Self> {
        let language = self.language()?;
        let own = language.peer(&language.description().view.as_ref()?.stored_in);
        Some(Self::new(self.path(), Arc::clone(self.shared_text()), own))
    }

    /// Its view, or else itself.
    pub(crate) fn shown(&self) -> &Self {
        self.view().map_or(self, |view| view)
    }

    /// [`shown`](Self::shown), for a text that nothing else holds.
    pub(crate) fn into_shown(mut self) -> Self {
        self.view();
        self.view.take().flatten().and_then(Arc::into_inner).unwrap_or(self)
    }

    /// The top-level items of a view, whose heads are no text of the file. Any other text has none.
    pub(crate) fn cells(&self) -> Vec<Item> {
        let language = self.language().filter(|_| self.is_view);
        let mut cells = language.and_then(|it| items::find(self, it).ok()).unwrap_or_default();
        cells.retain(|item| item.parent.is_none());
        cells
    }

    /// What the file itself holds: the lines below each head of a view, or else all of the text.
    pub(crate) fn passages(&self) -> Vec<Range<usize>> {
        let (text, cells) = (self.text(), self.cells());
        if cells.is_empty() {
            return std::iter::once(0..text.len()).collect();
        }
        let ends = cells.iter().skip(1).map(|next| next.whole.start).chain([text.len()]);
        let starts = cells.iter().map(|cell| text::next_line_start(text, cell.head.end));
        starts.zip(ends).map(|(start, end)| start.min(end)..end).collect()
    }

    /// The splice that makes its view `edited`, or else why its pack cannot store that.
    pub(crate) fn storing(&self, edited: &str) -> Result<Result<Splice, String>, Unparsable> {
        let Some(language) = self.language() else { return Ok(Err("it has no view".to_owned())) };
        Ok(language.call(|pack| pack.store(&self.document(language), edited))?.map(|stored| {
            let (gone, come) = text::differing(self.text(), &stored);
            Splice::new(gone, &stored[come])
        }))
    }
}
