//! Guards a text that no parser can judge: an edit may not take its brackets further from even.

use std::ops::Range;

use tenon_sdk::{Diagnostic, LexemeKind, Lexicon};

use crate::structure::{Sort, Source};
use crate::text;

/// One text, with what its pack found in it.
#[derive(Clone, Copy)]
pub(super) struct Weighed<'a> {
    pub source: &'a Source,
    pub diagnostics: &'a [Diagnostic],
}

/// The error to refuse `new` with, if it is further from even than `old`. A new file has no `old`.
pub(super) fn worsening(old: Option<Weighed<'_>>, new: Weighed<'_>) -> Option<Diagnostic> {
    let (gone, brought) =
        text::differing(old.map_or("", |old| old.source.text()), new.source.text());
    let lacking = |text: Weighed<'_>| -> Vec<Diagnostic> {
        text.diagnostics
            .iter()
            .filter(|found| found.code == Diagnostic::UNBALANCED)
            .cloned()
            .collect()
    };
    let mut halves = lacking(new);
    if halves.len() > old.map_or(0, |old| lacking(old).len()) {
        halves.sort_by_key(|half| half.range.start.abs_diff(brought.start));
        return halves.into_iter().next().map(|half| Diagnostic::syntax(half.message, half.range));
    }
    let surpluses = |counts: &dyn Fn(&Source, &Range<usize>) -> Vec<isize>| {
        let before = old.map(|old| counts(old.source, &gone)).unwrap_or_default();
        let after = counts(new.source, &brought).into_iter().enumerate();
        after
            .map(|(pair, after)| (pair, before.get(pair).copied().unwrap_or_default(), after))
            .find(|(_, before, after)| after.abs() > before.abs())
    };
    surpluses(&|source, _| surplus(source, &(0..0)))?;
    // The lexicon knows no regular expression or block of text, so the trees get a say.
    let (pair, before, after) = surpluses(&surplus)?;
    let (opener, closer) = &new.source.punctuation().brackets[pair];
    let message = match after > before {
        true => format!("the edit leaves a `{opener}` without its `{closer}`"),
        false => format!("the edit leaves a `{closer}` without its `{opener}`"),
    };
    Some(Diagnostic::syntax(message, brought))
}

/// For each pair of brackets, how many more open than close, outside strings and comments. Those in
/// `doubtful` count only if the tree has them as code too.
fn surplus(source: &Source, doubtful: &Range<usize>) -> Vec<isize> {
    let Some(description) = source.language().map(|language| language.description()) else {
        return Vec::new();
    };
    let markers: Vec<&str> = description.comment_markers.iter().map(String::as_str).collect();
    let usual = Lexicon::new(&markers);
    let pairs = &description.punctuation.brackets;
    let mut surplus = vec![0; pairs.len()];
    let lexemes = description.lexicon.as_ref().unwrap_or(&usual).lexemes(source.text());
    for mark in lexemes.filter(|lexeme| lexeme.kind == LexemeKind::Mark) {
        let mut pairs = pairs.iter().enumerate();
        let Some((pair, (opener, _))) = pairs.find(|(_, (a, b))| a == mark.text || b == mark.text)
        else {
            continue;
        };
        let is_quoted = doubtful.contains(&mark.start)
            && source
                .token_at(mark.start)
                .is_some_and(|token| token.sort != Sort::Code && !token.is_in_error());
        if !is_quoted {
            surplus[pair] += if opener == mark.text { 1 } else { -1 };
        }
    }
    surplus
}
