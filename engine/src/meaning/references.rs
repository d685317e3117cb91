//! Where a symbol is used: by meaning where a server can tell, and else by name.

use std::fmt;
use std::ops::Range;

use super::asker::Asker;
use super::client::{Project, Span};
use super::fault::{Fault, Patience, ServerFault};
use super::files::Files;
use super::leftovers::Leftovers;
use super::mentions::Survey;
use super::symbol::{Definition, Symbol};
use crate::read::RootedPath;
use crate::refusal::Refusal;
use crate::report::{Mentions, Place};
use crate::request::Run;
use crate::structure::Source;
use crate::text;

/// The most lines that are placed. The rest are only counted.
const MOST_PLACES: usize = 2000;

/// Where a symbol is used.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct References {
    /// The language server that found them. `None` where they were found by name alone.
    pub server: Option<String>,
    /// Why no server found them, where one was asked.
    pub fault: Option<String>,
    /// Each file that has any, the definition included, in order.
    pub files: Vec<FileUses>,
    /// How many files outside the roots have some too.
    pub outside: usize,
    /// The other mentions of its name.
    pub others: Mentions,
}

/// The lines of one file that use a symbol.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FileUses {
    /// The file.
    pub path: String,
    /// How many there are.
    pub total: usize,
    /// The first of them.
    pub places: Vec<Place>,
}

impl References {
    fn new(server: Option<String>, others: Mentions) -> Self {
        Self { server, fault: None, files: Vec::new(), outside: 0, others }
    }

    fn add(&mut self, path: &RootedPath, source: &Source, mut ranges: Vec<Range<usize>>) {
        ranges.dedup_by_key(|range| text::line_start(source.text(), range.start));
        let (total, placed) = (ranges.len(), self.files.iter().map(|file| file.places.len()).sum());
        let places = ranges.into_iter().take(MOST_PLACES.saturating_sub(placed));
        let places = places.map(|range| Place::new(source, range)).collect();
        self.files.extend((total > 0).then(|| FileUses { path: path.to_string(), total, places }));
    }

    /// The name's tokens outside strings and comments, in its language and that language's kin.
    pub(crate) fn by_name(files: &dyn Files, symbol: &Symbol, run: &Run) -> Result<Self, Refusal> {
        let Survey { files, unread, .. } =
            Survey::of(files, &[&symbol.name], &symbol.file.path, run)?;
        let mut found =
            Self::new(None, Mentions { name: symbol.name.clone(), unread, ..Mentions::default() });
        for file in files {
            let [code, prose] = file.code_and_prose(&symbol.name, symbol.file.source.language());
            found.others.prose.extend(prose.iter().map(Span::located));
            found.add(&file.path, &file.source, code.into_iter().map(|it| it.range).collect());
        }
        Ok(found)
    }

    /// What to say beside the list, starting with a line break unless it is nothing.
    pub fn remarks(&self) -> impl fmt::Display {
        fmt::from_fn(|f| {
            let Mentions { name, doubtful, other_symbols, prose, .. } = &self.others;
            if !doubtful.is_empty() {
                write!(
                    f,
                    "\nThe list may be partial. These uses of `{name}` may be the same symbol:"
                )?;
                self.others.write_doubtful(f, &mut 4000)?;
            }
            let counts = [
                (other_symbols.len(), "of other symbols"),
                (prose.len(), "in comments, strings and other languages"),
            ];
            let counts = counts.iter().filter(|(count, _)| *count > 0);
            let counts: Vec<_> = counts.map(|(count, what)| format!("{count} {what}")).collect();
            if !counts.is_empty() {
                write!(f, "\nMentions that only `search` lists: {}.", counts.join(", and "))?;
            }
            if self.outside > 0 {
                write!(f, "\nFiles outside the roots that have it too: {}.", self.outside)?;
            }
            self.others.write_unread(f)
        })
    }
}

impl Asker<'_> {
    pub fn references(&self, symbol: &Symbol) -> Result<References, Refusal> {
        let (path, language) = (&symbol.file.path, symbol.file.source.language());
        let by_name = || References::by_name(self.files, symbol, self.run);
        let Some(project) = language.and_then(|it| Project::of(self.files, path, it)) else {
            return by_name();
        };
        let patience = self.patience(self.servers.options.request_time);
        match self.references_in(&project, symbol, &patience) {
            Ok(found) => Ok(found),
            Err(failed @ ServerFault { fault: Fault::Refused(_) | Fault::Stale(_), .. }) => {
                Err(failed.into())
            }
            Err(failed) if patience.next_nap().is_err() => Err(failed.into()),
            Err(failed) => Ok(References { fault: Some(failed.to_string()), ..by_name()? }),
        }
    }

    fn references_in(
        &self,
        project: &Project,
        symbol: &Symbol,
        patience: &Patience<'_>,
    ) -> Result<References, ServerFault> {
        let files = self.files;
        self.ask(project, patience, |session| {
            let survey = symbol.survey(&[&symbol.name], (session, project), self, patience)?;
            symbol.require_one(session, files, patience)?;
            let uses = session.references(files, &symbol.first_place(), patience)?;
            if uses.inside.is_empty() {
                return Err(Fault::Declined("it knows no symbol there".to_owned()));
            }
            let definitions: Vec<_> =
                uses.inside.iter().filter_map(|it| Definition::at(files, it)).collect();
            let leftovers = Leftovers {
                files,
                project,
                name: &symbol.name,
                listed: &uses.inside,
                doubts_strings: false,
                own: &uses.inside,
                definitions: &definitions,
            };
            let others = leftovers.sort(&survey.files, Some(session), patience)?;
            let mut found = References::new(
                Some(session.name().to_owned()),
                Mentions { unread: survey.unread, ..others },
            );
            found.outside = uses.outside.len();
            for of_file in uses.inside.chunk_by(|a, b| a.path == b.path) {
                let source = files.source(&of_file[0].path, &of_file[0].text);
                found.add(
                    &of_file[0].path,
                    &source,
                    of_file.iter().map(|it| it.range.clone()).collect(),
                );
            }
            Ok(found)
        })
    }
}
