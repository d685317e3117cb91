//! One language of a loaded pack.

use std::sync::{Arc, OnceLock, Weak};

use tenon_sdk::host::{PackError, PackHandle};
use tenon_sdk::limits;
use tree_sitter::Query;

/// The stack that a call into a pack runs on. Strict parsers recurse, and an overflow would end
/// the process. A thread with this much spares each call the cost of making one.
pub const STACK_SIZE: usize = 256 << 20;

/// A pack failed one call.
#[derive(Clone, Debug, thiserror::Error)]
#[error("the {language} pack failed: {cause}")]
#[non_exhaustive]
pub struct PackFault {
    /// The language that it was called for.
    pub language: String,
    /// What went wrong.
    pub cause: PackError,
}

/// A language, with the pack that serves it.
pub struct Language {
    description: tenon_sdk::Language,
    pack: PackHandle,
    grammar: Option<tree_sitter::Language>,
    items_query: OnceLock<Result<Query, PackFault>>,
    calls_query: OnceLock<Result<Query, PackFault>>,
    errors_query: OnceLock<Result<Query, PackFault>>,
    injections_query: OnceLock<Result<Query, PackFault>>,
    /// Its queries may be a draft, so an item that they give no body may still have one.
    pub(crate) is_manifest: bool,
    /// All the languages in use, in order of rank, for the code that this one holds.
    pub(super) peers: OnceLock<Arc<[Weak<Language>]>>,
}

impl Language {
    pub(super) fn new(
        description: tenon_sdk::Language,
        pack: PackHandle,
    ) -> Result<Self, PackError> {
        let grammar = description.grammar.map(tree_sitter::Language::new);
        if let Some(grammar) = &grammar {
            tree_sitter::Parser::new().set_language(grammar).map_err(|error| {
                PackError::BadAnswer(format!(
                    "its {} grammar is unusable: {error}",
                    description.name
                ))
            })?;
        }
        Ok(Self {
            description,
            pack,
            grammar,
            items_query: OnceLock::new(),
            calls_query: OnceLock::new(),
            errors_query: OnceLock::new(),
            injections_query: OnceLock::new(),
            is_manifest: false,
            peers: OnceLock::new(),
        })
    }

    /// The name that tools and settings use.
    pub fn name(&self) -> &str {
        &self.description.name
    }

    /// What its pack says about it.
    pub fn description(&self) -> &tenon_sdk::Language {
        &self.description
    }

    pub(crate) fn grammar(&self) -> Option<&tree_sitter::Language> {
        self.grammar.as_ref()
    }

    /// Compiled on first use, since most edits need no items.
    pub(crate) fn items_query(&self, grammar: &tree_sitter::Language) -> Result<&Query, PackFault> {
        let compile = || self.compile(grammar, "items", &self.description.syntax.items_query);
        self.items_query.get_or_init(compile).as_ref().map_err(Clone::clone)
    }

    pub(crate) fn calls_query(&self, grammar: &tree_sitter::Language) -> Result<&Query, PackFault> {
        let compile = || self.compile(grammar, "calls", &self.description.syntax.calls_query);
        self.calls_query.get_or_init(compile).as_ref().map_err(Clone::clone)
    }

    pub(crate) fn errors_query(
        &self,
        grammar: &tree_sitter::Language,
    ) -> Result<&Query, PackFault> {
        let compile = || self.compile(grammar, "errors", &self.description.syntax.errors_query);
        self.errors_query.get_or_init(compile).as_ref().map_err(Clone::clone)
    }

    pub(crate) fn injections_query(
        &self,
        grammar: &tree_sitter::Language,
    ) -> Result<&Query, PackFault> {
        let compile =
            || self.compile(grammar, "injections", &self.description.syntax.injections_query);
        self.injections_query.get_or_init(compile).as_ref().map_err(Clone::clone)
    }

    /// The language in use that has this name, or else this extension, in any case.
    pub(crate) fn peer(&self, name: &str) -> Option<Arc<Self>> {
        let peers =
            || self.peers.get().into_iter().flat_map(|all| all.iter().filter_map(Weak::upgrade));
        let is_it = |word: &String| word.eq_ignore_ascii_case(name);
        let named = peers().find(|peer| is_it(&peer.description.name));
        named.or_else(|| peers().find(|peer| peer.description.extensions.iter().any(is_it)))
    }

    fn compile(
        &self,
        grammar: &tree_sitter::Language,
        purpose: &str,
        query: &str,
    ) -> Result<Query, PackFault> {
        Query::new(grammar, query).map_err(|error| {
            // A syntax error quotes its line below, and a third line points into that.
            let cause = error.to_string();
            let cause = cause.lines().take(2).map(str::trim).collect::<Vec<_>>().join(" ");
            self.bad_answer(format!("its {purpose} query is bad: {cause}"))
        })
    }

    /// Calls the pack on a large stack.
    pub(crate) fn call<T>(
        &self,
        call: impl FnOnce(&PackHandle) -> Result<T, PackError>,
    ) -> Result<T, PackFault> {
        // stacker panics where it cannot map a stack.
        let has_stack = stacker::remaining_stack().is_some_and(|left| left >= STACK_SIZE / 2);
        if !has_stack && !limits::has_room(STACK_SIZE + (1 << 20)) {
            let cause = "its stack would pass the limit on this process's memory";
            return Err(self.bad_answer(cause.to_owned()));
        }
        stacker::maybe_grow(STACK_SIZE / 2, STACK_SIZE, || call(&self.pack))
            .map_err(|cause| PackFault { language: self.name().to_owned(), cause })
    }

    pub(crate) fn bad_answer(&self, cause: String) -> PackFault {
        PackFault { language: self.name().to_owned(), cause: PackError::BadAnswer(cause) }
    }
}
