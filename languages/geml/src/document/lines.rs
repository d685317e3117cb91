//! Says what a line is, without regard to the lines around it.

use super::attributes::Spelled;

pub(super) struct Line<'a> {
    /// The line without its break.
    pub content: Spelled<'a>,
    /// Where the next line starts.
    pub end: usize,
    pub form: Form<'a>,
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

pub(super) fn lines(text: &str) -> Vec<Line<'_>> {
    let mut end = 0;
    let lines = text.split_inclusive('\n').map(|whole| {
        let line = whole.strip_suffix('\n').unwrap_or(whole);
        let content = Spelled { text: line.strip_suffix('\r').unwrap_or(line), start: end };
        end += whole.len();
        Line { content, end, form: form(content).unwrap_or(Form::Text) }
    });
    lines.collect()
}

fn form(line: Spelled<'_>) -> Option<Form<'_>> {
    match line.text.as_bytes().first() {
        Some(b'=') => fence(line),
        Some(b'#') => heading(line),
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

fn fence(line: Spelled<'_>) -> Option<Form<'_>> {
    let fence = run(line.text, |byte| byte == b'=');
    if fence < 3 {
        return None;
    }
    if line.text.trim_end().len() == fence {
        return Some(Form::Close { fence });
    }
    let rest = after_marker(line, fence)?;
    if rest.text.starts_with('#') {
        return Some(Form::LabelledClose { label: rest.after(1) });
    }
    let kind = &rest.text[..name_length(rest.text)?];
    let object = rest.after(kind.len()).trimmed();
    let braced = object.text.starts_with('{') && object.text.ends_with('}');
    let attributes = braced.then_some(object);
    (braced || object.text.is_empty()).then_some(Form::Open { fence, kind, attributes })
}

fn heading(line: Spelled<'_>) -> Option<Form<'_>> {
    let level = run(line.text, |byte| byte == b'#');
    let rest = after_marker(line, level)?;
    let brace = trailing_object(rest.text);
    let title = brace.map_or(rest, |brace| rest.until(brace).trimmed());
    Some(Form::Heading { level, title, attributes: brace.map(|brace| rest.after(brace)) })
}

/// Where the attribute object that ends `title` starts. A final `{{key}}` is not one.
fn trailing_object(title: &str) -> Option<usize> {
    let mut quoted = false;
    let brace = title.strip_suffix('}')?.rfind(|letter| {
        quoted ^= letter == '"';
        !quoted && matches!(letter, '{' | '}')
    })?;
    let (before, object) = title.split_at(brace);
    let apart = before.is_empty() || before.ends_with(SPACES) || object.starts_with("{#");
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
