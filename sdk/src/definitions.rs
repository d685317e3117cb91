//! What the host needs to know to warn that an edit has defined a name twice.

use serde::{Deserialize, Serialize};

use crate::punctuation::owned;

/// Where a language's definitions stand, and when one name may have several.
///
/// By default any line may be a definition, and any two siblings of one name and kind clash.
///
/// ```
/// use tenon_sdk::{Definitions, Language};
///
/// let definitions = Definitions::default().keywords(&["fun"]).containers(&["class"]).overloads();
/// let kotlin = Language::new("kotlin").definitions(definitions);
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Definitions {
    /// The words that start a definition at any depth: `def`. Naming them lets the host see that an
    /// edit only brings statements, without a parse.
    pub keywords: Vec<String>,
    /// The words that head a block whose members need no keyword: `class`.
    pub containers: Vec<String>,
    /// The words, in a head or an attribute, that set a definition apart from a namesake: `cfg`.
    pub qualifiers: Vec<String>,
    /// The kinds of item that add to a namesake: `impl`.
    pub repeatable_kinds: Vec<String>,
    /// The names that may be defined any number of times: Go's `init`.
    pub repeatable_names: Vec<String>,
    /// Whether other parameters make another definition.
    pub overloads: bool,
    /// Whether the pack's own check refuses a duplicate, which leaves nothing to warn of.
    pub checked_by_pack: bool,
}

impl Default for Definitions {
    fn default() -> Self {
        Self {
            keywords: Vec::new(),
            containers: Vec::new(),
            qualifiers: Vec::new(),
            repeatable_kinds: owned(&["impl", "namespace"]),
            repeatable_names: owned(&["_"]),
            overloads: false,
            checked_by_pack: false,
        }
    }
}

impl Definitions {
    /// Sets [`keywords`](Self#structfield.keywords).
    pub fn keywords(self, words: &[&str]) -> Self {
        Self { keywords: owned(words), ..self }
    }

    /// Sets [`containers`](Self#structfield.containers).
    pub fn containers(self, words: &[&str]) -> Self {
        Self { containers: owned(words), ..self }
    }

    /// Sets [`qualifiers`](Self#structfield.qualifiers).
    pub fn qualifiers(self, words: &[&str]) -> Self {
        Self { qualifiers: owned(words), ..self }
    }

    /// Sets [`repeatable_kinds`](Self#structfield.repeatable_kinds).
    pub fn repeatable_kinds(self, kinds: &[&str]) -> Self {
        Self { repeatable_kinds: owned(kinds), ..self }
    }

    /// Sets [`repeatable_names`](Self#structfield.repeatable_names).
    pub fn repeatable_names(self, names: &[&str]) -> Self {
        Self { repeatable_names: owned(names), ..self }
    }

    /// Turns on [`overloads`](Self#structfield.overloads).
    pub fn overloads(self) -> Self {
        Self { overloads: true, ..self }
    }

    /// Turns on [`checked_by_pack`](Self#structfield.checked_by_pack).
    pub fn checked_by_pack(self) -> Self {
        Self { checked_by_pack: true, ..self }
    }
}
