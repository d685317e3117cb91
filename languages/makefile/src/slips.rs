//! Finds new lines that make would take, but with a meaning that their indentation gave by mistake.

use std::cell::LazyCell;
use std::collections::HashSet;

use tenon_sdk::{Diagnostic, Severity};

use crate::lines::{Kind, Line};

/// The words of make that no shell has.
#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "ifeq", "ifneq", "ifdef", "ifndef", "endif", "define", "endef", "undefine", "include", "-include",
    "sinclude", "vpath", "override", "unexport",
];

/// With no `previous` text, nothing shows that a line is new, so there are only warnings.
pub(crate) fn find(text: &str, lines: &[Line], previous: Option<&str>) -> Vec<Diagnostic> {
    let tabbed = "the tab makes this a shell command: make's own statements start at the margin";
    let spaced = "a line of a recipe starts with a tab: with spaces, make reads its own statement";
    let Some(previous) = previous else {
        let warning =
            |line: &Line| Diagnostic::new(Severity::Warning, "syntax", spaced, line.code.clone());
        return spaced_commands(text, lines).map(warning).collect();
    };
    let old = LazyCell::new(|| previous.lines().collect::<HashSet<_>>());
    let statements = tabbed_statements(text, lines).map(|line| (line, tabbed));
    let all = statements.chain(spaced_commands(text, lines).map(|line| (line, spaced)));
    all.filter(|(line, _)| !old.contains(line.first(text)))
        .map(|(line, message)| Diagnostic::syntax(message, line.code.clone()))
        .collect()
}

/// The lines of recipes that are make's own statements.
fn tabbed_statements<'a>(text: &'a str, lines: &'a [Line]) -> impl Iterator<Item = &'a Line> {
    // With one shell for all its lines, a recipe may be in any language.
    let is_any_language = text.contains(".ONESHELL");
    let recipes = lines.iter().enumerate().filter(|(_, line)| line.kind == Kind::Recipe);
    let statements = recipes.filter(move |&(index, line)| {
        let code = &text[line.code.clone()];
        let has_recipe = lines.get(index + 1).is_some_and(|next| next.kind == Kind::Recipe);
        !is_any_language && (is_statement(code) || has_recipe && is_head(code))
    });
    statements.map(|(_, line)| line)
}

/// The lines that spaces indent under a rule, and that happen to read as statements of make:
/// `docker build -t app:latest .` as a rule, or `GOOS=linux go build` as an assignment.
fn spaced_commands<'a>(text: &'a str, lines: &'a [Line]) -> impl Iterator<Item = &'a Line> {
    let (mut rule_column, mut follows_gap, mut in_branch) = (None, false, false);
    lines.iter().filter(move |line| {
        let code = &text[line.code.clone()];
        // A conditional that is set off from the rule above it indents statements of its own.
        let may_be_command = rule_column.is_some_and(|rule| column(line) > rule)
            && line.first(text).starts_with(' ')
            && !is_statement(code)
            && !(in_branch && (is_function(code) || code.starts_with("export ")));
        match line.kind {
            Kind::Blank => follows_gap = true,
            Kind::Comment => {}
            Kind::Recipe => follows_gap = false,
            Kind::Conditional(_) if !follows_gap => in_branch = true,
            Kind::Conditional(_) | Kind::Unknown => rule_column = None,
            _ if may_be_command => return true,
            Kind::Rule { .. } => {
                (rule_column, follows_gap, in_branch) = (Some(column(line)), false, false);
            }
            _ => rule_column = None,
        }
        false
    })
}

fn column(line: &Line) -> usize {
    line.code.start - line.whole.start
}

fn is_name(word: &str, others: &str) -> bool {
    !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || others.contains(c))
}

/// Whether `code` is only targets up to a colon that ends a word, unlike `echo Done: a`.
fn is_head(code: &str) -> bool {
    const COMMANDS: &[&str] = &["echo", "printf", "chown", "scp", "rsync", "rclone"];
    let Some((targets, rest)) = code.split_once(':') else { return false };
    let is_target = |word: &str| {
        let bare = word.trim_matches(['$', '(', ')', '-']);
        is_name(word, "_-./%$()")
            && !word.starts_with('-')
            && !COMMANDS.iter().any(|command| bare.eq_ignore_ascii_case(command))
    };
    (rest.is_empty() || rest.starts_with(' '))
        && !targets.is_empty()
        && targets.split_ascii_whitespace().all(is_target)
}

/// Whether `code` is a call of one of the functions that make runs for their effect.
fn is_function(code: &str) -> bool {
    let name = code.strip_prefix("$(").and_then(|call| call.split_once(' '));
    name.is_some_and(|(name, _)| matches!(name, "error" | "warning" | "info" | "eval"))
}

/// Whether `code` is a statement of make that would be of no use to a shell.
fn is_statement(code: &str) -> bool {
    let first = code.split_ascii_whitespace().next().unwrap_or_default();
    let is_target = first.strip_suffix(':').is_some_and(|it| is_name(it, "_-./%$():"))
        || first.split_once(':').is_some_and(|(target, rest)| {
            is_name(target, "_-./%") && !rest.starts_with(['/', '\\'])
        });
    is_target || KEYWORDS.contains(&first) || is_assignment(code)
}

fn is_assignment(code: &str) -> bool {
    let bare = code.strip_prefix("export ").unwrap_or(code);
    let Some((lead, value)) = bare.split_once('=') else { return false };
    let name = lead.trim_end_matches([':', '+', '?', '!']).trim_ascii_end();
    // Each line has a shell of its own, so a lone `A=1` there sets nothing.
    let is_lone = bare == code && is_name(value, "_-./");
    is_name(name, "_") && (name != lead || is_lone)
}
