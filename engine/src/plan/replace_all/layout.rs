//! Decides the blank space of a replacement: which is the content's own, and which stays as the
//! code had it.
//!
//! Where the content repeats a stretch of the pattern, the line breaks, comments and trailing
//! separator that the code has there stay. For `old($A, $B)` to `new($A, $B, 0)`:
//!
//! ```text
//! old(                new(
//!     a, // why           a, // why        `( $A , $B` is repeated
//!     b,                  b, 0,            and so is the pair of brackets
//! )                   )
//! ```

use std::collections::HashMap;

use tenon_sdk::Punctuation;

use crate::matching::pattern::{Atom, Template};
use crate::structure::Source;
use crate::text;

pub(super) struct Layout<'a> {
    pub pattern: &'a [Atom],
    pub content: &'a [Atom],
    /// For each atom of the content, the atom of the pattern that it repeats.
    twins: Vec<Option<usize>>,
    /// For each closing bracket of the content, its opener.
    openers: HashMap<usize, usize>,
    /// The indentation of the content's first line, which its others are measured from.
    margin: &'a str,
    /// The width of one level of the content, if it indents any line.
    level: Option<usize>,
    /// Whether the file is indented with tabs, for a match whose own line does not tell.
    has_tabs: bool,
}

/// A gap of the code that can stand in for one of the content.
pub(super) struct KeptGap {
    /// The atom of the pattern that it comes before.
    pub before: usize,
    /// The atom of the content whose line it is measured from.
    pub measured_from: usize,
    /// Whether both of its neighbours are the same, so that a comment in it still makes sense.
    pub is_exact: bool,
}

impl<'a> Layout<'a> {
    pub fn new(source: &Source, pattern: &'a Template, content: &'a Template) -> Self {
        let openers = openers(source.punctuation(), &content.atoms);
        let mut twins = twins(pattern, &content.atoms);
        // Brackets repeat the pattern's in pairs.
        let old_openers = self::openers(source.punctuation(), &pattern.atoms);
        let closers: HashMap<_, _> =
            old_openers.iter().map(|(&closer, &opener)| (opener, closer)).collect();
        for (&closer, &opener) in &openers {
            let by_closer = twins[closer].and_then(|twin| old_openers.get(&twin).copied());
            twins[opener] =
                twins[opener].or(by_closer.filter(|&twin| !twins.contains(&Some(twin))));
            twins[closer] = twins[opener].and_then(|twin| closers.get(&twin).copied());
        }
        let margin = content.atoms.first().map_or("", |first| last_line(&first.gap));
        let levels = content.atoms.iter().skip(1).filter(|atom| atom.gap.contains('\n'));
        let levels = levels.map(|atom| last_line(&atom.gap).len().saturating_sub(margin.len()));
        let has_tabs =
            source.text().matches("\n\t").count() > source.text().matches("\n  ").count();
        let level = levels.filter(|&width| width > 0).min();
        Self {
            pattern: &pattern.atoms,
            content: &content.atoms,
            twins,
            openers,
            margin,
            level,
            has_tabs,
        }
    }

    /// The atom of the pattern that this one of the content repeats.
    pub fn twin(&self, atom: usize) -> Option<usize> {
        self.twins[atom]
    }

    /// The code's gap that may go between two atoms of the content.
    pub fn kept_gap(&self, previous: usize, atom: usize) -> Option<KeptGap> {
        let after_previous = self.twins[previous].map(|twin| twin + 1);
        if let Some(before) = self.twins[atom].filter(|&twin| Some(twin) == after_previous) {
            let measured_from = self.openers.get(&atom).copied().unwrap_or(previous);
            return Some(KeptGap { before, measured_from, is_exact: true });
        }
        if let Some(&opener) = self.openers.get(&atom) {
            let before = self.twins[atom].filter(|_| opener != previous)?;
            return Some(KeptGap { before, measured_from: opener, is_exact: false });
        }
        let opens = self.openers.values().any(|&opener| opener == previous);
        let before = after_previous.filter(|&next| opens && next < self.pattern.len())?;
        Some(KeptGap { before, measured_from: previous, is_exact: false })
    }

    /// One of the content's gaps, for a match on a line that is indented by `base`.
    pub fn indented(&self, gap: &str, base: &str) -> String {
        let Some((above, own)) = gap.rsplit_once('\n') else { return gap.to_owned() };
        let own = own.strip_prefix(self.margin).unwrap_or(own);
        let takes_tabs = if base.is_empty() { self.has_tabs } else { !base.contains(' ') };
        let own = match self.level.filter(|_| takes_tabs && !own.contains('\t')) {
            Some(width) => "\t".repeat(own.len() / width) + &" ".repeat(own.len() % width),
            None => own.to_owned(),
        };
        format!("{}{base}{own}", "\n".repeat(text::count_breaks(above) + 1))
    }
}

fn last_line(gap: &str) -> &str {
    gap.rsplit('\n').next().unwrap_or_default()
}

/// Pairs the atoms around each variable, and those at the start and the end, while they are equal.
fn twins(pattern: &Template, content: &[Atom]) -> Vec<Option<usize>> {
    let mut twins = vec![None; content.len()];
    let mut is_taken = vec![false; pattern.atoms.len()];
    let mut pair = |new: usize, old: usize| {
        let is_equal = content[new].text == pattern.atoms[old].text;
        if is_equal && twins[new].is_none() && !is_taken[old] {
            (twins[new], is_taken[old]) = (Some(old), true);
        }
        twins[new] == Some(old)
    };
    let variables = content.iter().enumerate();
    let variables =
        variables.filter_map(|(new, atom)| Some((new, pattern.position_of(atom.name()?)?)));
    let ends = (content.len(), pattern.atoms.len());
    for (new, old) in variables.chain([(0, 0), ends]) {
        _ = (new..ends.0).zip(old..ends.1).all(|(new, old)| pair(new, old));
        _ = (0..new).rev().zip((0..old).rev()).all(|(new, old)| pair(new, old));
    }
    twins
}

fn openers(marks: &Punctuation, atoms: &[Atom]) -> HashMap<usize, usize> {
    let (mut open, mut openers) = (Vec::new(), HashMap::new());
    for (place, atom) in atoms.iter().enumerate() {
        if marks.is_opener(&atom.text) {
            open.push(place);
        } else if marks.is_closer(&atom.text) {
            openers.extend(open.pop().map(|opener| (place, opener)));
        }
    }
    openers
}
