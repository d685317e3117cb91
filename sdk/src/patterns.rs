//! What the host needs to read a structural pattern, such as `f($A)`, in a language.

use serde::{Deserialize, Serialize};

use crate::punctuation::{owned, pairs};

/// How a language's structural patterns are parsed, and how what they capture is bracketed.
///
/// By default a pattern is parsed as a whole file, a variable stands for a name or a statement,
/// and nothing is bracketed, so a rewrite that needs brackets is refused.
///
/// ```
/// use tenon_sdk::{Language, Patterns};
///
/// let patterns = Patterns::default()
///     .contexts(&[("", ""), ("return ", "")])
///     .grouping(("(", ")"), &["parenthesized_expression"]);
/// let lua = Language::new("lua").patterns(patterns);
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Patterns {
    /// The code that the grammar is given in a variable's place, since `$A` is seldom valid. Each
    /// is one node in some position: a name, a statement, a parameter. The most usual comes first.
    pub stand_ins: Vec<String>,
    /// The code before and after a pattern that makes it a whole file. The first that parses
    /// decides what the pattern is. Each is tried with a terminator after the pattern too.
    pub contexts: Vec<(String, String)>,
    /// Contexts in which the same code is another kind of node, as a variable is a field inside a
    /// class. A pattern matches those nodes as well.
    pub further_contexts: Vec<(String, String)>,
    /// The language's own names that look like a pattern's variables, such as PHP's `$_GET`.
    pub own_names: Vec<String>,
    /// The brackets that group an expression without changing it.
    pub grouping: Option<(String, String)>,
    /// The node kinds that those brackets make.
    pub groups: Vec<String>,
    /// The node kinds whose inside the grammar leaves as bare tokens, such as a macro's arguments.
    pub opaque: Vec<String>,
    /// The node kinds that bind tighter than any operator, and so need no brackets even where the
    /// tree cannot show it. A single token never does.
    pub tight: Vec<String>,
    /// The operators whose precedence the grammar has wrong. An operand of one is bracketed unless
    /// it is [`tight`](Self#structfield.tight), and no match is trusted where two kinds meet.
    pub tight_operators: Vec<String>,
    /// The node kinds that the grammar can put at the start of an expression which they really
    /// enclose, as when `*f(a)` is read as a call of `*f`. No match is trusted there.
    pub loose_prefixes: Vec<String>,
    /// The node kinds that share their brackets with a call, whose arguments then have no node.
    pub bare_arguments: Vec<String>,
    /// The marks after which the block opener opens a block, though the grammar may read a value
    /// there. With any such mark, the same holds at the start of a statement.
    pub block_leads: Vec<String>,
    /// A node's kind and its parent's, where the two together mean something else than they do
    /// with brackets between them, as a field and a call do in Rust's `(a.f)()`.
    pub fused: Vec<(String, String)>,
}

impl Default for Patterns {
    fn default() -> Self {
        Self {
            stand_ins: owned(&["x", "x;"]),
            contexts: vec![Default::default()],
            further_contexts: Vec::new(),
            own_names: Vec::new(),
            grouping: None,
            groups: Vec::new(),
            opaque: Vec::new(),
            tight: Vec::new(),
            tight_operators: Vec::new(),
            loose_prefixes: Vec::new(),
            bare_arguments: Vec::new(),
            block_leads: Vec::new(),
            fused: Vec::new(),
        }
    }
}

impl Patterns {
    /// Sets [`stand_ins`](Self#structfield.stand_ins).
    pub fn stand_ins(self, code: &[&str]) -> Self {
        Self { stand_ins: owned(code), ..self }
    }

    /// Sets [`contexts`](Self#structfield.contexts).
    pub fn contexts(self, contexts: &[(&str, &str)]) -> Self {
        Self { contexts: pairs(contexts), ..self }
    }

    /// Sets [`further_contexts`](Self#structfield.further_contexts).
    pub fn further_contexts(self, contexts: &[(&str, &str)]) -> Self {
        Self { further_contexts: pairs(contexts), ..self }
    }

    /// Sets [`own_names`](Self#structfield.own_names).
    pub fn own_names(self, names: &[&str]) -> Self {
        Self { own_names: owned(names), ..self }
    }

    /// Sets [`grouping`](Self#structfield.grouping) and [`groups`](Self#structfield.groups).
    pub fn grouping(self, (opener, closer): (&str, &str), kinds: &[&str]) -> Self {
        let grouping = Some((opener.to_owned(), closer.to_owned()));
        Self { grouping, groups: owned(kinds), ..self }
    }

    /// Sets [`opaque`](Self#structfield.opaque).
    pub fn opaque(self, kinds: &[&str]) -> Self {
        Self { opaque: owned(kinds), ..self }
    }

    /// Sets [`tight`](Self#structfield.tight).
    pub fn tight(self, kinds: &[&str]) -> Self {
        Self { tight: owned(kinds), ..self }
    }

    /// Sets [`tight_operators`](Self#structfield.tight_operators).
    pub fn tight_operators(self, marks: &[&str]) -> Self {
        Self { tight_operators: owned(marks), ..self }
    }

    /// Sets [`loose_prefixes`](Self#structfield.loose_prefixes).
    pub fn loose_prefixes(self, kinds: &[&str]) -> Self {
        Self { loose_prefixes: owned(kinds), ..self }
    }

    /// Sets [`bare_arguments`](Self#structfield.bare_arguments).
    pub fn bare_arguments(self, kinds: &[&str]) -> Self {
        Self { bare_arguments: owned(kinds), ..self }
    }

    /// Sets [`fused`](Self#structfield.fused).
    pub fn fused(self, kinds: &[(&str, &str)]) -> Self {
        Self { fused: pairs(kinds), ..self }
    }

    /// Sets [`block_leads`](Self#structfield.block_leads).
    pub fn block_leads(self, marks: &[&str]) -> Self {
        Self { block_leads: owned(marks), ..self }
    }

    /// Every node kind that is named here.
    pub fn node_kinds(&self) -> impl Iterator<Item = &String> {
        [&self.groups, &self.opaque, &self.tight, &self.loose_prefixes, &self.bare_arguments]
            .into_iter()
            .flatten()
    }
}
