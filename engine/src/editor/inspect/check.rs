//! Judges files as they are on disk.

use super::{Skipped, in_parallel};
use crate::editor::{Editor, Run};
use crate::meaning::Progress;
use crate::read::RootedPath;
use crate::refusal::Refusal;
use crate::report::Problem;
use crate::structure::Source;
use crate::validate::{self, Nearby};

/// Placing a problem scans the text before it, so a file's flood of them is only counted.
const MOST_PROBLEMS: usize = 1000;

/// What a check found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checked {
    /// The file or folder that was asked for.
    pub path: String,
    /// Whether that is a folder.
    pub is_folder: bool,
    /// Each file that a pack judged, in order.
    pub files: Vec<CheckedFile>,
    /// How many files no pack claims.
    pub unclaimed: usize,
    /// What could not be judged.
    pub skipped: Vec<Skipped>,
    /// What a language server left unchecked, and why.
    pub notes: Vec<String>,
}

/// The verdict on one file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckedFile {
    /// Where it is.
    pub path: String,
    /// The language that it was judged as.
    pub language: String,
    /// How many errors it has.
    pub errors: usize,
    /// How many warnings it has.
    pub warnings: usize,
    /// The first 1,000 of both, in order.
    pub problems: Vec<Problem>,
}

impl Editor {
    /// Checks a file, or every file under a folder that is not ignored.
    pub fn check(&self, path: &str, run: &Run) -> Result<Checked, Refusal> {
        let asked = self.roots.resolve(path)?;
        let is_folder = asked.is_dir();
        let (verdicts, mut skipped) = if is_folder {
            let (files, skipped) = self.files_under(&asked, run)?;
            let check = |path: &_| self.check_in_bulk(path).map_err(|why| Skipped::new(path, why));
            (in_parallel(&files, run, check)?, skipped)
        } else {
            let (path, source) = self.open_to_inspect(path)?;
            (vec![Ok(self.check_source(&path, &source)?)], Vec::new())
        };
        let (mut files, mut unclaimed) = (Vec::new(), 0);
        for verdict in verdicts {
            match verdict {
                Ok(Some(file)) => files.push(file),
                Ok(None) => unclaimed += 1,
                Err(file) => skipped.push(file),
            }
        }
        Ok(Checked {
            path: asked.to_string(),
            is_folder,
            files,
            unclaimed,
            skipped,
            notes: Vec::new(),
        })
    }

    /// [`check`](Self::check), with the type errors of the files that parse, where servers are in use.
    pub fn check_with_types(
        &self,
        path: &str,
        run: &Run,
        progress: Progress<'_>,
    ) -> Result<Checked, Refusal> {
        let mut checked = self.check(path, run)?;
        let Some(asker) = self.asker(run, progress) else { return Ok(checked) };
        let valid = checked.files.iter_mut().filter(|file| file.errors == 0);
        let valid: Vec<_> =
            valid.filter_map(|file| Some((self.roots.resolve(&file.path).ok()?, file))).collect();
        let (mut found, notes) =
            asker.all_errors(valid.iter().map(|(path, _)| path.clone()).collect())?;
        for (path, file) in valid {
            let errors = found.remove(&path).unwrap_or_default();
            file.errors = errors.len();
            file.problems.extend(errors);
            file.problems.sort_by_key(|problem| (problem.line, problem.column));
            file.problems.truncate(MOST_PROBLEMS);
        }
        Ok(Checked { notes, ..checked })
    }

    fn check_in_bulk(&self, path: &RootedPath) -> Result<Option<CheckedFile>, Refusal> {
        let is_claimed_by_name = || self.packs.for_file(path.absolute(), "").is_some();
        match self.read_in_bulk(path) {
            Ok(Some(source)) => self.check_source(path, &source),
            Err(error) if is_claimed_by_name() => Err(error.into()),
            Ok(None) | Err(_) => Ok(None),
        }
    }

    /// `None` where no pack claims the file.
    fn check_source(
        &self,
        path: &RootedPath,
        source: &Source,
    ) -> Result<Option<CheckedFile>, Refusal> {
        let Some(language) = source.language() else { return Ok(None) };
        let siblings = Nearby { roots: &self.roots, of: path, change: None };
        let mut found = validate::examine(source, &siblings)?.diagnostics;
        found.sort_by_key(|diagnostic| diagnostic.range.start);
        let errors = found.iter().filter(|diagnostic| diagnostic.is_error()).count();
        let placed = |diagnostic| Problem::new(source.text(), diagnostic, false);
        Ok(Some(CheckedFile {
            path: path.to_string(),
            language: language.name().to_owned(),
            errors,
            warnings: found.len() - errors,
            problems: found.iter().take(MOST_PROBLEMS).map(placed).collect(),
        }))
    }
}
