//! Replaces every match of a query in one file.

mod claims;
mod expansion;
mod layout;
mod render;
mod shift;
mod structural;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::expansion::Expansion;
use super::view;
use crate::line_breaks;
use crate::matching::{Matcher, Matching, TextQuery};
use crate::read::MAX_FILE_BYTES;
use crate::refusal::Refusal;
use crate::report::Miss;
use crate::structure::Source;
use crate::text::Splice;

/// A query and its content, ready to be tried on many files.
pub(crate) struct Replacer<'a> {
    pub matcher: Matcher,
    content: &'a str,
    expansion: Expansion,
}

/// What becomes of one file.
#[derive(Default)]
pub(crate) struct Replaced {
    /// How many matches are replaced.
    pub count: usize,
    pub splices: Vec<Splice>,
    /// The offsets of the places that may be matches and stay as they are, each with its cause.
    pub left: Vec<(usize, Miss)>,
    /// A text for the file that its pack has found valid, and need not judge again.
    pub valid: Option<Arc<String>>,
}

impl<'a> Replacer<'a> {
    pub fn new(query: &str, matching: Matching, content: &'a str) -> Result<Self, Refusal> {
        let matcher = Matcher::new(query, matching)?;
        let expansion = match &matcher {
            Matcher::Textual(regex) if matching == Matching::Regex => {
                Expansion::with_groups(content, &regex.group_names())?
            }
            _ => Expansion::literal(content),
        };
        Ok(Self { matcher, content, expansion })
    }

    /// `path` names the file in a refusal.
    pub fn replace_in(&self, path: &str, source: &Source) -> Result<Replaced, Refusal> {
        if let Some(view) = source.view() {
            let mut replaced = self.replace_in(path, view)?;
            replaced.valid = None;
            if !replaced.splices.is_empty() {
                replaced.splices = vec![view::stored_as(source, view, &replaced.splices)?];
            }
            return Ok(replaced);
        }
        let query = match &self.matcher {
            Matcher::Textual(query) => return self.replace_text(path, source, query),
            Matcher::Pattern(query) => query,
        };
        let own =
            query.find(source)?.map(|found| structural::replace(path, source, found, self.content));
        let mut all = own.transpose()?.unwrap_or_default();
        for region in source.regions()? {
            let Replaced { count, splices, left, .. } = self.replace_in(path, &region.source)?;
            let is_taken = |own: &Splice| {
                own.range.start < region.range.end && region.range.start < own.range.end
            };
            if count > 0 && all.splices.iter().any(is_taken) {
                all.left.push((region.range.start, Miss::Unread));
                continue;
            }
            all.count += count;
            all.splices.extend(
                splices.into_iter().map(|it| Splice::new(region.outward(&it.range), it.text)),
            );
            all.left
                .extend(left.into_iter().map(|(offset, miss)| (region.range.start + offset, miss)));
        }
        all.left.extend(query.in_unread_code(source)?.into_iter().map(|at| (at, Miss::Unread)));
        all.splices.sort_by_key(|splice| splice.range.start);
        all.left.sort_by_key(|(offset, _)| *offset);
        Ok(all)
    }

    fn replace_text(
        &self,
        path: &str,
        source: &Source,
        query: &TextQuery,
    ) -> Result<Replaced, Refusal> {
        let (mut splices, mut written) = (Vec::new(), 0);
        query.for_each(source, |groups| {
            if written <= MAX_FILE_BYTES {
                let mut splice = self.expansion.splice(source.text(), groups);
                line_breaks::fit(source.text(), &mut splice);
                written += splice.text.len() as u64;
                splices.push(splice);
            }
        });
        if written > MAX_FILE_BYTES {
            return Err(too_large(path));
        }
        Ok(Replaced { count: splices.len(), splices, ..Replaced::default() })
    }
}

fn too_large(path: &str) -> Refusal {
    Refusal::Arguments(format!("{path} would pass the limit of {} MiB", MAX_FILE_BYTES >> 20))
}
