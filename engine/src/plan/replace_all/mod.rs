//! Replaces every match of a query in one file.

mod claims;
mod expansion;
mod layout;
mod render;
mod shift;
mod structural;
#[cfg(test)]
mod tests;

use self::expansion::Expansion;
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
        match &self.matcher {
            Matcher::Textual(query) => self.replace_text(path, source, query),
            Matcher::Pattern(query) => match query.find(source)? {
                Some(findings) => structural::replace(path, source, findings, self.content),
                None => Ok(Replaced::default()),
            },
        }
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
        Ok(Replaced { count: splices.len(), splices, left: Vec::new() })
    }
}

fn too_large(path: &str) -> Refusal {
    Refusal::Arguments(format!("{path} would pass the limit of {} MiB", MAX_FILE_BYTES >> 20))
}
