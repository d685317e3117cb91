//! A text with everything that is worked out from it, each part on first use.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use tenon_sdk::{Document, Indentation, Item, Patterns, Punctuation, Syntax, limits};
use tree_sitter::{Node, ParseOptions, Parser, Tree};

use super::budget::Budget;
use super::conditionals::Tags;
use super::embedded::{Nest, Regions};
use super::reuse::Earlier;
use super::seed::Seed;
use super::sort::is_comment;
use super::spans::Spans;
use super::{Unparsable, nesting};
use crate::packs::Language;

/// One version of one file's text. Without a language it is plain text, and has no structure.
pub struct Source {
    path: Arc<str>,
    text: Arc<String>,
    language: Option<Arc<Language>>,
    tree: OnceLock<Result<Seed, Unparsable>>,
    /// An earlier version's tree, with the edits since marked, to parse from.
    seed: Mutex<Option<Seed>>,
    pub(super) items: OnceLock<Result<Arc<Vec<Item>>, Unparsable>>,
    /// The last version whose items were found, until this one's are.
    earlier: Mutex<Option<Earlier>>,
    pub(super) tags: OnceLock<Tags>,
    pub(super) regions: OnceLock<Result<Regions, Unparsable>>,
    pub(super) spans: OnceLock<Spans>,
    pub(super) view: OnceLock<Option<Arc<Source>>>,
    pub(crate) nest: Nest,
    /// Whether it is shown in the place of its file's text.
    pub(crate) is_view: bool,
    /// Whether the pack has found no error, whatever other files hold.
    is_valid: AtomicBool,
    /// Whether its items are an earlier version's, since its own tree is broken.
    has_carried_items: bool,
    /// The last versions made from this one. Placing, confirming and judging an edit all look at
    /// the same few results.
    successors: Mutex<Vec<Arc<Source>>>,
}

impl Source {
    /// A text that lives, or would live, at `path`. [`Packs::for_file`] picks its language.
    ///
    /// [`Packs::for_file`]: crate::Packs::for_file
    pub fn new(path: &str, text: impl Into<Arc<String>>, language: Option<Arc<Language>>) -> Self {
        Self {
            path: path.into(),
            text: text.into(),
            language,
            tree: OnceLock::new(),
            seed: Mutex::new(None),
            items: OnceLock::new(),
            earlier: Mutex::new(None),
            tags: OnceLock::new(),
            regions: OnceLock::new(),
            spans: OnceLock::new(),
            view: OnceLock::new(),
            nest: Nest::default(),
            is_view: false,
            is_valid: AtomicBool::new(false),
            has_carried_items: false,
            successors: Mutex::default(),
        }
    }

    /// The next version of this file, which reuses the unchanged parts of this one's tree.
    pub fn with_text(&self, text: impl Into<Arc<String>>) -> Self {
        let next = Self {
            nest: self.nest,
            is_view: self.is_view,
            ..Self::new(&self.path, text, self.language.clone())
        };
        let mut seed =
            self.tree.get().map_or_else(|| self.seed().clone(), |tree| tree.clone().ok());
        // A masked tree can only be compared with the next mask, which is made when it is parsed.
        if let Some(seed) = seed.as_mut().filter(|seed| Arc::ptr_eq(&seed.text, &self.text)) {
            seed.move_to(&next.text);
        }
        *next.seed() = seed;
        *next.earlier() = match (self.items.get(), self.parsed()) {
            (Some(Ok(items)), Some(seed)) if !self.has_carried_items => {
                Some(Earlier { text: Arc::clone(&self.text), items: Arc::clone(items), seed })
            }
            _ => self.earlier().clone(),
        };
        next
    }

    /// Lets this version be parsed from `earlier`'s tree, which was built after it was made.
    pub(crate) fn reseed(&self, earlier: &Self) {
        if self.tree.get().is_none() {
            let seed = earlier.with_text(Arc::clone(&self.text)).seed().take();
            *self.seed() = seed;
        }
    }

    /// [`with_text`](Self::with_text), reusing what is known of `text` if it was made lately.
    pub(crate) fn followed_by(&self, text: String) -> Arc<Self> {
        const KEPT: usize = 3;
        let mut successors = self.successors.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(same) = successors.iter().find(|successor| successor.text() == text) {
            return Arc::clone(same);
        }
        let next = Arc::new(self.with_text(text));
        successors.truncate(KEPT - 1);
        successors.insert(0, Arc::clone(&next));
        next
    }

    /// Lets go of the versions made from this one, once an edit is placed.
    pub(crate) fn forget_successors(&self) {
        self.successors.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }

    /// This text, with `items` in the place of those that its tree has.
    pub(super) fn with_carried_items(&self, items: Vec<Item>) -> Self {
        let same = self.with_text(Arc::clone(&self.text));
        Self { items: Ok(Arc::new(items)).into(), has_carried_items: true, ..same }
    }

    pub(crate) fn has_carried_items(&self) -> bool {
        self.has_carried_items
    }

    pub(crate) fn is_known_valid(&self) -> bool {
        self.is_valid.load(Ordering::Relaxed)
    }

    pub(crate) fn mark_valid(&self) {
        self.is_valid.store(true, Ordering::Relaxed);
    }

    fn seed(&self) -> std::sync::MutexGuard<'_, Option<Seed>> {
        self.seed.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn earlier(&self) -> std::sync::MutexGuard<'_, Option<Earlier>> {
        self.earlier.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The text.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn path(&self) -> &str {
        &self.path
    }

    pub(crate) fn shared_text(&self) -> &Arc<String> {
        &self.text
    }

    /// Its language, unless it is plain text.
    pub fn language(&self) -> Option<&Arc<Language>> {
        self.language.as_ref()
    }

    pub(crate) fn indentation(&self) -> Indentation {
        self.language().map_or(Indentation::Verbatim, |language| language.description().indentation)
    }

    /// What its marks mean. Plain text has the usual ones.
    pub(crate) fn punctuation(&self) -> &Punctuation {
        static USUAL: LazyLock<Punctuation> = LazyLock::new(Punctuation::default);
        self.language().map_or(&USUAL, |language| &language.description().punctuation)
    }

    /// What the kinds of its nodes mean.
    pub(crate) fn syntax(&self) -> &Syntax {
        static NONE: LazyLock<Syntax> = LazyLock::new(Syntax::default);
        self.language().map_or(&NONE, |language| &language.description().syntax)
    }

    /// How its structural patterns are parsed and bracketed.
    pub(crate) fn patterns(&self) -> &Patterns {
        static USUAL: LazyLock<Patterns> = LazyLock::new(Patterns::default);
        self.language().map_or(&USUAL, |language| &language.description().patterns)
    }

    /// Whether one of the language's comment markers is anywhere in `text`, if only in a string.
    pub(crate) fn may_hold_comment(&self, text: &str) -> bool {
        let markers = self.language().map(|language| &language.description().comment_markers);
        markers.into_iter().flatten().any(|marker| text.contains(marker.as_str()))
    }

    /// Whether `text` starts with one of the language's comment markers.
    pub(crate) fn starts_comment(&self, text: &str) -> bool {
        let markers = self.language().map(|language| &language.description().comment_markers);
        markers.into_iter().flatten().any(|marker| text.starts_with(marker.as_str()))
    }

    pub(crate) fn document<'a>(&'a self, language: &'a Language) -> Document<'a> {
        Document::new(language.name(), &self.path, &self.text)
    }

    /// The grammar's tree. `None` without a grammar, or past a limit.
    pub(crate) fn tree(&self) -> Option<&Tree> {
        let language = self.language().filter(|language| language.grammar().is_some())?;
        self.required_tree(language).ok()
    }

    /// The tree of a language that has a grammar.
    pub(crate) fn required_tree(&self, language: &Language) -> Result<&Tree, Unparsable> {
        let parsed = self.tree.get_or_init(|| self.parse(language));
        parsed.as_ref().map(|parsed| &parsed.tree).map_err(Clone::clone)
    }

    /// Its tree with the text that the grammar was given, if it has been parsed.
    pub(crate) fn parsed(&self) -> Option<Seed> {
        self.tree.get()?.clone().ok()
    }

    /// The text that the grammar was given, if it has been parsed.
    pub(super) fn parsed_text(&self) -> Option<&str> {
        Some(&self.tree.get()?.as_ref().ok()?.text)
    }

    /// Asks the pack whether looking for this text's structure is safe.
    pub(super) fn require_within_limits(&self, language: &Language) -> Result<(), Unparsable> {
        let excess = language.call(|pack| pack.structure_limit(&self.document(language)))?;
        excess.map_or(Ok(()), |finding| Err(Unparsable::past_limit(&self.text, finding)))
    }

    fn parse(&self, language: &Language) -> Result<Seed, Unparsable> {
        let mut seed = self.seed().take();
        self.require_within_limits(language)?;
        let masked = language.call(|pack| pack.mask(&self.document(language)))?;
        let text = masked.map_or_else(|| Arc::clone(&self.text), Arc::new);
        if let Some(seed) = &mut seed {
            seed.move_to(&text);
        }
        let unusable = || language.bad_answer("its grammar is unusable".to_owned());
        let mut parser = Parser::new();
        parser.set_language(language.grammar().ok_or_else(unusable)?).map_err(|_| unusable())?;
        let mut budget = Budget::new(&self.text);
        let tree = parser.parse_with_options(
            &mut |offset, _| text.as_bytes().get(offset..).unwrap_or_default(),
            seed.as_ref().map(|seed| &seed.tree),
            Some(ParseOptions::new().progress_callback(&mut |_| budget.allows_more())),
        );
        budget.finish()?;
        let tree = tree.ok_or_else(unusable)?;
        match nesting::first_excess(&tree, self.punctuation()) {
            Some(offset) => Err(Unparsable::past_limit(&self.text, limits::too_deep(offset))),
            None => Ok(Seed { tree, text }),
        }
    }

    /// Roughly the memory that this holds.
    pub(crate) fn weight(&self) -> usize {
        const TREE_BYTES_PER_BYTE: usize = 32;
        let parsed = matches!(self.tree.get(), Some(Ok(_))) || self.seed().is_some();
        self.text.len() * if parsed { TREE_BYTES_PER_BYTE } else { 1 }
    }

    /// Whether the grammar finds an error. `None` without a tree.
    pub(crate) fn has_grammar_error(&self) -> Option<bool> {
        self.tree().map(|tree| tree.root_node().has_error())
    }

    /// Whether the grammar accepts this text and rejects `next`.
    pub(crate) fn is_broken_in(&self, next: &Self) -> bool {
        self.has_grammar_error() == Some(false) && next.has_grammar_error() == Some(true)
    }

    /// The nodes that hold all of `range`, outermost first.
    pub(crate) fn nodes_over(&self, range: &Range<usize>) -> Vec<Node<'_>> {
        let Some(root) = self.tree().map(Tree::root_node) else { return Vec::new() };
        let Some(innermost) = root.descendant_for_byte_range(range.start, range.end) else {
            return Vec::new();
        };
        let inward = |node: &Node<'_>| *node != innermost;
        std::iter::successors(Some(root), |node| {
            inward(node).then(|| node.child_with_descendant(innermost)).flatten()
        })
        .collect()
    }

    /// Whether `offset` lies between two characters of one string literal, or in other text whose
    /// blank space counts.
    pub(crate) fn in_string(&self, offset: usize) -> bool {
        let Some(language) = self.language().filter(|_| offset > 0) else { return false };
        if let Some(region) = self.region_around(&(offset - 1..offset + 1)) {
            return region.source.in_string(offset - region.range.start);
        }
        if self.is_verbatim_at(offset) {
            return true;
        }
        if let Some(region) = self.unread_region_at(offset) {
            // Of text in no language, nothing says that its blank space is free.
            return match region.source.language() {
                Some(_) => region.source.in_string(offset - region.range.start),
                None => self.indentation() != Indentation::Verbatim,
            };
        }
        let syntax = &language.description().syntax;
        let among =
            |kinds: &[String], node: &Node<'_>| kinds.iter().any(|kind| kind == node.kind());
        self.nodes_over(&(offset - 1..offset + 1))
            .iter()
            .rev()
            .filter(|node| node.is_named())
            .find(|node| among(&syntax.strings, node) || among(&syntax.interpolations, node))
            .is_some_and(|node| among(&syntax.strings, node))
    }

    /// Whether the byte at `offset` is part of a comment.
    pub(crate) fn in_comment(&self, offset: usize) -> bool {
        match self.region_around(&(offset..offset + 1)) {
            Some(region) => region.source.in_comment(offset - region.range.start),
            None => self.nodes_over(&(offset..offset + 1)).iter().any(is_comment),
        }
    }
}
