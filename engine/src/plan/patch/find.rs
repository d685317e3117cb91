//! Finds each hunk by its context and removed lines. Its numbers only choose between equal matches.

use std::collections::HashMap;

use super::hunk::{Hunk, Sign};
use crate::locate;
use crate::report::{Listing, Note, Place, QUOTED_BYTES};
use crate::structure::{Source, enclosing};
use crate::text::{self, without_break};

/// A text by its lines, each with its break.
pub(super) struct Lines<'a> {
    pub source: &'a Source,
    pub all: Vec<&'a str>,
    /// Where each starts, and then where the text ends.
    pub starts: Vec<usize>,
    by_text: HashMap<&'a str, Vec<usize>>,
}

/// One place of a hunk.
#[derive(Clone)]
pub(super) struct Match {
    /// The index of its first line. A hunk with no old lines goes above that.
    pub first: usize,
    /// The file's line for each of its old ones. A blank one may have none.
    pub lines: Vec<Option<usize>>,
    /// Whether the lines are the same, but for their breaks.
    pub is_exact: bool,
}

/// The index of a hunk, and what is wrong with it.
pub(super) type Fault = (usize, String);

impl<'a> Lines<'a> {
    pub fn of(source: &'a Source) -> Self {
        let all: Vec<&str> = source.text().split_inclusive('\n').collect();
        let (mut starts, mut by_text) = (vec![0], HashMap::<_, Vec<_>>::new());
        for (index, line) in all.iter().enumerate() {
            starts.push(starts[index] + line.len());
            by_text.entry(without_break(line)).or_default().push(index);
        }
        Self { source, all, starts, by_text }
    }

    fn index_at(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset) - 1
    }

    fn exact(&self, old: &[&str]) -> Vec<Match> {
        let places =
            |line: &str| self.by_text.get(without_break(line)).map_or(&[][..], Vec::as_slice);
        let Some((rarest, line)) =
            old.iter().enumerate().min_by_key(|(_, line)| places(line).len())
        else {
            return Vec::new();
        };
        let window = |first: usize| self.all.get(first..first + old.len()).unwrap_or_default();
        let mut firsts: Vec<usize> =
            places(line).iter().filter_map(|at| at.checked_sub(rarest)).collect();
        firsts.retain(|&first| {
            window(first)
                .iter()
                .map(|it| without_break(it))
                .eq(old.iter().map(|it| without_break(it)))
        });
        // A patch that shows a return or a missing break knows the file's own.
        let knows_breaks = old.iter().any(|line| line.len() != without_break(line).len() + 1);
        if knows_breaks && firsts.iter().any(|&first| window(first) == old) {
            firsts.retain(|&first| window(first) == old);
        }
        firsts
            .into_iter()
            .map(|first| Match {
                first,
                lines: (first..first + old.len()).map(Some).collect(),
                is_exact: true,
            })
            .collect()
    }

    /// The later steps of an anchor, held to whole lines that are broken as the hunk's are.
    fn loose(&self, old: &[&str]) -> Vec<Match> {
        let (text, joined) = (self.source.text(), old.concat());
        if text::is_blank(&joined) || locate::without_line_numbers(&joined).is_some() {
            return Vec::new();
        }
        let found = locate::find_anchor(
            self.source,
            joined.trim_ascii(),
            &[locate::whole_file(self.source)],
        );
        let ranges = found.sites.iter().map(|site| text::trimmed(text, site.range()));
        let whole = ranges.filter(|range| {
            text::starts_line(text, range.start) && text::ends_line(text, range.end)
        });
        whole
            .filter_map(|range| {
                self.paired(old, self.index_at(range.start), self.index_at(range.end - 1))
            })
            .collect()
    }

    /// Pairs `old` with the file's lines from `first` to `last`, which are not blank.
    fn paired(&self, old: &[&str], first: usize, last: usize) -> Option<Match> {
        let is_blank = |index: usize| self.all.get(index).is_some_and(|line| text::is_blank(line));
        let leading = old.iter().take_while(|line| text::is_blank(line)).count();
        let above = (0..first).rev().take(leading).take_while(|&index| is_blank(index)).count();
        let (mut next, mut lines) = (first - above, vec![None; leading - above]);
        for line in &old[leading - above..] {
            while !text::is_blank(line) && is_blank(next) {
                next += 1;
            }
            let words = |line: &str| line.chars().filter(char::is_ascii_alphanumeric).count();
            let is_paired = text::is_blank(line) == is_blank(next) && next < self.all.len();
            if !text::is_blank(line)
                && (!is_paired
                    || line.is_ascii()
                        && self.all[next].is_ascii()
                        && words(line) != words(self.all[next]))
            {
                return None;
            }
            lines.push(is_paired.then_some(next));
            next += usize::from(is_paired);
        }
        let last_filled = lines.iter().flatten().rfind(|&&index| !is_blank(index));
        (last_filled == Some(&last)).then_some(Match {
            first: first - above,
            lines,
            is_exact: false,
        })
    }

    fn matches(&self, hunk: &Hunk) -> Result<Vec<Match>, String> {
        let old: Vec<&str> = hunk.old().collect();
        if old.is_empty() {
            let first = match hunk.start {
                _ if self.all.is_empty() || hunk.is_at_end => self.all.len(),
                Some(above) if above <= self.all.len() => above,
                None if hunk.headings.is_empty() => self.all.len(),
                _ => return Err(
                    "it only adds lines, and nothing tells where. Give it some lines of context."
                        .to_owned(),
                ),
            };
            return Ok(vec![Match { first, lines: Vec::new(), is_exact: true }]);
        }
        let mut found = self.exact(&old);
        if found.is_empty() {
            found = self.loose(&old);
        }
        if found.is_empty() {
            let new: Vec<&str> = hunk.new_lines().collect();
            let closest = locate::closest(
                self.source,
                old.concat().trim_ascii_end(),
                &[locate::whole_file(self.source)],
            );
            return Err(match closest {
                _ if new.len() > 1 && !self.exact(&new).is_empty() => {
                    "it matches nothing, but its result does, so it may be applied already."
                        .to_owned()
                }
                Some(closest) => format!("it matches nothing. {closest}"),
                None => "it matches nothing. Read the file, and quote its lines.".to_owned(),
            });
        }
        Ok(found)
    }

    /// A hunk with no line number has only its headings to say where it is meant.
    fn require_headings(&self, hunk: &Hunk, found: &Match) -> Result<(), String> {
        let has_context = hunk.lines.iter().any(|line| line.sign == Sign::Context);
        let last = found.lines.iter().flatten().next_back().unwrap_or(&found.first);
        for heading in hunk.headings.iter().filter(|_| hunk.start.is_none()) {
            let cause = match self.all.iter().position(|line| line.contains(heading.as_str())) {
                Some(index) if index > *last => "lies below its only match, at",
                None if !has_context => "is not in the file. Its lines are at",
                _ => continue,
            };
            let (heading, line) = (text::clip(heading, 0, QUOTED_BYTES), found.first + 1);
            return Err(format!("its heading `{heading}` {cause} line {line}."));
        }
        Ok(())
    }

    /// Keeps the matches below the lines that a hunk's headers quote, and inside the item that the
    /// last of them starts. Headings that are not in the file say nothing.
    fn keep_under_headings(&self, hunk: &Hunk, found: &mut Vec<Match>) {
        let mut scopes = Vec::from_iter(Some(0..self.all.len()));
        for heading in &hunk.headings {
            let quoted =
                |index: &usize| self.all[*index].trim_ascii().starts_with(heading.as_str());
            let scope_of = |index: usize| {
                let start =
                    text::trimmed(self.source.text(), self.starts[index]..self.starts[index + 1])
                        .start;
                let item = enclosing(self.source.items().unwrap_or_default(), start);
                let headed = item
                    .filter(|item| item.head.end > start && self.index_at(item.whole.end) > index);
                index
                    ..headed
                        .map_or(self.all.len(), |item| self.index_at(item.whole.end) + 1)
                        .min(self.all.len())
            };
            scopes = scopes
                .into_iter()
                .flat_map(|scope| scope.filter(quoted))
                .take(100)
                .map(scope_of)
                .collect();
        }
        let is_under = |it: &Match| scopes.iter().any(|scope| scope.contains(&it.first));
        if found.iter().any(is_under) {
            found.retain(is_under);
        }
    }
}

/// The one place of each hunk, with what the reply should say of finding them.
pub(super) fn all(lines: &Lines<'_>, hunks: &[Hunk]) -> Result<(Vec<Match>, Vec<Note>), Fault> {
    let found = hunks
        .iter()
        .enumerate()
        .map(|(index, hunk)| lines.matches(hunk).map_err(|cause| (index, cause)));
    let found: Vec<Vec<Match>> = found.collect::<Result<_, _>>()?;
    // How far a hunk that has one place lies from its stated line.
    let drift = |index: usize| {
        let ([only], Some(start)) = (&found[index][..], hunks[index].start) else { return None };
        Some(
            only.first.cast_signed() + isize::from(!only.lines.is_empty())
                - start.cast_signed().max(0),
        )
    };
    let (mut chosen, mut notes) = (Vec::<Match>::new(), Vec::new());
    for (index, hunk) in hunks.iter().enumerate() {
        let (number, mut left) = (index + 1, found[index].clone());
        if left.len() > 1 {
            let drifts = [(0..index).rev().find_map(drift), (number..hunks.len()).find_map(drift)];
            let by = narrow(lines, hunk, &mut left, drifts);
            let [only] = &left[..] else { return Err((index, ambiguity(lines, &left))) };
            let is_as_stated = hunk.start == Some(only.first + 1);
            notes.extend((!is_as_stated).then_some(Note::HunkChosen {
                number,
                line: only.first + 1,
                by,
            }));
        } else if let Some(stated) = hunk.start.filter(|_| drift(index) != Some(0))
            && !notes.iter().any(|note| matches!(note, Note::HunkElsewhere { .. }))
        {
            notes.push(Note::HunkElsewhere { number, line: left[0].first + 1, stated });
        }
        lines.require_headings(hunk, &left[0]).map_err(|cause| (index, cause))?;
        notes.extend((!left[0].is_exact).then_some(Note::HunkInexact(number)));
        chosen.push(left.swap_remove(0));
    }
    Ok((chosen, notes))
}

/// Drops the matches that the hunk rules out, and says which evidence did so. `drifts` are
/// those of the nearest hunks that have one place: if they are off, this one's number is too.
fn narrow(
    lines: &Lines<'_>,
    hunk: &Hunk,
    left: &mut Vec<Match>,
    drifts: [Option<isize>; 2],
) -> &'static str {
    let mut keep = |holds: &dyn Fn(&Match) -> bool| {
        let is_settled = left.iter().filter(|it| holds(it)).count() == 1;
        left.retain(|it| !is_settled || holds(it));
        is_settled
    };
    let ends_file = |it: &Match| {
        let last = it.lines.iter().flatten().next_back();
        last.is_some_and(|last| lines.all[last + 1..].iter().all(|line| text::is_blank(line)))
    };
    if hunk.is_at_end && keep(&ends_file) {
        return "`*** End of File`";
    }
    let drifts: Vec<isize> = drifts.into_iter().flatten().collect();
    let drift = drifts.first().copied().unwrap_or_default();
    if let Some(start) = hunk.start.and_then(|start| start.checked_add_signed(drift))
        && drifts.iter().all(|other| *other == drift)
        && keep(&|it| it.first + 1 == start)
    {
        return "line number, moved as its neighbours' are";
    }
    lines.keep_under_headings(hunk, left);
    "heading"
}

fn ambiguity(lines: &Lines<'_>, left: &[Match]) -> String {
    let places = Listing::of(left.iter(), |it| {
        Place::new(lines.source, lines.starts[it.first]..lines.source.text().len())
    });
    format!(
        "it matches {} places:{places}\nGive it more context, or the exact line in its `@@` header.",
        left.len()
    )
}
