//! Rebuilds revisions, and checks them against their hashes.

use super::error::HistoryError;
use super::lines::{Newline, join_with_ends, sha256};
use super::patch::apply;
use super::sidecar::{Revision, Sidecar, Stored};
use super::units::Keys;

impl<'a> Sidecar<'a> {
    /// Each revision's text, newest first, rebuilt when asked for and checked against its hash.
    ///
    /// There is one item for each revision. After a damaged one, the items are errors up to the
    /// next keyframe.
    pub fn versions(&self) -> impl Iterator<Item = Result<String, HistoryError>> {
        let mut newer = Ok(Vec::new());
        (0..self.stored.len()).map(move |index| {
            let checked = match self.stored[index].keyframe_lines() {
                Some(lines) => self.text_of(index, &lines).map(|text| (text, lines)),
                None => newer.clone().and_then(|newer| self.patched(index, &newer)),
            };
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
            (_, lines) = self.patched(index, &lines)?;
            if let Some(keyframe) = stored.keyframe_lines() {
                self.text_of(index, &keyframe)?;
            }
        }
        Ok(())
    }

    /// The text and lines of a revision other than the newest, from the lines of its child.
    ///
    /// The hash tells which rule for keys its patch was written by.
    fn patched(
        &self,
        index: usize,
        newer: &[&'a str],
    ) -> Result<(String, Vec<&'a str>), HistoryError> {
        let by = |keys| {
            let lines =
                apply(newer, &self.stored[index - 1].patch, keys, |blob| blob.lines().collect());
            let lines = lines.map_err(|key| HistoryError::BrokenPatch {
                revision: self.revisions()[index].id.clone(),
                problem: format!("its patch names {key}, which is not there"),
            })?;
            Ok((self.text_of(index, &lines)?, lines))
        };
        let [likely, other] = Keys::for_spelling(self.spelling);
        by(likely).or_else(|error| by(other).map_err(|_: HistoryError| error))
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
