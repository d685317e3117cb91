//! What a reply says of a change's type errors.

use std::fmt;

use crate::meaning::fault::Fault;
use crate::report::{LISTED, Problem};

/// The room for naming the files of the errors that are only counted.
const FILE_LIST_BYTES: usize = 8000;

/// What one server found. `Display` tells it, and what it did not check.
#[derive(Debug)]
#[non_exhaustive]
pub struct TypeErrors {
    /// The server's name.
    pub server: String,
    /// Each error that the change introduced, with its file.
    pub errors: Vec<(String, Problem)>,
    /// How many old errors are still on lines that the change rewrote.
    pub(super) kept: usize,
    /// How many files of the language lie in other projects.
    pub(super) elsewhere: usize,
    pub(super) shortfall: Option<Shortfall>,
}

/// Why there may be more.
#[derive(Debug)]
pub(super) enum Shortfall {
    Failed(Fault),
    /// The change is local, so only the files that name it were asked about.
    Distant {
        checked: usize,
        unchecked: usize,
    },
    OutOfTime {
        checked: usize,
        unchecked: usize,
    },
    Declined {
        checked: usize,
        unchecked: usize,
    },
    /// A dry run, for a server that checks the disk.
    Unwritten,
    /// A dry run that moves or deletes a file, or makes a folder.
    UnwrittenFiles,
    /// The project has this many errors, and its state before was never checked.
    NoBaseline(usize),
}

impl TypeErrors {
    pub(super) fn new(server: &str) -> Self {
        Self {
            server: server.to_owned(),
            errors: Vec::new(),
            kept: 0,
            elsewhere: 0,
            shortfall: None,
        }
    }

    pub(super) fn failed(server: String, fault: Fault) -> Self {
        Self { shortfall: Some(Shortfall::Failed(fault)), ..Self::new(&server) }
    }

    /// Whether every file of the language was checked.
    pub fn is_complete(&self) -> bool {
        self.shortfall.is_none() && self.elsewhere == 0
    }

    fn write_errors(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (server, count) = (&self.server, self.errors.len());
        if count == 0 {
            return write!(f, "Types: {server} finds nothing new.");
        }
        write!(
            f,
            "Warning: {server} finds {count} new type error{}:",
            if count == 1 { "" } else { "s" }
        )?;
        let (listed, rest) = self.errors.split_at(count.min(LISTED));
        listed.iter().try_for_each(|(path, problem)| write!(f, "\n  {path}, {problem}"))?;
        if !rest.is_empty() {
            write!(f, "\n  and {} more, which `check` lists:", rest.len())?;
        }
        let (mut files, mut used) = (rest.chunk_by(|a, b| a.0 == b.0), 0);
        while let Some(of_file) = files.next() {
            let entry = format!(" {} ({})", of_file[0].0, of_file.len());
            used += entry.len();
            if used > FILE_LIST_BYTES {
                return write!(f, " and {} more files", files.count() + 1);
            }
            f.write_str(&entry)?;
        }
        Ok(())
    }
}

impl fmt::Display for TypeErrors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_findings(f)?;
        if self.kept > 0 {
            write!(
                f,
                "\nOld errors that are still on the changed lines: {}. `check` lists them.",
                self.kept
            )?;
        }
        if self.elsewhere > 0 {
            write!(f, "\nFiles not checked, as they are in other projects: {}.", self.elsewhere)?;
        }
        Ok(())
    }
}

impl TypeErrors {
    fn write_findings(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LATER: &str = "`check` gives them later.";
        let server = &self.server;
        let mut then = |rest: fmt::Arguments<'_>| {
            self.write_errors(f)?;
            write!(f, "{}{rest}", if self.errors.is_empty() { " " } else { "\n" })
        };
        match &self.shortfall {
            None => self.write_errors(f),
            Some(Shortfall::Distant { checked, unchecked }) => then(format_args!(
                "Files not checked, as they do not name what changed: {unchecked} of {}. `check` covers them.",
                checked + unchecked
            )),
            Some(Shortfall::OutOfTime { checked, unchecked }) => then(format_args!(
                "Files not checked, as their results are not ready: {unchecked} of {}. {LATER}",
                checked + unchecked
            )),
            Some(Shortfall::Declined { checked, unchecked }) => then(format_args!(
                "Files not checked, as it declines some: {unchecked} of {}.",
                checked + unchecked
            )),
            Some(Shortfall::Unwritten) => {
                then(format_args!("Most types are not checked until the change is written."))
            }
            Some(Shortfall::UnwrittenFiles) => {
                write!(
                    f,
                    "Types were not checked: {server} sees a file come or go only once it has."
                )
            }
            Some(Shortfall::NoBaseline(count)) => write!(
                f,
                "Warning: {server} finds errors in the project ({count}). Which are new was not \
                 checked, as it had not seen the state before. `check` lists them."
            ),
            Some(Shortfall::Failed(fault @ (Fault::Late(_) | Fault::Stale(_)))) => {
                write!(
                    f,
                    "Type errors are not ready, so types were not checked: {server} {fault}. {LATER}"
                )
            }
            Some(Shortfall::Failed(fault)) => {
                write!(f, "Types were not checked: {server} {fault}.")
            }
        }
    }
}
