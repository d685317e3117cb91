//! Says what a line is, without regard to the lines around it.

use super::Edition;
use super::attributes::Spelled;

pub(super) struct Line<'a> {
    /// The line without its break.
    pub content: Spelled<'a>,
    /// Where the next line starts.
    pub end: usize,
    pub form: Form<'a>,
    /// The first line from this one on that does not end with a backslash, or else the last line.
    pub fold_end: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Form<'a> {
    Blank,
    Text,
    Hidden,
    Open { fence: usize, kind: &'a str, attributes: Option<Spelled<'a>> },
    Close { fence: usize },
    LabelledClose { label: Spelled<'a> },
    Heading { level: usize, title: Spelled<'a>, attributes: Option<Spelled<'a>> },
    Footnote { label: Spelled<'a>, note: Spelled<'a> },
    Item { indent: usize, number: Option<u64>, content: Spelled<'a> },
}

const SPACES: [char; 2] = [' ', '\t'];
const DEEPEST_HEADING: usize = 6;

pub(super) fn lines(text: &str, edition: Edition) -> Vec<Line<'_>> {
    let unmarked = text.strip_prefix('\u{feff}').filter(|_| edition == Edition::Current);
    let unmarked = unmarked.unwrap_or(text);
    let mut end = text.len() - unmarked.len();
    let lines = unmarked.split_inclusive('\n').enumerate().map(|(fold_end, whole)| {
        let line = whole.strip_suffix('\n').unwrap_or(whole);
        let content = Spelled { text: line.strip_suffix('\r').unwrap_or(line), start: end };
        end += whole.len();
        Line { content, end, form: form(content, edition).unwrap_or(Form::Text), fold_end }
    });
    let mut lines: Vec<_> = lines.collect();
    for next in (1..lines.len()).rev() {
        if lines[next - 1].content.text.ends_with('\\') {
            lines[next - 1].fold_end = lines[next].fold_end;
        }
    }
    lines
}

/// The width of a line's indentation, in which a tab counts for four.
pub(super) fn indent_columns(line: &str) -> usize {
    let indent = line.chars().take_while(|letter| SPACES.contains(letter));
    indent.map(|letter| if letter == '\t' { 4 } else { 1 }).sum()
}

/// The form of a line, or of several that are folded into one. `None` for plain text.
pub(super) fn form(line: Spelled<'_>, edition: Edition) -> Option<Form<'_>> {
    match line.text.as_bytes().first() {
        Some(b'=') => fence(line, edition),
        Some(b'#') => heading(line, edition),
        Some(b'[') => footnote(line),
        _ if line.text.trim_start().is_empty() => Some(Form::Blank),
        _ if line.text.trim_start_matches(SPACES).starts_with("%%") => Some(Form::Hidden),
        _ => item(line),
    }
}

/// The number of bytes at the start of `text` that pass `test`.
pub(super) fn run(text: &str, test: impl Fn(u8) -> bool) -> usize {
    text.bytes().take_while(|&byte| test(byte)).count()
}

/// The length of the grammar's NAME at the start of `text`.
fn name_length(text: &str) -> Option<usize> {
    text.starts_with(|letter: char| letter.is_ascii_alphabetic())
        .then(|| run(text, |byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte)))
}

/// What follows a marker of `length` bytes and the space that it needs.
fn after_marker(line: Spelled<'_>, length: usize) -> Option<Spelled<'_>> {
    let rest = line.after(length);
    rest.text.starts_with(SPACES).then(|| rest.trimmed())
}

fn fence(line: Spelled<'_>, edition: Edition) -> Option<Form<'_>> {
    let fence = run(line.text, |byte| byte == b'=');
    if fence < 3 {
        return None;
    }
    if line.text.trim_end().len() == fence {
        return Some(Form::Close { fence });
    }
    let rest = match edition {
        Edition::Current => line.after(fence).after_folds(),
        Edition::Earlier => after_marker(line, fence)?,
    };
    if rest.text.starts_with('#') {
        return Some(Form::LabelledClose { label: rest.after(1) });
    }
    let kind = &rest.text[..name_length(rest.text)?];
    let object = rest.after(kind.len()).after_folds();
    let braced = object.text.starts_with('{') && object.text.ends_with('}');
    let attributes = braced.then_some(object);
    (braced || object.text.is_empty()).then_some(Form::Open { fence, kind, attributes })
}

fn heading(line: Spelled<'_>, edition: Edition) -> Option<Form<'_>> {
    let level = run(line.text, |byte| byte == b'#');
    let is_current = edition == Edition::Current;
    if is_current && level > DEEPEST_HEADING {
        return None;
    }
    let rest = after_marker(line, level)?;
    let brace =
        trailing_object(rest.text, is_current).or_else(|| trailing_object(rest.text, false));
    let title = brace.map_or(rest, |brace| rest.until(brace).trimmed());
    Some(Form::Heading { level, title, attributes: brace.map(|brace| rest.after(brace)) })
}

/// Where the attribute object that ends `title` starts. A final `{{key}}` is not one.
fn trailing_object(title: &str, has_escapes: bool) -> Option<usize> {
    let mut quoted = false;
    let is_escaped =
        |at| title[..at].bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1;
    let (brace, _) = title.strip_suffix('}')?.char_indices().rfind(|&(at, letter)| {
        quoted ^= letter == '"' && !(has_escapes && is_escaped(at));
        !quoted && matches!(letter, '{' | '}')
    })?;
    let (before, object) = title.split_at(brace);
    let apart =
        before.is_empty() || before.ends_with([' ', '\t', '\n']) || object.starts_with("{#");
    (object.starts_with('{') && apart && !before.ends_with('\\')).then_some(brace)
}

fn footnote(line: Spelled<'_>) -> Option<Form<'_>> {
    let length = line.text.strip_prefix("[^")?.find(['[', ']'])?;
    let (label, rest) = (line.after(2).until(length).trimmed(), line.after(2 + length));
    (rest.text.starts_with("]:") && !label.text.is_empty())
        .then(|| Form::Footnote { label, note: rest.after(2).trimmed() })
}

fn item(line: Spelled<'_>) -> Option<Form<'_>> {
    let indent = run(line.text, |byte| byte == b' ' || byte == b'\t');
    let rest = line.after(indent);
    let digits = run(rest.text, |byte| byte.is_ascii_digit());
    let number = match (digits, rest.text.as_bytes().get(digits)?) {
        (0, b'-' | b'*') => None,
        (1.., b'.') => Some(rest.text[..digits].parse().unwrap_or(u64::MAX)),
        _ => return None,
    };
    Some(Form::Item { indent, number, content: after_marker(rest, digits + 1)? })
}
