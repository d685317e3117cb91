//! The text that an edit is placed in: its file's, or that of the embedded code around its site.

use crate::line_breaks;
use crate::locate::Site;
use crate::place::Placement;
use crate::request::{Operation, Part};
use crate::structure::Source;
use crate::text::{self, Splice};

pub(super) struct Home<'a> {
    file: &'a Source,
    pub source: &'a Source,
    /// In `source`'s own offsets.
    pub site: Option<Site<'a>>,
    /// Where `source` starts in the file.
    start: usize,
}

impl<'a> Home<'a> {
    pub fn of(file: &'a Source, site: Option<&Site<'a>>, operation: Operation) -> Self {
        let site = site.map(|site| code_of_body(file, site, operation).unwrap_or(site.clone()));
        let mut home = Self { file, source: file, site, start: 0 };
        while let Some(inner) = home.inner() {
            home = inner;
        }
        home
    }

    fn inner(&self) -> Option<Self> {
        let site = self.site.as_ref()?;
        let region = self.source.region_around(&site.range())?;
        let site = match site {
            Site::Text { range, anchor } => Site::Text { range: region.inward(range), anchor },
            Site::Item { item, part } => Site::Item { item: region.own_item(item)?, part: *part },
        };
        Some(Self {
            source: &region.source,
            site: Some(site),
            start: self.start + region.range.start,
            ..*self
        })
    }

    fn is_embedded(&self) -> bool {
        !std::ptr::eq(self.file, self.source)
    }

    /// The splices of `placement`, for the file.
    pub fn in_file(&self, placement: &Placement<'_>) -> Vec<Splice> {
        let mut splices = placement.splices();
        for splice in splices.iter_mut().filter(|_| self.is_embedded()) {
            splice.range = splice.range.start + self.start..splice.range.end + self.start;
            // Code on one line has no break to take after.
            if !self.source.text().contains('\n') {
                line_breaks::fit(self.file.text(), splice);
            }
        }
        splices
    }

    /// Whether embedded code still runs from its start to its end in `result`, a later version of the
    /// file. Content such as `</script>` would cut it short.
    pub fn lasts_in(&self, result: &Source) -> bool {
        let end = (self.start + self.source.text().len() + result.text().len())
            .saturating_sub(self.file.text().len());
        let code = || text::trimmed(result.text(), self.start..end);
        !self.is_embedded() || code().is_empty() || result.region_around(&code()).is_some()
    }
}

/// The code that is the body of a script or a cell, where `operation` is about that and not its
/// item: a wrap indents as that language does, and nothing goes above a cell's magic.
fn code_of_body<'a>(file: &Source, site: &Site<'a>, operation: Operation) -> Option<Site<'a>> {
    let Site::Item { item, part: Part::Body } = site else { return None };
    if !matches!(operation, Operation::Wrap | Operation::InsertBefore) {
        return None;
    }
    let end = item.body.end;
    let region = file.region_around(&(end..end)).or_else(|| file.unread_region_at(end))?;
    let range = text::trimmed(file.text(), region.range.clone());
    let is_meant = region.range.start >= item.head.end
        && (operation == Operation::Wrap || range.start > item.body.start);
    is_meant.then_some(Site::Text { range, anchor: "" })
}
