//! One hunk of a patch, and how its lines are read.

use super::malformed;
use crate::refusal::Refusal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sign {
    Context,
    Removed,
    Added,
}

#[derive(Debug)]
pub(super) struct Line {
    pub sign: Sign,
    /// With its line break, unless the patch says that it has none.
    pub text: String,
}

#[derive(Debug, Default)]
pub(super) struct Hunk {
    pub lines: Vec<Line>,
    /// The number that its header gives its first old line, or the line above one that has none.
    pub start: Option<usize>,
    /// How many old and new lines its header counts.
    pub counts: Option<(usize, usize)>,
    /// The lines above it that its headers quote, outermost first.
    pub headings: Vec<String>,
    /// Whether it says that it is at the end of the file.
    pub is_at_end: bool,
}

impl Hunk {
    /// Reads `@@ -1,2 +1,3 @@ heading`, of which any part after the first `@@` may be missing.
    pub fn add_header(&mut self, line: &str) {
        let rest = line.trim_start_matches('@').trim();
        let (numbers, heading) = match rest.split_once("@@") {
            Some((numbers, heading)) => (numbers, heading),
            None if range(rest, '-').is_some() => (rest, ""),
            None => ("", rest),
        };
        let (old, new) =
            (range(numbers, '-'), numbers.find('+').and_then(|at| range(&numbers[at..], '+')));
        self.start = old.map(|(start, _)| start);
        self.counts = old.zip(new).map(|((_, old), (_, new))| (old, new));
        self.headings.extend(Some(heading.trim().to_owned()).filter(|heading| !heading.is_empty()));
    }

    /// Takes `line` if it can be a hunk's. An empty one is a blank line of context.
    pub fn add_line(&mut self, line: &str) -> bool {
        let sign = match line.bytes().next() {
            None | Some(b' ') => Sign::Context,
            Some(b'\r') if line.len() == 1 => {
                self.lines.push(Line { sign: Sign::Context, text: "\r\n".to_owned() });
                return true;
            }
            Some(b'-') => Sign::Removed,
            Some(b'+') => Sign::Added,
            // `\ No newline at end of file`, in any language.
            Some(b'\\') if line.starts_with("\\ ") => {
                return self
                    .lines
                    .last_mut()
                    .is_some_and(|last| last.text.ends_with('\n') && last.text.pop().is_some());
            }
            Some(_) => return false,
        };
        self.lines.push(Line { sign, text: format!("{}\n", line.get(1..).unwrap_or_default()) });
        true
    }

    /// Ends a hunk whose last `empty` lines were empty in the patch. Those only part it from what
    /// follows, unless its counts want them. `index` is where it started.
    pub fn finish(&mut self, empty: usize, index: usize) -> Result<(), Refusal> {
        let (old, new) = (self.old().count(), self.new_lines().count());
        let surplus =
            (0..=empty).find(|surplus| self.counts == Some((old - surplus, new - surplus)));
        self.lines.truncate(self.lines.len() - surplus.unwrap_or(empty));
        if self.lines.is_empty() { Err(malformed(index, "this hunk has no lines")) } else { Ok(()) }
    }

    pub fn old(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().filter(|line| line.sign != Sign::Added).map(|line| line.text.as_str())
    }

    pub fn new_lines(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().filter(|line| line.sign != Sign::Removed).map(|line| line.text.as_str())
    }

    /// Whether its header is that of a new file.
    pub fn starts_a_file(&self) -> bool {
        self.start == Some(0) && self.old().next().is_none()
    }
}

/// The text of `lines`. Only the last may lack its break, whatever the patch says of the others.
pub(super) fn joined<'a>(lines: impl IntoIterator<Item = &'a str>) -> String {
    lines.into_iter().fold(String::new(), |text, line| {
        if text.is_empty() || text.ends_with('\n') { text + line } else { text + "\n" + line }
    })
}

/// The start and count in `-3,2 …`.
fn range(text: &str, sign: char) -> Option<(usize, usize)> {
    let word = text.trim_start().strip_prefix(sign)?.split_whitespace().next()?;
    let (start, count) = word.split_once(',').unwrap_or((word, "1"));
    Some((start.parse().ok()?, count.parse().ok()?))
}
