//! The fourth stage of the write path: whether a new text may take an old one's place.

mod balance;
mod change;
mod definition_lines;
mod duplicates;
mod embedded;
mod excuses;
mod grammar;
mod placeholder;
mod regions;
#[cfg(test)]
mod tests;

use std::cell::{Cell, OnceCell};

use tenon_sdk::{Diagnostic, Document, Severity, Siblings, limits};

use self::balance::Weighed;
use crate::packs::Language;
use crate::refusal::Refusal;
use crate::report::{Listing, Note, Problem};
use crate::structure::{Source, Unparsable};
use crate::text;

pub(crate) use change::{Nearby, judge_ahead, judge_file, learn_validity, with_judge};
pub(crate) use duplicates::new_duplicate;
pub(crate) use embedded::versions;
pub use excuses::Excuses;
pub(crate) use placeholder::refuse_placeholder;

/// What the judge of a language finds in one text.
#[derive(Default)]
pub(crate) struct Findings {
    pub diagnostics: Vec<Diagnostic>,
    /// Whether the judge was the grammar, for want of a strict parser.
    pub by_grammar: bool,
}

impl Findings {
    fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error())
    }

    /// The finding that says which dialect the text is in, if its judge does not know it.
    fn dialect(&self) -> Option<&Diagnostic> {
        self.diagnostics.iter().find(|diagnostic| diagnostic.code == Diagnostic::DIALECT)
    }

    /// The errors behind those at which a strict parser has stopped.
    fn further_errors(&self, source: &Source, document: &Document<'_>) -> Vec<Diagnostic> {
        let has_grammars = self.by_grammar || source.syntax().judges;
        if has_grammars {
            Vec::new()
        } else {
            regions::further(source, document, &self.diagnostics)
        }
    }

    fn fails_to_parse(&self) -> bool {
        self.errors().any(|error| error.severity == Severity::Syntax)
    }
}

/// Checks one text, with no edit behind it.
pub(crate) fn examine(source: &Source, siblings: &dyn Siblings) -> Result<Findings, Refusal> {
    let Some(language) = source.language() else { return Ok(Findings::default()) };
    let document = document(source, language, None, siblings);
    let mut findings = ask_judge(source, language, &document, None)?;
    findings.diagnostics.extend(findings.further_errors(source, &document));
    findings.diagnostics.extend(embedded::findings(source, siblings)?);
    Ok(findings)
}

/// Checks one text as if it had no siblings, and remembers if it is valid whatever they hold.
pub(crate) fn examine_alone(source: &Source) -> Result<Findings, Refusal> {
    let siblings = Document::new("", "", "").siblings;
    examine_unless_known_valid(source, None, siblings)?;
    match source.is_known_valid() {
        true => {
            Ok(Findings { diagnostics: embedded::findings(source, siblings)?, by_grammar: false })
        }
        false => examine(source, siblings),
    }
}

/// What a pack is given to judge.
fn document<'a>(
    source: &'a Source,
    language: &'a Language,
    previous: Option<&'a Source>,
    siblings: &'a dyn Siblings,
) -> Document<'a> {
    let mut document = source.document(language);
    (document.previous, document.siblings) = (previous.map(Source::text), siblings);
    document
}

/// `valid` is an earlier text that is known to have no errors.
fn ask_judge(
    source: &Source,
    language: &Language,
    document: &Document<'_>,
    valid: Option<&Source>,
) -> Result<Findings, Refusal> {
    let strict = language.call(|pack| pack.validate(document))?;
    let asks_grammar = strict.is_none() || source.syntax().judges;
    let mut diagnostics = strict.unwrap_or_default();
    if let Some(index) = diagnostics.iter().position(|found| found.code == limits::CODE) {
        let finding = diagnostics.swap_remove(index);
        return Err(Unparsable::past_limit(source.text(), finding).into());
    }
    let mut findings = Findings { diagnostics, by_grammar: false };
    if asks_grammar && language.grammar().is_some() && findings.dialect().is_none() {
        findings.by_grammar = !findings.diagnostics.iter().any(Diagnostic::is_error);
        findings.diagnostics.extend(grammar::errors(source, language, valid)?);
    }
    Ok(findings)
}

/// [`examine`], spared where the text is known to be valid or the pack can tell from the edit.
fn examine_unless_known_valid(
    source: &Source,
    previous: Option<&Source>,
    siblings: &dyn Siblings,
) -> Result<Findings, Refusal> {
    let Some(language) = source.language().filter(|_| !source.is_known_valid()) else {
        return Ok(Findings::default());
    };
    let siblings = WatchedSiblings { siblings, was_read: Cell::new(false) };
    let document = document(source, language, previous, &siblings);
    let valid = previous.filter(|previous| previous.is_known_valid());
    let stays_valid = valid.is_some() && language.call(|pack| pack.stays_valid(&document))?;
    let findings = if stays_valid {
        Findings::default()
    } else {
        ask_judge(source, language, &document, valid)?
    };
    if findings.diagnostics.is_empty() && !siblings.was_read.get() {
        source.mark_valid();
    }
    Ok(findings)
}

/// Notes whether a verdict rested on other files, which can change while this one does not.
struct WatchedSiblings<'a> {
    siblings: &'a dyn Siblings,
    was_read: Cell<bool>,
}

impl Siblings for WatchedSiblings<'_> {
    fn read(&self, path: &str) -> Option<String> {
        self.was_read.set(true);
        self.siblings.read(path)
    }
}

/// A text that may be written.
#[derive(Default)]
pub(crate) struct Accepted {
    /// The errors that it is allowed to keep.
    pub errors: Option<Listing<Problem>>,
    /// Its new warnings, and how far it could be checked.
    pub notes: Vec<Note>,
}

impl Accepted {
    /// All that the reply should say. `kept` words the errors.
    pub fn into_notes(self, kept: fn(Listing<Problem>) -> Note) -> impl Iterator<Item = Note> {
        self.errors.map(kept).into_iter().chain(self.notes)
    }
}

/// Each finding in `source`, with whether the edit brought it.
fn listing(source: &Source, findings: &[(&Diagnostic, bool)]) -> Listing<Problem> {
    Listing::of(findings.iter(), |(found, is_new)| {
        let problem = Problem::new(source.text(), found, *is_new);
        Problem { line: problem.line + source.nest.lines_above, ..problem }
    })
}

/// Judges new texts for one file against its old one.
pub(crate) struct Judge<'a> {
    path: String,
    /// `None` for a file that is new or empty, which has no errors to excuse.
    old: Option<&'a Source>,
    old_siblings: &'a dyn Siblings,
    new_siblings: &'a dyn Siblings,
    old_findings: OnceCell<Findings>,
}

impl<'a> Judge<'a> {
    pub fn new(
        path: String,
        old: &'a Source,
        old_siblings: &'a dyn Siblings,
        new_siblings: &'a dyn Siblings,
    ) -> Self {
        let old = Some(old).filter(|old| !text::is_blank(old.text()));
        Self { path, old, old_siblings, new_siblings, old_findings: OnceCell::new() }
    }

    /// Accepts `new`, with what the reply should say of it, or refuses it.
    pub fn judge(&self, new: &Source) -> Result<Accepted, Refusal> {
        let mut accepted = self.judge_own_language(new)?;
        self.judge_regions(new, &mut accepted)?;
        Ok(accepted)
    }

    /// The judge of edits to the file's view.
    pub fn of_view(&self) -> Self {
        let old = self.old.map(Source::shown);
        Self { path: self.path.clone(), old, old_findings: OnceCell::new(), ..*self }
    }

    fn judge_own_language(&self, new: &Source) -> Result<Accepted, Refusal> {
        let findings = examine_unless_known_valid(new, self.old, self.new_siblings)?;
        let mut accepted = Accepted { errors: None, notes: self.warnings(new, &findings) };
        if findings.errors().next().is_none() && findings.dialect().is_none() {
            return Ok(accepted);
        }
        let old_findings = self.old_findings()?;
        let mut errors = self.mark_new_errors(new, &findings, old_findings);
        let refusal = |errors: &[(&Diagnostic, bool)], by_grammar| Refusal::Invalid {
            path: self.path.clone(),
            language: new.language().map_or("text", |language| language.name()).to_owned(),
            problems: listing(new, errors),
            by_grammar,
        };
        let is_blocking = |&(error, is_new): &(&Diagnostic, bool)| {
            is_new && self.blocks(new, error, old_findings)
        };
        let blocking: Vec<_> = errors.iter().copied().filter(is_blocking).collect();
        if !blocking.is_empty() {
            return Err(refusal(&blocking, findings.by_grammar));
        }
        if findings.by_grammar || findings.dialect().is_some() {
            let old =
                self.old.map(|source| Weighed { source, diagnostics: &old_findings.diagnostics });
            let weighed = Weighed { source: new, diagnostics: &findings.diagnostics };
            if let Some(error) = balance::worsening(old, weighed) {
                return Err(refusal(&[(&error, true)], false));
            }
            let dialect = findings.dialect().map(|dialect| dialect.message.clone());
            accepted.notes.insert(0, dialect.map_or(Note::GuardedByBalance, Note::Dialect));
        }
        if let Some(language) = new.language().filter(|_| !errors.is_empty()) {
            let further =
                findings.further_errors(new, &document(new, language, None, self.new_siblings));
            let changed = self.changed_lines(new);
            errors
                .extend(further.iter().map(|error| (error, changed.contains(&error.range.start))));
            errors.sort_by_key(|(error, _)| error.range.start);
            accepted.errors = Some(listing(new, &errors));
        }
        Ok(accepted)
    }

    /// The pack's warnings about the lines that the edit changed.
    fn warnings(&self, new: &Source, findings: &Findings) -> Vec<Note> {
        let is_for_the_guard =
            |code: &str| [Diagnostic::DIALECT, Diagnostic::UNBALANCED].contains(&code);
        let mut warnings: Vec<_> = findings
            .diagnostics
            .iter()
            .filter(|found| !found.is_error() && !is_for_the_guard(&found.code))
            .map(|warning| (warning, true))
            .collect();
        if !warnings.is_empty() {
            let changed = self.changed_lines(new);
            warnings.retain(|(warning, _)| changed.contains(&warning.range.start));
        }
        if warnings.is_empty() { Vec::new() } else { vec![Note::Warnings(listing(new, &warnings))] }
    }

    /// The old text is checked only once a new one has failed.
    fn old_findings(&self) -> Result<&Findings, Refusal> {
        if let Some(findings) = self.old_findings.get() {
            return Ok(findings);
        }
        let findings = self
            .old
            .map(|old| examine_unless_known_valid(old, Some(old), self.old_siblings))
            .transpose()?;
        Ok(self.old_findings.get_or_init(|| findings.unwrap_or_default()))
    }

    /// Each error, with whether it is new. An old error excuses one of its code and message, and
    /// errors away from the edit claim those excuses first.
    fn mark_new_errors<'f>(
        &self,
        new: &Source,
        findings: &'f Findings,
        old: &Findings,
    ) -> Vec<(&'f Diagnostic, bool)> {
        let mut excuses = Excuses::new(old.errors().map(|error| (&*error.code, &*error.message)));
        let mut errors: Vec<_> = findings.errors().map(|error| (error, true)).collect();
        let changed = self.changed_lines(new);
        errors.sort_by_key(|(error, _)| changed.contains(&error.range.start));
        for (error, is_new) in &mut errors {
            *is_new = !excuses.claim(&error.code, &error.message);
        }
        errors.sort_by_key(|(error, _)| error.range.start);
        // An old error can hide what follows it from a strict parser, but not from the grammar.
        if old.fails_to_parse() && self.breaks_grammar(new) {
            errors
                .iter_mut()
                .for_each(|(error, is_new)| *is_new |= error.severity == Severity::Syntax);
        }
        errors
    }

    /// The lines of `new` that the edit changed.
    fn changed_lines(&self, new: &Source) -> std::ops::Range<usize> {
        let (_, changed) = text::differing(self.old.map_or("", Source::text), new.text());
        text::line_start(new.text(), changed.start)..text::line_end(new.text(), changed.end)
    }

    /// Whether a new error is one that the old text's state does not excuse.
    fn blocks(&self, new: &Source, error: &Diagnostic, old: &Findings) -> bool {
        match error.severity {
            _ if !old.fails_to_parse() => true,
            Severity::Syntax => self.breaks_grammar(new),
            // A repair uncovers broken rules that were there all along.
            _ => self.changed_lines(new).contains(&error.range.start),
        }
    }

    fn breaks_grammar(&self, new: &Source) -> bool {
        self.old.is_some_and(|old| old.is_broken_in(new))
    }
}

/// The note for a file that no pack checked, if `source` is one.
pub(crate) fn unchecked(source: &Source, by_request: bool) -> Option<Note> {
    source.language().is_none().then_some(if by_request {
        Note::ChecksOff
    } else {
        Note::NoLanguage
    })
}
