//! Replaces the matches of a pattern, and settles on a spelling that the result's tree confirms.
//!
//! No table of precedence is kept. For `dbl($A)` to `$A * 2`:
//!
//! ```text
//! dbl(a + b).y           the code
//! a + b * 2.y            written plainly; `a + b` is no node, so it is bracketed
//! (a + b) * 2.y          the replacement is no node, so it is bracketed
//! ((a + b) * 2).y        every claim holds
//! ```

use std::collections::HashSet;

use super::claims::{Choice, Claim};
use super::layout::Layout;
use super::render::{Rendering, Stop};
use super::{Replaced, too_large};
use crate::matching::pattern::{Findings, Fit, Template};
use crate::refusal::Refusal;
use crate::report::{Miss, QUOTED_BYTES, excerpt};
use crate::structure::Source;
use crate::text::{self, Splice};

/// Each round parses the file, and remedies every match at once, so few are ever needed.
const MOST_ROUNDS: usize = 64;

struct Rewriter<'a> {
    path: &'a str,
    source: &'a Source,
    findings: &'a Findings,
    layout: Layout<'a>,
}

pub(super) fn replace(
    path: &str,
    source: &Source,
    mut findings: Findings,
    content: &str,
) -> Result<Replaced, Refusal> {
    let Some(language) = source.language() else { return Ok(Replaced::default()) };
    let pattern = std::sync::Arc::clone(&findings.pattern);
    let content = Template::new(content, language);
    require_bound(&pattern.template, &content)?;
    let near = findings.near.iter().map(|&offset| (offset, Miss::ExtraMark));
    let unread = findings.unread.iter().map(|&offset| (offset, Miss::Unread));
    let mut left: Vec<_> = near.chain(unread).collect();
    if !ends_alike(&pattern.template, &content) {
        let longer = findings.fits.extract_if(.., |fit| !fit.tail().is_empty());
        left.extend(longer.map(|fit| (fit.range.start, Miss::GoesOn)));
    }
    left.sort_by_key(|(offset, _)| *offset);
    if findings.fits.is_empty() {
        return Ok(Replaced { left, ..Replaced::default() });
    }
    let layout = Layout::new(source, &pattern.template, &content);
    let result = Rewriter { path, source, findings: &findings, layout }.result()?;
    let (old, new) = text::differing(source.text(), &result);
    Ok(Replaced { count: findings.fits.len(), splices: vec![Splice::new(old, &result[new])], left })
}

fn require_bound(pattern: &Template, content: &Template) -> Result<(), Refusal> {
    let is_bound = |name: &str| pattern.position_of(name).is_some();
    let mut unbound = content
        .atoms
        .iter()
        .filter(|atom| atom.is_variable() && !atom.name().is_some_and(is_bound));
    // `$A_id` is a name in some languages, but beside a bound `$A` it is hardly meant as one.
    let joined = content.atoms.iter().find(|atom| {
        let stem = atom.text.strip_prefix('$').and_then(|name| name.split_once('_'));
        !atom.is_variable() && stem.is_some_and(|(stem, _)| is_bound(stem))
    });
    let Some(atom) = unbound.next().or(joined) else { return Ok(()) };
    let first_uses = pattern.atoms.iter().enumerate().filter(|(place, atom)| {
        atom.name().is_some_and(|name| pattern.position_of(name) == Some(*place))
    });
    let variable = text::clip(&atom.text, 0, QUOTED_BYTES);
    Err(Refusal::Unbound {
        literal: format!("\\{variable}"),
        variable,
        bound: first_uses.map(|(_, atom)| atom.text.clone()).collect(),
    })
}

/// Whether code that goes on after a match would go on from the same thing. It would not where
/// `$A < $B` becomes `$B > $A` in `a < b < c`.
fn ends_alike(pattern: &Template, content: &Template) -> bool {
    match (pattern.atoms.last(), content.atoms.last()) {
        (Some(old), Some(new)) => !old.is_variable() || old.name() == new.name(),
        _ => false,
    }
}

impl Rewriter<'_> {
    fn result(&self) -> Result<String, Refusal> {
        let mut choices = HashSet::new();
        let settled = self.settle(&mut choices)?;
        // Brackets around a replacement can make those inside it needless: `3 * ((a * b) + 1)`.
        let is_needless = |choice: &Choice| match *choice {
            Choice::BracketCapture { fit, .. } => choices.contains(&Choice::Bracket { fit }),
            _ => false,
        };
        let mut fewer: HashSet<_> = choices.iter().copied().filter(|c| !is_needless(c)).collect();
        if fewer.len() == choices.len() {
            return Ok(settled);
        }
        Ok(self.settle(&mut fewer).unwrap_or(settled))
    }

    /// Adds to `choices` until every claim holds.
    fn settle(&self, choices: &mut HashSet<Choice>) -> Result<String, Refusal> {
        let mut first_doubt: Option<(usize, String, bool)> = None;
        for _ in 0..MOST_ROUNDS {
            let rendering = Rendering::of(self.source, self.findings, &self.layout, choices);
            let Rendering { text, claims } = rendering.map_err(|stop| self.refusal(stop))?;
            let result = self.source.with_text(text);
            if let Some(language) = result.language() {
                result.required_tree(language).map_err(|cause| {
                    Refusal::Arguments(format!("{} cannot be read afterwards: {cause}", self.path))
                })?;
            }
            let failed: Vec<_> = claims.iter().filter(|claim| !claim.holds(&result)).collect();
            let Some(first) = failed.first() else { return Ok(result.text().to_owned()) };
            let is_broken = self.source.is_broken_in(&result);
            let remedies = remedies(&failed, is_broken, &result);
            let stuck = failed.iter().find(|claim| remedies.is_empty() && claim.remedy.is_none());
            let doubt =
                |claim: &Claim| (claim.fit, excerpt(result.text(), claim.range.start), is_broken);
            let culprit = stuck.unwrap_or(first);
            // The plainest spelling is the one that the caller will recognise.
            if first_doubt.as_ref().is_none_or(|(fit, ..)| *fit != culprit.fit) {
                first_doubt = Some(doubt(culprit));
            }
            let known = choices.len();
            choices.extend(remedies);
            if choices.len() == known {
                break;
            }
        }
        let (fit, written, is_broken) = first_doubt.unwrap_or_default();
        let cause = match is_broken {
            true => format!("the result `{written}` would not parse"),
            false => format!(
                "in `{written}` the content or a capture would merge with the code around it, \
                 even in brackets"
            ),
        };
        Err(self.unsafe_at(fit, cause))
    }

    fn refusal(&self, stop: Stop) -> Refusal {
        match stop {
            Stop::TooLarge => too_large(self.path),
            Stop::LostComment { fit, comment } => {
                let comment = self.source.text()[comment].lines().next().unwrap_or_default();
                let comment = text::clip(comment, 0, QUOTED_BYTES);
                self.unsafe_at(fit, format!("its comment `{comment}` would be lost"))
            }
            Stop::Multiplies { fit } => self.unsafe_at(
                fit,
                "the content repeats a variable, and matches nest too deeply for that".into(),
            ),
            Stop::NotRemovable { fit } => self.unsafe_at(
                fit,
                "it is no whole statement of a block or element of a list, so it cannot be deleted"
                    .into(),
            ),
        }
    }

    fn unsafe_at(&self, fit: usize, cause: String) -> Refusal {
        let start = self.findings.fits.get(fit).map_or(0, |fit: &Fit| fit.range.start);
        let line = text::line_number(self.source.text(), start);
        Refusal::UnsafeRewrite { path: self.path.to_owned(), line, cause }
    }
}

/// What to try next. One fault often fails several claims, so only the innermost is remedied: the
/// first of each match, and of two with one range. Claims come inner ones first.
fn remedies(failed: &[&Claim], is_broken: bool, result: &Source) -> Vec<Choice> {
    let (mut fits, mut ranges) = (HashSet::new(), HashSet::new());
    let mut chosen: Vec<&Claim> = Vec::new();
    for claim in failed.iter().filter(|claim| claim.remedy.is_some()) {
        if fits.insert(claim.fit) & ranges.insert(claim.range.clone()) {
            chosen.push(claim);
        }
    }
    // After a syntax error the tree says little, so only faults just like the first are believed.
    if is_broken && let Some(first) = chosen.first().map(|first| first.likeness(result)) {
        chosen.retain(|claim| claim.likeness(result) == first);
    }
    chosen.iter().filter_map(|claim| claim.remedy).collect()
}
