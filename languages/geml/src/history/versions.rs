//! Rebuilds revisions, and checks them against their hashes.

use super::error::HistoryError;
use super::lines::{Newline, join_with_ends, sha256};
use super::patch::apply;
use super::sidecar::{Revision, Sidecar, Stored};

impl<'a> Sidecar<'a> {
    /// Each revision's text, newest first, rebuilt when asked for and checked against its hash.
    ///
    /// There is one item for each revision. After a damaged one, the items are errors up to the
    /// next keyframe.
    pub fn versions(&self) -> impl Iterator<Item = Result<String, HistoryError>> {
        let mut newer = Ok(Vec::new());
        (0..self.stored.len()).map(move |index| {
            let lines = match self.stored[index].keyframe_lines() {
                Some(lines) => Ok(lines),
                None => newer.clone().and_then(|newer| self.patched(index, &newer)),
            };
            let checked = lines.and_then(|lines| Ok((self.text_of(index, &lines)?, lines)));
            let text;
            (text, newer) = match checked {
                Ok((text, lines)) => (Ok(text), Ok(lines)),
                Err(error) => (Err(error.clone()), Err(error)),
            };
            text
        })
    }

    /// Checks every patch and every keyframe against the recorded hashes.
    ///
    /// # Errors
    /// The newest damage.
    pub fn verify(&self) -> Result<(), HistoryError> {
        let mut lines = self.current_lines.clone();
        for (index, stored) in self.stored.iter().enumerate().skip(1) {
            lines = self.patched(index, &lines)?;
            self.text_of(index, &lines)?;
            if let Some(keyframe) = stored.keyframe_lines() {
                self.text_of(index, &keyframe)?;
            }
        }
        Ok(())
    }

    /// The lines of a revision other than the newest, from those of its child.
    fn patched(&self, index: usize, newer: &[&'a str]) -> Result<Vec<&'a str>, HistoryError> {
        apply(newer, &self.stored[index - 1].patch, |blob| blob.lines().collect()).map_err(|key| {
            HistoryError::BrokenPatch {
                revision: self.revisions()[index].id.clone(),
                problem: format!("its patch names {key}, which is not there"),
            }
        })
    }

    fn text_of(&self, index: usize, lines: &[&str]) -> Result<String, HistoryError> {
        self.stored[index].checked_text(&self.revisions()[index], lines)
    }
}

impl<'a> Stored<'a> {
    fn keyframe_lines(&self) -> Option<Vec<&'a str>> {
        Some(self.keyframe.as_ref()?.body.lines().collect())
    }

    /// Joins lines in the revision's style, or in whichever fits if it names none.
    pub(super) fn checked_text(
        &self,
        revision: &Revision,
        lines: &[&str],
    ) -> Result<String, HistoryError> {
        let digest = revision.hash.trim_start_matches("sha256:");
        (Newline::ALL.into_iter())
            .filter(|&style| self.newline.is_none_or(|named| named == style))
            .map(|style| lines.join(style.text()))
            .find(|text| sha256(text).eq_ignore_ascii_case(digest))
            .and_then(|text| self.line_ends.map_or(Some(text), |ends| join_with_ends(lines, ends)))
            .ok_or_else(|| HistoryError::HashMismatch { revision: revision.id.clone() })
    }
}
