//! Finds the errors for which GNU make stops, as far as they show without expanding anything.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::ops::Range;

use tenon_sdk::{Diagnostic, Document, Severity};

use crate::lines::{self, Branch, Kind, Line, first_word, foreign_word};
use crate::{references, slips};

pub(crate) fn validate(document: &Document<'_>) -> Vec<Diagnostic> {
    let (text, lines) = (document.text, lines::lines(document.text));
    let mut found = unmatched(text, &lines);
    // An edit cannot turn a plain file into a dialect.
    let was_one = |old| dialect(document, old, &lines::lines(old)).is_some();
    if let Some(name) =
        dialect(document, text, &lines).filter(|_| document.previous.is_none_or(was_one))
    {
        let halves = found.into_iter().map(|it| Diagnostic::unbalanced(it.message, it.range));
        return [Diagnostic::dialect(name)].into_iter().chain(halves).collect();
    }
    let old = LazyCell::new(|| document.previous.map(|old| old.lines().collect()));
    let (mut depth, mut may_be_in_rule) = (0_usize, false);
    for line in &lines {
        // Make does not read a branch that is not taken, and an expansion can start a rule.
        let is_excused = line.has_prefix && (depth > 0 || may_be_in_rule);
        found.extend(error(text, line, is_excused));
        if depth > 0 && !may_be_in_rule && line.is_orphan() {
            found.push(orphan_in_branch(line, text, Option::as_ref(&old)));
        }
        match line.kind {
            Kind::Conditional(Branch::If) => depth += 1,
            Kind::Conditional(Branch::End) => depth = depth.saturating_sub(1),
            Kind::Blank | Kind::Comment | Kind::Conditional(_) => {}
            _ if is_excused => {}
            _ => may_be_in_rule = line.kind == Kind::Expansion && !line.has_prefix,
        }
    }
    found.extend(slips::find(text, &lines, document.previous));
    found.sort_by_key(|error| error.range.start);
    found
}

/// Make stops here only if it takes the branch. So a file may have such a line, but not gain one.
fn orphan_in_branch(line: &Line, text: &str, old: Option<&HashSet<&str>>) -> Diagnostic {
    let message = "this line of a recipe follows no rule, so make stops if it takes this branch";
    let mut found = Diagnostic::syntax(message, line.code.clone());
    if old.is_none_or(|old| old.contains(line.first(text))) {
        found.severity = Severity::Warning;
    }
    found
}

fn dialect(document: &Document<'_>, text: &str, lines: &[Line]) -> Option<&'static str> {
    if matches!(document.extension(), "am" | "in") {
        return Some("a template for Autotools or the like");
    }
    let statements =
        lines.iter().filter(|line| !matches!(line.kind, Kind::Recipe | Kind::Definition));
    statements.map(|line| &text[line.code.clone()]).find_map(|code| match foreign_word(code) {
        Some(_) if code.starts_with('!') => Some("for NMAKE"),
        Some(_) => Some("for BSD make"),
        None => ["{{", "{%", "<%"].iter().any(|tag| code.starts_with(tag)).then_some("a template"),
    })
}

fn error(text: &str, line: &Line, is_excused: bool) -> Option<Diagnostic> {
    let code = &text[line.code.clone()];
    let is_text = matches!(line.kind, Kind::Definition);
    if let Some(at) = references::unclosed(code).filter(|_| !is_text) {
        let start = line.code.start + at;
        let message = format!("`{}` is never closed", &code[at..at + 2]);
        return Some(Diagnostic::syntax(message, start..start + 2));
    }
    let message = match &line.kind {
        Kind::Conditional(branch) => return malformed(code, *branch, &line.code),
        _ if is_excused => return None,
        _ if line.is_orphan() => "this line of a recipe follows no rule",
        Kind::Unknown if line.code.start > line.whole.start => {
            "missing separator: a line of a recipe starts with a tab, not with spaces"
        }
        Kind::Unknown => "missing separator: this is no rule, assignment or directive",
        Kind::Define(name) if name.is_empty() => "this variable has no name",
        Kind::Assignment { equals } => misnamed(&text[line.code.start..*equals])?,
        _ => return None,
    };
    Some(Diagnostic::syntax(message, line.code.clone()))
}

/// What is wrong with the text before an assignment's `=`.
fn misnamed(lead: &str) -> Option<&'static str> {
    let name = lead.trim_end_matches([':', '+', '?', '!']).trim_ascii_end();
    let is_modifier =
        |word: &&str| ["export", "unexport", "override", "private", "\\"].contains(word);
    let words = name.split_ascii_whitespace().filter(|word| !is_modifier(word));
    if name.is_empty() {
        Some("this variable has no name")
    } else if !name.contains(['$', ':']) && words.count() > 1 && !name.starts_with("export") {
        Some("missing separator: a variable's name has no spaces, and a recipe starts with a tab")
    } else {
        None
    }
}

fn malformed(code: &str, branch: Branch, range: &Range<usize>) -> Option<Diagnostic> {
    let (word, rest) = first_word(code);
    let is_sound = match word {
        "ifeq" | "ifneq" if rest.starts_with('(') => rest.contains(',') && rest.contains(')'),
        "ifeq" | "ifneq" => rest.starts_with(['"', '\'', '\\']),
        "ifdef" | "ifndef" => true,
        "else" | "endif" => branch != Branch::If,
        _ => false,
    };
    (!is_sound).then(|| Diagnostic::syntax("GNU make has no such conditional", range.clone()))
}

/// Each conditional or `define` that lacks its other half.
fn unmatched(text: &str, lines: &[Line]) -> Vec<Diagnostic> {
    let (mut found, mut open, mut define) = (Vec::new(), Vec::new(), None);
    for line in lines {
        let error = |message: &str| Diagnostic::syntax(message, line.code.clone());
        match line.kind {
            Kind::Conditional(Branch::If) => open.push((error("this has no `endif`"), false)),
            Kind::Conditional(Branch::Else) => match open.last_mut() {
                Some((_, true)) => found.push(error("this conditional already has its `else`")),
                Some((_, has_else)) => *has_else = &text[line.code.clone()] == "else",
                None => found.push(error("this `else` is in no conditional")),
            },
            Kind::Conditional(Branch::End) if open.pop().is_none() => {
                found.push(error("this `endif` closes nothing"));
            }
            Kind::Define(_) => define = Some(error("this has no `endef`")),
            Kind::Endef if define.take().is_none() => {
                found.push(error("this `endef` closes nothing"))
            }
            _ => {}
        }
    }
    found.extend(open.into_iter().map(|(error, _)| error).chain(define));
    found
}
