//! A short diff with line numbers, whose cost follows the size of the change.
//!
//! ```text
//!  11| fn total(&self) -> u32 {
//! -12|     self.sum
//! +12|     self.sum + self.tax
//!  13| }
//! ```
//!
//! A removed line has its old number, and every other line its new one.

mod line;
mod window;

use std::collections::HashSet;
use std::fmt;
use std::ops::Range;

use anstyle::{AnsiColor, Style};
use serde::{Serialize, Serializer};
use tenon_engine::internal::text::common_prefix;
use tenon_engine::internal::text::diff::{self, DiffOp, DiffTag, Effort};

use line::Look;
pub(crate) use line::excerpt;
use window::Window;

/// A longer run of removed or added lines shows only its two ends.
const RUN_LIMIT: usize = 24;
/// Leaves room in a reply for the outcome and its notes.
const BYTE_LIMIT: usize = 12_000;

/// How a file changed, abridged for reading. It is not a patch. `{:#}` prints it in colour.
#[derive(Clone, Debug, Default)]
pub struct Diff {
    rows: Vec<Row>,
    bytes: usize,
}

#[derive(Clone, Debug)]
enum Row {
    Line { sign: char, number: usize, text: String },
    Gap(String),
}

/// The removed or the added lines of one change.
#[derive(Clone, Copy)]
struct Run<'a> {
    sign: char,
    first_number: usize,
    lines: &'a [&'a str],
}

impl Diff {
    /// Compares two texts by line.
    pub fn between(before: &str, after: &str) -> Self {
        Self::focused(before, after, None)
    }

    /// The same, but away from `focus`, lines of `after` from 0, it only counts the changes that
    /// are all whitespace.
    pub(crate) fn focused(before: &str, after: &str, focus: Option<&[Range<usize>]>) -> Self {
        let mut diff = Self::default();
        let mut respaced = 0;
        if before == after {
            return diff;
        }
        let Window { first_number, old, new } = Window::around_changes(before, after);
        let steps = diff::diff(&old, &new, Effort::Display);
        for hunk in diff::group_diff_ops(slid_down(steps, &old, &new), 1) {
            if focus
                .is_some_and(|focus| is_far_respacing(&hunk, &old, &new, first_number - 1, focus))
            {
                respaced += 1;
                continue;
            }
            if !diff.rows.is_empty() {
                diff.rows.push(Row::Gap(String::new()));
            }
            for (tag, old_range, new_range) in hunk.iter().map(|step| step.as_tag_tuple()) {
                let (old_number, new_number) =
                    (first_number + old_range.start, first_number + new_range.start);
                if diff.bytes > BYTE_LIMIT {
                    diff.rows.push(Row::Gap(format!(" read from line {new_number} for the rest")));
                    return diff;
                }
                let removed = Run { sign: '-', first_number: old_number, lines: &old[old_range] };
                let added = Run { sign: '+', first_number: new_number, lines: &new[new_range] };
                if tag == DiffTag::Equal {
                    for (line, number) in added.lines.iter().zip(new_number..) {
                        diff.push_line(' ', number, line::context(line));
                    }
                } else {
                    diff.push_run(removed, added);
                    diff.push_run(added, removed);
                }
            }
        }
        if respaced > 0 {
            diff.rows.push(Row::Gap(format!(
                " hunks elsewhere that change only whitespace: {respaced}"
            )));
        }
        diff
    }

    /// Whether the texts were the same.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    fn push_run(&mut self, run: Run<'_>, other: Run<'_>) {
        let endings = |run: Run<'_>| -> HashSet<&str> {
            run.lines.iter().map(|text| line::split_ending(text).1).collect()
        };
        let marks_ending = !other.lines.is_empty() && endings(run) != endings(other);
        let other_words: HashSet<String> =
            shown_lines(other.lines).map(|(_, text)| line::without_whitespace(text)).collect();
        let mut next_index = 0;
        for (index, text) in shown_lines(run.lines) {
            if index > next_index {
                self.rows.push(Row::Gap(format!(" {} more lines", index - next_index)));
            }
            next_index = index + 1;
            let counterpart = other.lines.get(index).copied();
            let is_respaced = other_words.contains(&line::without_whitespace(text));
            let (body, ending) = line::split_ending(text);
            let paired = counterpart.map(line::split_ending);
            let look = Look {
                counterpart,
                marks_spaces: is_respaced && paired.is_none_or(|pair| pair.0 != body),
                marks_ending: marks_ending
                    || paired.is_some_and(|pair| pair.1 != ending && is_respaced),
            };
            self.push_line(run.sign, run.first_number + index, line::changed(text, look));
        }
    }

    fn push_line(&mut self, sign: char, number: usize, text: String) {
        self.bytes += text.len() + "+12345| \n".len();
        self.rows.push(Row::Line { sign, number, text });
    }
}

fn is_far_respacing(
    hunk: &[DiffOp],
    old: &[&str],
    new: &[&str],
    skipped_lines: usize,
    focus: &[Range<usize>],
) -> bool {
    let (Some(first), Some(last)) = (hunk.first(), hunk.last()) else { return false };
    let (old_lines, new_lines) = (
        first.old_range().start..last.old_range().end,
        first.new_range().start..last.new_range().end,
    );
    let is_near = |edit: &Range<usize>| {
        edit.start <= skipped_lines + new_lines.end && skipped_lines + new_lines.start <= edit.end
    };
    let unspaced = |lines: &[&str]| line::without_whitespace(&lines.concat());
    !focus.iter().any(is_near) && unspaced(&old[old_lines]) == unspaced(&new[new_lines.clone()])
}

/// Moves each pure removal or addition as far down as equal lines allow, so that a deleted function
/// shows with its own closing brace and not the one before it.
fn slid_down(steps: Vec<DiffOp>, old: &[&str], new: &[&str]) -> Vec<DiffOp> {
    let mut slid = Vec::new();
    let mut steps = steps.into_iter().peekable();
    while let Some(step) = steps.next() {
        let (tag, gone, came) = step.as_tag_tuple();
        let Some(DiffOp::Equal { old_index, new_index, len }) = steps.peek_mut() else {
            slid.push(step);
            continue;
        };
        let by = match tag {
            DiffTag::Delete => common_prefix(&old[gone.start..], &old[*old_index..][..*len]),
            DiffTag::Insert => common_prefix(&new[came.start..], &new[*new_index..][..*len]),
            _ => 0,
        };
        (*old_index, *new_index, *len) = (*old_index + by, *new_index + by, *len - by);
        let (old_index, new_index) = (gone.start, came.start);
        match slid.last_mut() {
            Some(DiffOp::Equal { len, .. }) => *len += by,
            _ if by > 0 => slid.push(DiffOp::Equal { old_index, new_index, len: by }),
            _ => {}
        }
        let (old_index, new_index) = (old_index + by, new_index + by);
        slid.push(match tag {
            DiffTag::Delete => DiffOp::Delete { old_index, old_len: gone.len(), new_index },
            DiffTag::Insert => DiffOp::Insert { old_index, new_index, new_len: came.len() },
            _ => step,
        });
    }
    slid
}

fn shown_lines<'a>(lines: &'a [&'a str]) -> impl Iterator<Item = (usize, &'a str)> {
    let head = if lines.len() > RUN_LIMIT { RUN_LIMIT * 2 / 3 } else { lines.len() };
    let tail = lines.len().saturating_sub(RUN_LIMIT / 6).max(head);
    (0..head).chain(tail..lines.len()).map(|index| (index, lines[index]))
}

impl fmt::Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |row: &Row| match row {
            Row::Line { number, .. } => number.checked_ilog10().unwrap_or(0) as usize + 1,
            Row::Gap(_) => 0,
        };
        let width = self.rows.iter().map(digits).max().unwrap_or(0);
        for (index, row) in self.rows.iter().enumerate() {
            if index > 0 {
                f.write_str("\n")?;
            }
            match row {
                Row::Gap(note) => write!(f, " …{note}")?,
                Row::Line { sign, number, text } => {
                    let style = match sign {
                        '-' if f.alternate() => AnsiColor::Red.on_default(),
                        '+' if f.alternate() => AnsiColor::Green.on_default(),
                        _ => Style::new(),
                    };
                    let space = if text.is_empty() { "" } else { " " };
                    write!(f, "{style}{sign}{number:>width$}|{space}{text}{style:#}")?;
                }
            }
        }
        Ok(())
    }
}

impl Serialize for Diff {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::Diff;

    #[track_caller]
    fn check(before: &str, after: &str, expected: &str) {
        assert_eq!(Diff::between(before, after).to_string(), expected);
    }

    #[test]
    fn changes_have_numbers_and_one_line_of_context() {
        check("a\n", "a\n", "");
        check("", "a\n", "+1| a");
        check("a\na\n", "a\n", " 1| a\n-2| a");
        check("é\n", "è\n", "-1| é\n+1| è");
        check("a\nb\nc\nd\ne\n", "a\nb\nX\nd\ne\n", " 2| b\n-3| c\n+3| X\n 4| d");
        check("a\nb\nc\nd\ne\n", "X\na\nb\nc\nd\n", "+1| X\n 2| a\n …\n 5| d\n-5| e");
        check(
            "a\nf\n}\ng\n}\nh\n",
            "A\nf\n}\nh\n",
            "-1| a\n+1| A\n 2| f\n 3| }\n-4| g\n-5| }\n 4| h",
        );
    }

    #[test]
    fn invisible_changes_are_marked() {
        check("\ta b\n", "  a b\n", "-1| →a·b\n+1| ··a·b");
        check("a\n", "b c \n", "-1| a\n+1| b c·");
        check("a b\r\n", "a b\n", "-1| a b<CRLF>\n+1| a b<LF>");
        check("a\n", "a", "-1| a<LF>\n+1| a<no line break>");
        check("a\r\n", "b\r\n", "-1| a\n+1| b");
        check("a\n", "\x1b[2J\n", "-1| a\n+1| \\u{1b}[2J");
    }

    #[test]
    fn a_long_line_is_clipped_around_its_change() {
        let line = |middle| format!("{}{middle}{}\n", "é".repeat(5000), "z".repeat(5000));
        let diff = Diff::between(&line("old"), &line("new")).to_string();
        assert!(diff.len() < 500 && diff.contains("éoldz") && diff.contains("énewz"), "{diff}");
    }

    #[test]
    fn a_large_change_is_abridged() {
        let text = |step| -> String {
            (0..9000)
                .map(|n| if n % step == 0 { format!("{step}\n") } else { format!("n{n}\n") })
                .collect()
        };
        assert!(Diff::between("", &text(7)).to_string().contains("… 8980 more lines"));
        let scattered = Diff::between(&text(7), &text(11)).to_string();
        assert!(scattered.len() < 16_000 && scattered.contains('…'), "{scattered}");
    }
}
