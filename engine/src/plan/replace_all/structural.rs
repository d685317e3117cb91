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
use std::sync::Arc;

use tenon_sdk::Punctuation;

use super::claims::{Claim, Remedy};
use super::layout::Layout;
use super::render::{Rendering, Stop};
use super::{Replaced, too_large};
use crate::matching::pattern::{Findings, Fit, Template};
use crate::refusal::Refusal;
use crate::report::{Miss, QUOTED_BYTES, excerpt};
use crate::structure::Source;
use crate::text::{self, Splice};
use crate::validate;

/// Each round parses the file, and remedies every match at once, so few are ever needed.
const MOST_ROUNDS: usize = 64;

/// A match whose claims failed, and its line in that result.
#[derive(Default)]
struct Doubt {
    fit: usize,
    written: String,
    is_broken: bool,
}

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
    let pattern = Arc::clone(&findings.pattern);
    let content = Template::new(content, language);
    require_bound(&pattern.template, &content)?;
    let near = findings.near.iter().map(|&offset| (offset, Miss::ExtraMark));
    let unread = findings.unread.iter().map(|&offset| (offset, Miss::Unread));
    let mut left: Vec<_> = near.chain(unread).collect();
    if !ends_alike(&pattern.template, &content, source.punctuation()) {
        let longer = findings.fits.extract_if(.., |fit| !fit.tail().is_empty());
        left.extend(longer.map(|fit| (fit.range.start, Miss::GoesOn)));
    }
    left.sort_by_key(|(offset, _)| *offset);
    if findings.fits.is_empty() {
        return Ok(Replaced { left, ..Replaced::default() });
    }
    let layout = Layout::new(source, &pattern.template, &content);
    let result = Rewriter { path, source, findings: &findings, layout }.result()?;
    let (old, new) = text::differing(source.text(), result.text());
    let splices = vec![Splice::new(old, &result.text()[new])];
    let valid = result.is_known_valid().then(|| Arc::clone(result.shared_text()));
    Ok(Replaced { count: findings.fits.len(), splices, left, valid })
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
/// `$A < $B` becomes `$B > $A` in `a < b < c`, or `f($A)` becomes `g(f($A))` in `f(1) { block }`.
fn ends_alike(pattern: &Template, content: &Template, marks: &Punctuation) -> bool {
    let Some((old, new)) = pattern.atoms.last().zip(content.atoms.last()) else { return false };
    if old.is_variable() {
        return old.name() == new.name();
    }
    let mut names = pattern.atoms.iter().rev().filter_map(|atom| atom.name());
    let kept = names.find(|name| content.position_of(name).is_some());
    // How deep the last capture that is kept lies, and how many atoms follow it in the open.
    let ending = |template: &Template| {
        let (mut depth, mut deepest, mut following) = (0_usize, 0, 0);
        for atom in template.atoms.iter().filter(|atom| !atom.is(&marks.terminator)) {
            depth += usize::from(marks.is_opener(&atom.text));
            depth = depth.saturating_sub(usize::from(marks.is_closer(&atom.text)));
            following += usize::from(depth == 0);
            match kept {
                Some(_) if atom.name() == kept => (deepest, following) = (depth, 0),
                Some(_) => {}
                None => deepest = deepest.max(depth),
            }
        }
        (deepest, following)
    };
    ending(pattern) == ending(content)
}

impl Rewriter<'_> {
    fn result(&self) -> Result<Source, Refusal> {
        let mut choices = HashSet::new();
        let settled = self.settle(&mut choices)?;
        // Brackets around a replacement can make those inside it needless: `3 * ((a * b) + 1)`.
        let is_needless = |choice: &Remedy| match *choice {
            Remedy::BracketCapture { fit, .. } => choices.contains(&Remedy::Bracket { fit }),
            _ => false,
        };
        let mut fewer: HashSet<_> = choices.iter().copied().filter(|c| !is_needless(c)).collect();
        if fewer.len() == choices.len() {
            return Ok(settled);
        }
        Ok(self.settle(&mut fewer).unwrap_or(settled))
    }

    /// Adds to `choices` until every claim holds, and as far as brackets can make the result valid.
    fn settle(&self, choices: &mut HashSet<Remedy>) -> Result<Source, Refusal> {
        // The plainest spellings are those that the caller will recognise in a refusal.
        let (mut first_doubt, mut first_confirmed) = (None::<Doubt>, None);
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
            let is_broken = self.source.is_broken_in(&result);
            let known = choices.len();
            choices.extend(remedies(&failed, is_broken, &result));
            if choices.len() == known {
                let errors = self.new_errors(&result);
                if failed.is_empty() && errors.is_empty() {
                    return Ok(result);
                }
                choices.extend(
                    errors.iter().filter_map(|&error| brackets_at(&claims, result.text(), error)),
                );
            }
            match failed.first() {
                None => _ = first_confirmed.get_or_insert(result),
                Some(claim) if first_doubt.as_ref().is_none_or(|doubt| doubt.fit != claim.fit) => {
                    let start = result.text().floor_char_boundary(claim.range.start);
                    let written = excerpt(result.text(), start);
                    first_doubt = Some(Doubt { fit: claim.fit, written, is_broken });
                }
                Some(_) => {}
            }
            if choices.len() == known {
                break;
            }
        }
        // A result that is confirmed and invalid is left for `apply` to refuse, with its errors.
        first_confirmed.ok_or_else(|| {
            let Doubt { fit, written, is_broken } = first_doubt.unwrap_or_default();
            let cause = match is_broken {
                true => format!("the result `{written}` would not parse"),
                false => format!(
                    "in `{written}` the content or a capture would merge with the code around it, \
                     even in brackets"
                ),
            };
            self.unsafe_at(fit, cause)
        })
    }

    /// Where the language's judge faults a result, if it finds none in the file. A grammar takes
    /// some code that needs brackets, like Python's `-not a`.
    fn new_errors(&self, result: &Source) -> Vec<usize> {
        let errors = |source: &Source| -> Vec<usize> {
            let findings = validate::examine_alone(source);
            let diagnostics = findings.map(|found| found.diagnostics).unwrap_or_default();
            diagnostics
                .iter()
                .filter(|found| found.is_error())
                .map(|found| found.range.start)
                .collect()
        };
        let new = errors(result);
        if new.is_empty() || errors(self.source).is_empty() { new } else { Vec::new() }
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
        Refusal::UnsafeRewrite {
            path: self.path.to_owned(),
            line: line + self.source.nest.lines_above,
            cause,
        }
    }
}

/// What to try next. One fault often fails several claims, so only the innermost is remedied: the
/// first of each match, and of two with one range. Claims come inner ones first.
fn remedies(failed: &[&Claim], is_broken: bool, result: &Source) -> Vec<Remedy> {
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

/// Brackets for the innermost capture or replacement that holds the error at `offset`. A judge may
/// also put the error on the operator after a capture, as in `a as u8 < 3`.
fn brackets_at(claims: &[Claim], text: &str, offset: usize) -> Option<Remedy> {
    let leads_to_it = |claim: &Claim| {
        let between = text.get(claim.range.end..offset);
        matches!(claim.remedy, Some(Remedy::BracketCapture { .. }))
            && between.is_some_and(|marks| !marks.contains(|c| text::is_word(c) || c == '\n'))
    };
    let around = claims.iter().filter(|claim| claim.range.contains(&offset) || leads_to_it(claim));
    let is_bracket =
        |choice: &Remedy| matches!(choice, Remedy::Bracket { .. } | Remedy::BracketCapture { .. });
    around.filter_map(|claim| claim.remedy).find(is_bracket)
}
