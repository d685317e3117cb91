//! The second phase of inline parsing: pairs the runs of `*` and `~~` in literal text.

use std::ops::Range;

use super::flow::{Inline, Style, push_text};
use super::lines::run;

struct Run {
    mark: u8,
    range: Range<usize>,
    can_open: bool,
    can_close: bool,
    /// How many of its marks are not paired.
    left: usize,
    /// The number of styles that end here.
    ends: usize,
    /// The styles that start here, innermost first.
    starts: Vec<Style>,
}

/// Adds `text` to `inlines`, with its emphasis resolved.
pub(super) fn resolve(text: &str, inlines: &mut Vec<Inline>) {
    let mut runs = runs(text);
    pair(&mut runs);
    let mut at = 0;
    for run in runs {
        push_text(inlines, &text[at..run.range.start]);
        inlines.extend(std::iter::repeat_n(Inline::End, run.ends));
        push_text(inlines, &text[run.range.start..][..run.left]);
        inlines.extend(run.starts.into_iter().rev().map(Inline::Start));
        at = run.range.end;
    }
    push_text(inlines, &text[at..]);
}

fn runs(text: &str) -> Vec<Run> {
    let (mut runs, mut end) = (Vec::new(), 0);
    while let Some(offset) = text[end..].find(['*', '~']) {
        let start = end + offset;
        let mark = text.as_bytes()[start];
        end = start + run(&text[start..], |byte| byte == mark);
        let before = text[..start].chars().next_back().unwrap_or(' ');
        let after = text[end..].chars().next().unwrap_or(' ');
        let (can_open, can_close) = (flanks(after, before), flanks(before, after));
        let (range, left) = (start..end, end - start);
        runs.push(Run { mark, range, can_open, can_close, left, ends: 0, starts: Vec::new() });
    }
    runs
}

/// Whether a run attaches to the character `inside` it.
fn flanks(inside: char, outside: char) -> bool {
    !inside.is_whitespace()
        && (!inside.is_ascii_punctuation()
            || outside.is_whitespace()
            || outside.is_ascii_punctuation())
}

fn pair(runs: &mut [Run]) {
    let mut openers: Vec<usize> = Vec::new();
    // For each class of closer, the first run that may still suit it. This keeps the scan linear.
    let mut floors = [[[0; 3]; 2]; 2];
    for index in 0..runs.len() {
        while runs[index].can_close && runs[index].is_usable() {
            let closer = &runs[index];
            let floor = &mut floors[usize::from(closer.mark == b'~')][usize::from(closer.can_open)]
                [closer.range.len() % 3];
            let mut candidates = openers.iter().rev().take_while(|&&opener| opener >= *floor);
            let Some(&opener) = candidates.find(|&&opener| runs[opener].suits(closer)) else {
                *floor = index;
                break;
            };
            let (style, used) = match (closer.mark, closer.left.min(runs[opener].left)) {
                (b'~', _) => (Style::Strike, 2),
                (_, 1) => (Style::Emphasis, 1),
                _ => (Style::Strong, 2),
            };
            runs[opener].left -= used;
            runs[opener].starts.push(style);
            runs[index].left -= used;
            runs[index].ends += 1;
            while openers.pop_if(|other| *other > opener || !runs[*other].is_usable()).is_some() {}
        }
        if runs[index].can_open && runs[index].is_usable() {
            openers.push(index);
        }
    }
}

impl Run {
    fn is_usable(&self) -> bool {
        self.left > usize::from(self.mark == b'~')
    }

    /// Whether `closer` may close this run, by its mark and the rule of three.
    fn suits(&self, closer: &Self) -> bool {
        let (own, other) = (self.range.len(), closer.range.len());
        let is_ambiguous = self.can_close || closer.can_open;
        self.mark == closer.mark && !(is_ambiguous && (own + other) % 3 == 0 && own % 3 != 0)
    }
}
