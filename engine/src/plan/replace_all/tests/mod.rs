//! Rewrites of one text, on the real packs.

mod every_language;
mod layout;
mod meaning;
mod textual;

use super::Replacer;
use crate::conformance::diagnostics;
use crate::fixture::source;
use crate::matching::Matching;
use crate::text;

/// A file's path, a query, its content, the file's text, and what must come of it: the new text,
/// or `!` and part of the refusal. A place that is left adds a line `? cause`.
type Case<'a> = (&'a str, &'a str, &'a str, &'a str, &'a str);

fn rewrite(matching: Matching, &(path, query, content, before, _): &Case<'_>) -> String {
    let run = || {
        let (old, replacer) = (source(path, before), Replacer::new(query, matching, content)?);
        let replaced = replacer.replace_in(path, &old)?;
        replacer.matcher.require_understood()?;
        let mut after = text::apply_all(&replaced.splices, before);
        let is_valid =
            |text| diagnostics(&source(path, text)).unwrap().iter().all(|d| !d.is_error());
        if is_valid(before) && !is_valid(&after) {
            return Ok(format!("!invalid: {after}"));
        }
        after.extend(replaced.left.iter().map(|(_, cause)| format!("\n? {cause:?}")));
        Ok(after)
    };
    run().unwrap_or_else(|refusal: crate::refusal::Refusal| format!("!{refusal}"))
}

#[track_caller]
fn check(matching: Matching, cases: &[Case<'_>]) {
    let wrong = cases.iter().filter_map(|case| {
        let (got, wanted) = (rewrite(matching, case), case.4);
        let is_right = match wanted.strip_prefix('!') {
            Some(part) => got.starts_with('!') && got.contains(part),
            None => got == wanted,
        };
        (!is_right).then(|| format!("{case:?}\n   gave {got:?}"))
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[track_caller]
fn check_patterns(cases: &[Case<'_>]) {
    check(Matching::Pattern, cases);
}
