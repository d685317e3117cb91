//! Reads the index that leads from a name to its blocks.

use std::collections::BTreeMap;

use memchr::memmem::Finder;
use serde::{Deserialize, Serialize};

/// The names in a code map, sorted.
#[derive(Clone, Debug)]
pub struct NameLookup {
    names: Vec<(String, Vec<Symbol>)>,
    /// Every name in lower case, end to end, so that a search is one scan.
    folded: String,
    /// Where each name ends in `folded`.
    ends: Vec<usize>,
}

/// A block that goes by some name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Symbol {
    /// Its identity, in the terms of whatever found it.
    #[serde(default)]
    pub anchor: String,
    /// Its document.
    pub doc: String,
    /// Its id, without `#`.
    pub id: String,
}

/// Why a text is not a name lookup.
#[derive(Debug, thiserror::Error)]
#[error("not a name lookup: {0}")]
pub struct LookupError(#[from] serde_json::Error);

impl NameLookup {
    /// Reads the JSON of [`NAME_LOOKUP`](super::NAME_LOOKUP).
    pub fn parse(text: &str) -> Result<Self, LookupError> {
        let names: BTreeMap<String, Vec<Symbol>> = serde_json::from_str(text)?;
        let mut folded = String::new();
        let ends = names.keys().map(|name| {
            folded.extend(fold(name));
            folded.len()
        });
        Ok(Self { ends: ends.collect(), folded, names: names.into_iter().collect() })
    }

    /// The blocks with exactly this name.
    pub fn get(&self, name: &str) -> &[Symbol] {
        let found = self.names.binary_search_by(|(listed, _)| listed.as_str().cmp(name));
        found.map_or(&[], |index| &self.names[index].1)
    }

    /// Every name with its blocks, in order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &[Symbol])> {
        self.names.iter().map(|(name, symbols)| (&**name, &**symbols))
    }

    /// The names that contain `query` in any case, with their blocks, in order.
    pub fn search(&self, query: &str) -> Vec<(&str, &[Symbol])> {
        let query: String = fold(query).collect();
        if query.is_empty() {
            return self.iter().collect();
        }
        let finder = Finder::new(&query);
        let (mut found, mut from, mut index) = (Vec::new(), 0, 0);
        while let Some(offset) = finder.find(&self.folded.as_bytes()[from..]) {
            let start = from + offset;
            index += self.ends[index..].iter().take_while(|&&end| end <= start).count();
            // A match that runs into the next name is none, and no later one in this name fits.
            if start + query.len() <= self.ends[index] {
                found.push((&*self.names[index].0, &*self.names[index].1));
            }
            from = self.ends[index];
        }
        found
    }
}

/// Letter by letter, so that a part of a name folds as it does within the whole.
fn fold(text: &str) -> impl Iterator<Item = char> {
    text.chars().flat_map(char::to_lowercase)
}
