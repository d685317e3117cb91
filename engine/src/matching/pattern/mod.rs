//! Structural patterns: code with variables, matched on the host's own tree.
//!
//! 1. `template` splits a pattern into words, marks and variables.
//! 2. `parse` finds a context and stand-ins with which a grammar takes it, and `goal` turns that
//!    tree into what `ast-grep-core` matches.
//! 3. `align` lays the pattern over each node that matched. The matcher passes over keywords and
//!    trailing nodes that the pattern lacks, and a rewrite must not drop those.
//! 4. `unread` names the places where the tree cannot show a match.

mod align;
mod goal;
mod host;
pub(crate) mod loose;
mod parse;
mod template;
mod trial;
mod unread;

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ast_grep_core::AstGrep;

use self::align::Alignment;
use self::goal::Goal;
use self::host::HostTree;
use crate::packs::{Language, STACK_SIZE};
use crate::refusal::Refusal;
use crate::structure::{Source, Unparsable, is_comment};
use crate::text;

pub(crate) use align::{Element, Fit};
pub(crate) use template::{Arity, Atom, Template};

/// Each variable multiplies the parses that are tried.
const MOST_VARIABLES: usize = 64;
const MOST_BYTES: usize = 16 << 10;

/// A pattern, parsed for each language when the first of its files is met.
pub(crate) struct PatternQuery {
    query: String,
    by_language: Mutex<BTreeMap<String, Result<Arc<Compiled>, NoCode>>>,
}

/// A pattern in one language.
pub(crate) struct Compiled {
    pub template: Template,
    /// One for each kind of node that the pattern can be.
    goals: Vec<Goal>,
    /// The comments that the pattern itself holds, which must be there to match.
    comments: Vec<String>,
}

/// Why a pattern is no code in a language.
#[derive(Clone, Debug, thiserror::Error)]
enum NoCode {
    #[error("it does not parse")]
    Syntax,
    #[error("it is several nodes, not one")]
    SeveralNodes,
    #[error("`{0}` is only part of a name or string, and `\\{0}` is the literal text")]
    PartOfToken(String),
    #[error("it is only a variable")]
    OnlyVariable,
    #[error("it has both `${0}` and `$$${0}`")]
    TwoArities(String),
    #[error("it passes the limit of {MOST_VARIABLES} variables")]
    TooManyVariables,
}

/// What a pattern finds in one file.
pub(crate) struct Findings {
    pub pattern: Arc<Compiled>,
    /// In order, each before those inside it.
    pub fits: Vec<Fit>,
    /// The file's comments, and whatever else its grammar allows anywhere, in order.
    pub comments: Vec<Range<usize>>,
    /// Where the code differs from the pattern only by a keyword or mark.
    pub near: Vec<usize>,
    /// Where the pattern's text stands in code that the grammar has not read.
    pub unread: Vec<usize>,
}

impl PatternQuery {
    pub(super) fn new(query: &str) -> Result<Self, Refusal> {
        if query.len() > MOST_BYTES {
            return Err(Refusal::Arguments("the pattern passes the limit of 16 KiB".into()));
        }
        Ok(Self { query: query.to_owned(), by_language: Mutex::default() })
    }

    /// `None` where the file cannot hold a match: its language has no grammar or does not take the
    /// pattern, or it lacks one of the pattern's words.
    pub fn find(&self, source: &Source) -> Result<Option<Findings>, Unparsable> {
        let Some(language) = source.language().filter(|language| language.grammar().is_some())
        else {
            return Ok(None);
        };
        // Building and matching a goal recurse as deeply as the trees nest.
        stacker::maybe_grow(STACK_SIZE / 32, STACK_SIZE / 16, || match self.compiled(language) {
            Ok(pattern) if pattern.template.may_be_in(source) => {
                findings(pattern, source, language).map(Some)
            }
            _ => Ok(None),
        })
    }

    /// Where the pattern may match in the code that `source` holds and that is not read as a text of
    /// its own: a template's expressions, and a script that has template tags.
    pub fn in_unread_code(&self, source: &Source) -> Result<Vec<usize>, Unparsable> {
        let mut offsets = Vec::new();
        let mut add = |start: usize, code: &Source| {
            if let Some(Findings { fits, near, unread, .. }) = self.find(code)? {
                let all = fits.iter().map(|fit| fit.range.start).chain(near).chain(unread);
                offsets.extend(all.map(|offset| start + offset));
            }
            Ok::<(), Unparsable>(())
        };
        source.expressions().try_for_each(|(start, code)| add(start, &code))?;
        source.unread_regions().iter().try_for_each(|it| add(it.range.start, &it.source))?;
        Ok(offsets)
    }

    fn compiled(&self, language: &Arc<Language>) -> Result<Arc<Compiled>, NoCode> {
        let compile = || parse::compile(&self.query, language).map(Arc::new);
        self.languages().entry(language.name().to_owned()).or_insert_with(compile).clone()
    }

    fn languages(&self) -> MutexGuard<'_, BTreeMap<String, Result<Arc<Compiled>, NoCode>>> {
        self.by_language.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The languages met so far in which the pattern is no code, by cause. Empty if there is none.
    pub fn rejections(&self) -> String {
        let mut by_cause: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for (name, compiled) in self.languages().iter() {
            if let Err(cause) = compiled {
                by_cause.entry(cause.to_string()).or_default().push(name.clone());
            }
        }
        let told =
            by_cause.iter().map(|(cause, names)| format!("in {}, {cause}", names.join(", ")));
        told.collect::<Vec<_>>().join("; ")
    }

    pub(super) fn require_understood(&self) -> Result<(), Refusal> {
        if self.languages().values().any(Result::is_ok) {
            return Ok(());
        }
        Err(Refusal::BadPattern(match self.rejections() {
            none if none.is_empty() => "no file here has a language with a grammar".to_owned(),
            causes => causes,
        }))
    }
}

fn findings(
    pattern: Arc<Compiled>,
    source: &Source,
    language: &Language,
) -> Result<Findings, Unparsable> {
    let tree = AstGrep::doc(HostTree::new(source, source.required_tree(language)?));
    let (mut comments, mut matched) = (Vec::<Range<usize>>::new(), Vec::new());
    for node in tree.root().dfs() {
        if is_comment(&node.get_inner_node()) {
            let range = host::trimmed_range(source.text(), &node.get_inner_node());
            let is_new = comments.last().is_none_or(|last| last.end <= range.start);
            let is_in_pattern =
                pattern.comments.iter().any(|own| *own == source.text()[range.clone()]);
            if is_new && !range.is_empty() && !is_in_pattern {
                comments.push(range);
            }
        }
        let captures = pattern.goals.iter().find_map(|goal| goal.captures(&node));
        matched.extend(captures.map(|captures| (node.get_inner_node(), captures)));
    }
    let (mut fits, mut near, mut unread) = (Vec::new(), Vec::new(), Vec::new());
    for (node, captures) in &matched {
        match align::align(source, &pattern.template, &comments, *node, captures) {
            Alignment::Fits(fit) if unread::is_misread(source, *node) => {
                unread.push(fit.range.start)
            }
            Alignment::Fits(fit) => fits.push(fit),
            Alignment::Near => near.push(node.start_byte()),
            Alignment::Differs => {}
        }
    }
    let seen: HashSet<usize> =
        fits.iter().flat_map(|fit| &fit.spans).map(|span| span.start).collect();
    unread.extend(unread::places(source, &pattern.template, &seen));
    unread.sort_unstable();
    let fits = without_overlaps(fits, &pattern.template);
    Ok(Findings { pattern, fits, comments, near, unread })
}

/// Keeps a match inside another only where it lies in what that one carries over. In `f(f(f(x)))`,
/// the pattern `f(f($A))` matches once.
fn without_overlaps(mut fits: Vec<Fit>, pattern: &Template) -> Vec<Fit> {
    fits.sort_by_key(|fit| (fit.range.start, std::cmp::Reverse(fit.range.end)));
    let (mut kept, mut open) = (Vec::<Fit>::new(), Vec::<usize>::new());
    for fit in fits {
        while open.last().is_some_and(|&outer| kept[outer].range.end <= fit.range.start) {
            open.pop();
        }
        let is_carried = |outer: &Fit| {
            let mut spans = pattern.atoms.iter().zip(&outer.spans);
            outer.tail().start <= fit.range.start
                || spans.any(|(atom, span)| atom.is_variable() && text::contains(span, &fit.range))
        };
        if open.last().is_none_or(|&outer| is_carried(&kept[outer])) {
            open.push(kept.len());
            kept.push(fit);
        }
    }
    kept
}
