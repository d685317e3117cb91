//! Takes one edit through `locate` and `place`, and picks the reading that is written.

use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::home::Home;
use crate::line_breaks;
use crate::locate::{self, Located, Site, label};
use crate::place::{self, Placements, Verdict};
use crate::refusal::Refusal;
use crate::report::Note;
use crate::request::{Edit, OnAmbiguous, Operation};
use crate::structure::Source;
use crate::text::{self, Splice};
use crate::validate::{Accepted, Judge};

/// Placing one match can cost as much as its line, so very many on one line could take hours.
const TIME_FOR_ALL: Duration = Duration::from_secs(5);

/// One way to carry out an edit.
pub(crate) struct Reading {
    pub result: Arc<Source>,
    /// In order, against the text before.
    pub splices: Vec<Splice>,
    pub notes: Vec<Note>,
}

/// Which of an edit's readings is taken. None that fails its confirmation ever is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pick {
    /// The first, unjudged.
    First,
    /// The first valid one, or else the first, which a later edit may complete.
    ValidOrFirst,
    /// The first valid one, or else none.
    Valid,
}

/// What the trees say of a reading.
enum Confirmation {
    Passed,
    Unknown,
    Failed(Refusal),
}

/// An edit that has found its place.
pub(crate) struct LocatedEdit<'a> {
    source: &'a Source,
    edit: &'a Edit,
    /// `None` for an edit of the whole file.
    located: Option<Located<'a>>,
}

impl Drop for LocatedEdit<'_> {
    fn drop(&mut self) {
        self.source.forget_successors();
    }
}

impl<'a> LocatedEdit<'a> {
    pub fn new(
        source: &'a Source,
        edit: &'a Edit,
        on_ambiguous: OnAmbiguous,
    ) -> Result<Self, Refusal> {
        let is_at_end = edit.operation == Operation::Append && edit.target.item.is_none();
        let located = (!edit.operation.is_whole_file() && !is_at_end)
            .then(|| locate::locate(source, &edit.target, on_ambiguous));
        Ok(Self { source, edit, located: located.transpose()? })
    }

    /// An edit whose place is known already.
    pub fn at(source: &'a Source, edit: &'a Edit, site: Site<'a>) -> Self {
        Self { source, edit, located: Some(Located { sites: vec![site], notes: Vec::new() }) }
    }

    fn placements(&self, home: &Home<'a>) -> Result<Placements<'a>, Refusal> {
        let closing = self.edit.closing.as_deref().unwrap_or_default();
        place::place(
            home.source,
            home.site.as_ref(),
            self.edit.operation,
            [self.content(), closing],
        )
    }

    pub fn sites(&self) -> &[Site<'a>] {
        self.located.as_ref().map_or(&[], |located| &located.sites)
    }

    fn content(&self) -> &'a str {
        let anchor = self.edit.target.anchor().unwrap_or_default();
        locate::without_copied_bom(self.source, anchor, self.edit.content())
    }

    /// From the start of its first place to the end of its last.
    pub fn extent(&self) -> Range<usize> {
        match self.sites() {
            [] => locate::whole_file(self.source),
            [first, .., last] | [first @ last] => first.range().start..last.range().end,
        }
    }

    /// What the edit does, for the journal and the reply.
    pub fn summary(&self) -> String {
        let verb = match self.edit.operation {
            Operation::Replace if self.edit.content().is_empty() => "delete",
            Operation::Replace => "replace",
            Operation::InsertBefore => "insert before",
            Operation::InsertAfter => "insert after",
            Operation::Create => "create",
            Operation::Overwrite => "overwrite",
            Operation::Append if self.sites().is_empty() => "append",
            Operation::Append => "append to",
            Operation::Wrap => "wrap",
            Operation::MoveItem | Operation::MoveFile => "move",
            Operation::DeleteFile => "delete",
        };
        match self.sites() {
            [] => verb.to_owned(),
            [Site::Item { item, part }] => {
                format!("{verb} {}{}", part.prefix(), label(self.source, item))
            }
            [Site::Text { range, .. }] => {
                const QUOTED_BYTES: usize = 40;
                let matched = self.source.text()[range.clone()].trim_ascii_start();
                let first_line = matched.lines().next().unwrap_or_default();
                format!("{verb} `{}`", text::clip(first_line, 0, QUOTED_BYTES))
            }
            several => format!("{verb} at {} places", several.len()),
        }
    }

    /// The reading to write, or why the best one is refused.
    pub fn pick(&self, judge: &Judge<'_>, pick: Pick) -> Result<Reading, Refusal> {
        let (mut unfinished, mut first_refusal) = (None, None);
        for (mut reading, verdict) in self.readings()? {
            let judged = if pick == Pick::First {
                Ok(Accepted::default())
            } else {
                judge.judge(&reading.result)
            };
            if matches!(verdict, Confirmation::Unknown) {
                reading.notes.push(Note::Unconfirmed);
            }
            let refusal = match (judged, verdict) {
                (Ok(_), Confirmation::Failed(refusal)) => refusal,
                (Ok(accepted), _) => {
                    if pick == Pick::Valid {
                        reading.notes.extend(accepted.into_notes(Note::StillInvalid));
                    }
                    return Ok(reading);
                }
                (Err(refusal @ Refusal::Invalid { .. }), verdict) => {
                    if pick == Pick::ValidOrFirst && !matches!(verdict, Confirmation::Failed(_)) {
                        unfinished.get_or_insert(reading);
                    }
                    refusal
                }
                (Err(other), _) => return Err(other),
            };
            first_refusal.get_or_insert(refusal);
        }
        unfinished.ok_or(first_refusal.unwrap_or(Refusal::NoPlace))
    }

    /// Its readings, best first, each with what the trees say of it.
    fn readings(&self) -> Result<Box<dyn Iterator<Item = (Reading, Confirmation)> + '_>, Refusal> {
        let only = |splices, notes| {
            Box::new(std::iter::once((self.reading(splices, notes), Confirmation::Passed)))
        };
        Ok(match self.sites() {
            [] if self.edit.operation.is_whole_file() => {
                only(vec![line_breaks::for_whole_file(self.source.text(), self.content())], vec![])
            }
            [] | [_] => {
                let home = Home::of(self.source, self.sites().first(), self.edit.operation);
                Box::new(self.placements(&home)?.map(move |placement| {
                    let reading = self.reading(home.in_file(&placement), placement.notes.clone());
                    let confirmation = match place::confirm(home.source, &placement) {
                        Verdict::Flawed(flaw) => Confirmation::Failed(flaw.refusal(home.source)),
                        _ if placement.is_inferred() && !home.lasts_in(&reading.result) => {
                            let harm = "end or leave the code that it is placed in";
                            Confirmation::Failed(Refusal::Unconfirmed(harm.to_owned()))
                        }
                        Verdict::Unknown => Confirmation::Unknown,
                        Verdict::Confirmed => Confirmation::Passed,
                    };
                    (reading, confirmation)
                }))
            }
            several => {
                let (splices, notes) = self.at_every_site(several)?;
                only(splices, notes)
            }
        })
    }

    fn reading(&self, splices: Vec<Splice>, notes: Vec<Note>) -> Reading {
        let of_target = self.located.iter().flat_map(|located| located.notes.iter().cloned());
        Reading {
            result: self.source.followed_by(text::apply_all(&splices, self.source.text())),
            splices,
            notes: of_target.chain(notes).collect(),
        }
    }

    /// The best reading at each site. Two that touch, as neighbours in a list do when both go,
    /// are placed again as one.
    fn at_every_site(&self, sites: &[Site<'a>]) -> Result<(Vec<Splice>, Vec<Note>), Refusal> {
        let (source, content) = (self.source, self.content());
        let (mut placed, mut notes) = (Vec::<(Range<usize>, Vec<Splice>)>::new(), Vec::new());
        let started = Instant::now();
        for site in sites {
            if started.elapsed() > TIME_FOR_ALL {
                return Err(Refusal::TooManyMatches { count: sites.len(), limit: TIME_FOR_ALL });
            }
            let mut site = site.clone();
            loop {
                let home = Home::of(source, Some(&site), self.edit.operation);
                let best = place::best(home.source, self.placements(&home)?)?;
                let splices = home.in_file(&best);
                let overlaps = |(_, earlier): &mut (_, Vec<Splice>)| {
                    let ends = earlier.last().zip(splices.first());
                    ends.is_some_and(|(last, first)| first.range.start < last.range.end)
                };
                let Some((earlier, _)) = placed.pop_if(overlaps) else {
                    placed.push((site.range(), splices));
                    notes.extend(best.notes.into_iter().find(|note| !notes.contains(note)));
                    break;
                };
                let between =
                    source.text().get(earlier.end..site.range().start).unwrap_or_default();
                let parts_them = |mark: &str| source.punctuation().is_delimiter(mark);
                if !content.is_empty() || !between.split_ascii_whitespace().all(parts_them) {
                    return Err(Refusal::Arguments(
                        "two of the matches need the same text, so edit them one at a time".into(),
                    ));
                }
                site = Site::Text { range: earlier.start..site.range().end, anchor: "" };
            }
        }
        Ok((placed.into_iter().flat_map(|(_, splices)| splices).collect(), notes))
    }
}
