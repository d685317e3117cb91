//! Judges the code inside a text, each region against its own earlier version. So one broken cell
//! or script leaves the others guarded.

use std::collections::HashSet;

use tenon_sdk::{Diagnostic, Severity, Siblings};

use super::{Accepted, Judge, examine};
use crate::refusal::Refusal;
use crate::report::Note;
use crate::structure::{Region, Source};
use crate::text;

/// The findings of `source`'s regions, at its own offsets.
pub(super) fn findings(
    source: &Source,
    siblings: &dyn Siblings,
) -> Result<Vec<Diagnostic>, Refusal> {
    let mut all = Vec::new();
    for region in source.regions()? {
        if region.source.language().is_none() {
            let message =
                format!("not checked, since no pack has the language `{}`", region.language);
            all.push(Diagnostic::new(Severity::Warning, "no-pack", message, region.range.clone()));
        }
        for mut found in examine(&region.source, siblings)?.diagnostics {
            found.range = region.outward(&found.range);
            all.push(found);
        }
    }
    Ok(all)
}

/// Each region of `new` whose code `old` does not have, with the one that it is likeliest to follow.
pub(super) fn changed<'a>(
    old: Option<&'a Source>,
    new: &'a Source,
) -> Vec<(Option<&'a Source>, &'a Region)> {
    let regions = |source: &'a Source| source.shown().regions().unwrap_or_default();
    let after = regions(new);
    let before = old.filter(|_| !after.is_empty()).map(regions).unwrap_or_default();
    let code = |region: &'a Region| (region.language.as_str(), region.source.text());
    let only_in = |own: &'a [Region], other: &'a [Region]| {
        let others: HashSet<_> = other.iter().map(code).collect();
        own.iter().filter(|region| !others.contains(&code(region))).collect::<Vec<_>>()
    };
    let (mut gone, come) = (only_in(before, after), only_in(after, before));
    let is_one_for_one = gone.len() == come.len();
    let pair = |region: &'a Region| {
        let shared = |earlier: &Region| {
            region.range.len()
                - text::differing(earlier.source.text(), region.source.text()).1.len()
        };
        let mut alike = (0..gone.len()).filter(|&index| gone[index].language == region.language);
        let index = if is_one_for_one {
            alike.next()
        } else {
            alike.max_by_key(|&index| shared(gone[index]))
        };
        (index.map(|index| &*gone.remove(index).source), region)
    };
    come.into_iter().map(pair).collect()
}

impl Judge<'_> {
    /// Adds what the reply should say of `new`'s changed regions, or refuses one.
    pub(super) fn judge_regions(
        &self,
        new: &Source,
        accepted: &mut Accepted,
    ) -> Result<(), Refusal> {
        new.shown().regions()?;
        for (old, region) in changed(self.old, new) {
            let judge =
                Judge { path: self.path.clone(), old, old_findings: Default::default(), ..*self };
            let Accepted { errors, mut notes } = judge.judge(&region.source)?;
            notes.extend(
                region
                    .source
                    .language()
                    .is_none()
                    .then(|| Note::RegionAsText(region.language.clone())),
            );
            notes.retain(|note| !accepted.notes.contains(note));
            accepted.notes.extend(notes);
            match (&mut accepted.errors, errors) {
                (Some(all), Some(more)) => all.extend(more),
                (all @ None, more) => *all = more,
                (Some(_), None) => {}
            }
        }
        Ok(())
    }
}

/// `old` and `new`, and then the same for each region that changed, at any depth.
pub(crate) fn versions<'a>(old: &'a Source, new: &'a Source) -> Vec<[&'a Source; 2]> {
    let inner = changed(Some(old), new).into_iter();
    let inner = inner.filter_map(|(old, new)| Some(versions(old?, &new.source)));
    std::iter::once([old, new]).chain(inner.flatten()).collect()
}
