//! Takes one edit through `locate` and `place`, to the texts that it could result in.

use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::locate::{self, Located, Site, label};
use crate::place;
use crate::refusal::Refusal;
use crate::report::Note;
use crate::request::{Edit, OnAmbiguous, Operation};
use crate::structure::Source;
use crate::text::{self, Splice};
use crate::validate::Judge;

/// Placing one match can cost as much as its line, so very many on one line could take hours.
const TIME_FOR_ALL: Duration = Duration::from_secs(5);

/// One way to carry out an edit.
pub(crate) struct Reading {
    pub result: Arc<Source>,
    /// In order, against the text before.
    pub splices: Vec<Splice>,
    pub notes: Vec<Note>,
}

impl Reading {
    fn new(source: &Source, splices: Vec<Splice>, notes: Vec<Note>) -> Self {
        Self {
            result: source.followed_by(text::apply_all(&splices, source.text())),
            splices,
            notes,
        }
    }
}

/// An edit that has found its place.
pub(crate) struct Aimed<'a> {
    source: &'a Source,
    edit: &'a Edit,
    /// `None` for an edit of the whole file.
    located: Option<Located<'a>>,
}

impl Drop for Aimed<'_> {
    fn drop(&mut self) {
        self.source.forget_successor();
    }
}

impl<'a> Aimed<'a> {
    pub fn new(
        source: &'a Source,
        edit: &'a Edit,
        on_ambiguous: OnAmbiguous,
    ) -> Result<Self, Refusal> {
        let located = (!edit.operation.is_whole_file())
            .then(|| locate::locate(source, &edit.target, on_ambiguous));
        Ok(Self { source, edit, located: located.transpose()? })
    }

    fn sites(&self) -> &[Site<'a>] {
        self.located.as_ref().map_or(&[], |located| &located.sites)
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

    /// Its readings, best first.
    pub fn readings(&self) -> Result<Box<dyn Iterator<Item = Reading> + '_>, Refusal> {
        let (source, anchor) = (self.source, self.edit.target.anchor().unwrap_or_default());
        let content = locate::without_copied_bom(source, anchor, self.edit.content());
        let notes = self.located.as_ref().map(|located| located.notes.clone()).unwrap_or_default();
        let only =
            |splices| Box::new(std::iter::once(Reading::new(source, splices, notes.clone())));
        Ok(match self.sites() {
            [] => only(vec![crate::line_breaks::for_whole_file(source.text(), content)]),
            [site] => Box::new(place::place(source, site, self.edit.operation, content)?.map(
                move |placed| {
                    Reading::new(
                        source,
                        vec![placed.splice],
                        notes.iter().cloned().chain(placed.note).collect(),
                    )
                },
            )),
            several => only(self.at_every_site(several)?),
        })
    }

    /// The best reading at each site. Two that touch, as neighbours in a list do when both go,
    /// are placed again as one.
    fn at_every_site(&self, sites: &[Site<'a>]) -> Result<Vec<Splice>, Refusal> {
        let (source, anchor) = (self.source, self.edit.target.anchor().unwrap_or_default());
        let content = locate::without_copied_bom(source, anchor, self.edit.content());
        let mut placed: Vec<(Range<usize>, Splice)> = Vec::new();
        let started = Instant::now();
        for site in sites {
            if started.elapsed() > TIME_FOR_ALL {
                return Err(Refusal::TooManyMatches { count: sites.len(), limit: TIME_FOR_ALL });
            }
            let mut site = site.clone();
            loop {
                let best = place::place(source, &site, self.edit.operation, content)?.next();
                let splice = best.ok_or(Refusal::TakesFromNeighbour)?.splice;
                match placed.pop_if(|(_, earlier)| splice.range.start < earlier.range.end) {
                    None => break placed.push((site.range(), splice)),
                    Some((earlier, _))
                        if content.is_empty()
                            && !source.text()[earlier.end..site.range().start]
                                .contains(text::is_word) =>
                    {
                        site = Site::Text { range: earlier.start..site.range().end, anchor: "" };
                    }
                    Some(_) => {
                        return Err(Refusal::Arguments(
                            "two of the matches need the same text, so edit them one at a time"
                                .into(),
                        ));
                    }
                }
            }
        }
        Ok(placed.into_iter().map(|(_, splice)| splice).collect())
    }
}

/// Which of an edit's readings is taken.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Choice {
    /// The one at exactly its match, unjudged.
    First,
    /// The first valid one, or else the first, which a later edit may complete.
    ValidOrFirst,
    /// The first valid one, or else none.
    Valid,
}

pub(crate) fn choose(
    aimed: &Aimed<'_>,
    judge: &Judge<'_>,
    choice: Choice,
) -> Result<Reading, Refusal> {
    let mut first_failure = None;
    let mut readings = aimed.readings()?.peekable();
    while let Some(mut reading) = readings.next() {
        let is_only_one =
            first_failure.is_none() && choice == Choice::ValidOrFirst && readings.peek().is_none();
        if choice == Choice::First || is_only_one {
            return Ok(reading);
        }
        match judge.judge(&reading.result) {
            Ok(kept) => {
                reading
                    .notes
                    .extend(kept.filter(|_| choice == Choice::Valid).map(Note::StillInvalid));
                return Ok(reading);
            }
            Err(refusal @ Refusal::Invalid { .. }) => {
                first_failure.get_or_insert((reading, refusal));
            }
            Err(other) => return Err(other),
        }
    }
    match first_failure {
        Some((reading, _)) if choice == Choice::ValidOrFirst => Ok(reading),
        Some((_, refusal)) => Err(refusal),
        None => Err(Refusal::TakesFromNeighbour),
    }
}
