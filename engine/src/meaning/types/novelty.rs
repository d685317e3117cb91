//! Tells new errors from old ones that have only moved.
//!
//! Each old error excuses one new one with its code and message. It looks first on a line with the
//! same text in its own file. If its line is gone, it looks on the lines that the change wrote.

use std::collections::HashSet;

use crate::meaning::client::Errors;
use crate::meaning::mentions::{has_word, words_in};
use crate::outcome::{Fate, FileOutcome, Outcome};
use crate::read::RootedPath;
use crate::report::Problem;
use crate::text::{self, Splice};

/// The errors of `after` that `before` does not have: those of the changed files first. With
/// them, how many old ones are still on lines that were rewritten.
pub(super) fn introduced(
    outcome: &Outcome,
    before: &Errors,
    after: &Errors,
) -> (Vec<(String, Problem)>, usize) {
    let changed = |path: &RootedPath| {
        outcome.files.iter().find(|it| it.rooted == *path && it.before != it.after)
    };
    let renames = renames(outcome);
    let is_same = |old: &Problem, new: &Problem| {
        let (was, is) = (gist(&old.message), gist(&new.message));
        old.code == new.code && (was == is || gist(&renamed(&old.message, &renames)) == is)
    };
    let gone = outcome
        .files
        .iter()
        .filter(|file| file.fate == Fate::Deleted || file.fate == Fate::MovedAway);
    let gone: Vec<_> =
        gone.filter_map(|file| file.rooted.absolute().file_stem()?.to_str()).collect();

    let mut new = Vec::new();
    let mut homeless: Vec<&Problem> = Vec::new();
    for path in before.keys().chain(after.keys()).collect::<HashSet<_>>() {
        let mut old: Vec<_> = before.get(path).into_iter().flatten().collect();
        // A server may not have believed in the file that it was shown in the place of one that went.
        old.retain(|it| {
            !gone.iter().any(|stem| has_word(&it.message, stem)) || changed(path).is_some()
        });
        for problem in after.get(path).into_iter().flatten() {
            match old.iter().position(|it| it.excerpt == problem.excerpt && is_same(it, problem)) {
                Some(index) => _ = old.remove(index),
                None => new.push((path, problem)),
            }
        }
        homeless.extend(old.into_iter().filter(|_| changed(path).is_some()));
    }
    new.sort_by_key(|(path, problem)| {
        (changed(path).is_none(), *path, problem.line, problem.column)
    });
    let unmatched = new.len();
    new.retain(|(path, problem)| {
        let is_written = || changed(path).is_some_and(|file| is_on_new_line(file, problem));
        let excuse = homeless.iter().position(|old| is_same(old, problem)).filter(|_| is_written());
        excuse.map(|index| homeless.remove(index)).is_none()
    });
    let kept = unmatched - new.len();
    (
        new.into_iter()
            .map(|(path, it)| (path.to_string(), Problem { is_new: true, ..it.clone() }))
            .collect(),
        kept,
    )
}

fn is_on_new_line(file: &FileOutcome, problem: &Problem) -> bool {
    let line =
        file.after.as_ref().and_then(|text| text.lines().nth(problem.line - 1)).unwrap_or_default();
    file.before.as_ref().is_none_or(|text| text.lines().all(|old| old != line))
}

/// A message without the numbers of lines and columns, as in `a.go:3:6`.
fn gist(message: &str) -> String {
    let mut pieces = message.split(':');
    let first = pieces.next().unwrap_or_default();
    pieces.fold(first.to_owned(), |all, piece| {
        all + piece.trim_start_matches(|it: char| it.is_ascii_digit())
    })
}

/// The old and new names of the symbol or the files that the change renames.
fn renames(outcome: &Outcome) -> Vec<[String; 2]> {
    let stem = |path: &str| Some(std::path::Path::new(path).file_stem()?.to_str()?.to_owned());
    let moved = outcome.files.iter().filter_map(|file| match &file.fate {
        Fate::MovedHere { from, .. } => Some([stem(from)?, stem(&file.path)?]),
        _ => None,
    });
    outcome.renamed.clone().into_iter().chain(moved.filter(|[old, new]| old != new)).collect()
}

fn renamed(message: &str, renames: &[[String; 2]]) -> String {
    renames.iter().fold(message.to_owned(), |message, [old, new]| {
        let splices: Vec<_> =
            words_in(&message, old, text::is_word).map(|it| Splice::new(it, new)).collect();
        text::apply_all(&splices, &message)
    })
}
