//! The first phase of inline parsing: cuts flow text into atoms and the literal text between them.

use std::cell::OnceCell;
use std::ops::Range;

use super::Edition;
use super::coordinate;
use super::target::is_geml;
use super::verbatim::{Scanned, Verbatim};

/// How deep links may nest in each other's text. It also bounds the recursion here.
pub(super) const MAX_DEPTH: usize = 100;

/// A piece of flow text. Its range is what it holds, or its target.
pub(super) enum Atom {
    Text(Range<usize>),
    Escaped(Range<usize>),
    Code(Range<usize>),
    Math(Range<usize>),
    Break,
    Image(Range<usize>),
    AutoReference(Range<usize>),
    Footnote(Range<usize>),
    LinkStart(Range<usize>),
    LinkEnd,
    /// The text of a link that is beyond the limit, unread.
    TooDeep(Range<usize>),
}

pub(super) fn atoms(text: &str, edition: Edition) -> Vec<Atom> {
    let verbatim = Verbatim::new(text);
    let mut scanner =
        Scanner { text, edition, verbatim, pairs: OnceCell::new(), atoms: Vec::new() };
    scanner.scan(0..text.len(), 0);
    scanner.atoms
}

struct Scanner<'a> {
    text: &'a str,
    edition: Edition,
    verbatim: Verbatim<'a>,
    /// Each opening bracket and its partner, sorted, so that no opener searches the text.
    pairs: OnceCell<Vec<(usize, usize)>>,
    atoms: Vec<Atom>,
}

/// `[label](target){attributes}`.
struct Link {
    label: Range<usize>,
    target: Range<usize>,
    next: usize,
}

impl Scanner<'_> {
    fn scan(&mut self, Range { start, end }: Range<usize>, depth: usize) {
        let (mut at, mut literal) = (start, start);
        while at < end {
            let wrap = |scanned: Scanned, atom: fn(Range<usize>) -> Atom| {
                (scanned.content.map(atom), scanned.next)
            };
            let mut label = None;
            let (atom, next) = match self.text.as_bytes()[at] {
                b'\\' => match self.text.as_bytes()[at + 1..end] {
                    [b'\n', ..] => (Some(Atom::Break), at + 2),
                    [b'\r', b'\n', ..] => (Some(Atom::Break), at + 3),
                    [] if depth == 0 => (Some(Atom::Break), end),
                    _ => wrap(self.verbatim.escape(at, end), Atom::Escaped),
                },
                b'`' => wrap(self.verbatim.code(at, end), Atom::Code),
                b'$' => wrap(self.verbatim.math(at, end), Atom::Math),
                b'!' if let Some(image) = self.link(at + 1, end) => {
                    (Some(Atom::Image(image.target)), image.next)
                }
                b'[' if let Some((target, next)) = self.auto_reference(at, end) => {
                    (Some(Atom::AutoReference(target)), next)
                }
                b'[' if let Some(link) = self.link(at, end) => {
                    label = Some(link.label);
                    (Some(Atom::LinkStart(link.target)), link.next)
                }
                b'[' if let Some((id, next)) = self.enclosed(at..end, "[^", "]") => {
                    (Some(Atom::Footnote(id)), next)
                }
                _ => (None, at + 1),
            };
            if let Some(atom) = atom {
                self.literal(literal..at);
                self.atoms.push(atom);
                literal = next;
            }
            if let Some(label) = label {
                if depth < MAX_DEPTH {
                    self.scan(label, depth + 1);
                } else {
                    self.atoms.push(Atom::TooDeep(label));
                }
                self.atoms.push(Atom::LinkEnd);
            }
            at = next;
        }
        self.literal(literal..end);
    }

    fn literal(&mut self, range: Range<usize>) {
        if !range.is_empty() {
            self.atoms.push(Atom::Text(range));
        }
    }

    fn auto_reference(&self, at: usize, end: usize) -> Option<(Range<usize>, usize)> {
        self.enclosed(at..end, "[[", "]]").or_else(|| self.with_coordinate(at, end)).filter(
            |(target, _)| {
                let path = self.text[target.clone()].split_once('#').map(|(path, _)| path);
                path.is_some_and(|path| path.is_empty() || is_geml(path))
            },
        )
    }

    /// `[[#id[2]["key"]]]`, whose target has brackets of its own.
    fn with_coordinate(&self, at: usize, end: usize) -> Option<(Range<usize>, usize)> {
        let rest =
            self.text[at..end].strip_prefix("[[").filter(|_| self.edition == Edition::Current)?;
        let base = rest.find(['[', ']', '\n']).filter(|&base| rest[..base].contains('#'))?;
        let (steps, after) = coordinate::steps(&rest[base..]);
        let tail = after.trim_start_matches(' ').strip_prefix("]]")?;
        (!steps.is_empty()).then(|| (self.trimmed(at + 2..end - after.len()), end - tail.len()))
    }

    /// The words between `open` and `close` at the start of `range`, and where `close` ends.
    fn enclosed(
        &self,
        range: Range<usize>,
        open: &str,
        close: &str,
    ) -> Option<(Range<usize>, usize)> {
        let start = range.start + open.len();
        let rest = self.text[range].strip_prefix(open)?;
        let length = rest.find(['[', ']', '\n'])?;
        let words = self.trimmed(start..start + length);
        (rest[length..].starts_with(close) && !words.is_empty())
            .then_some((words, start + length + close.len()))
    }

    fn link(&self, at: usize, end: usize) -> Option<Link> {
        let bracket = self.partner(b'[', at, end)?;
        let parenthesis = self.partner(b'(', bracket + 1, end)?;
        let last = self.partner(b'{', parenthesis + 1, end).unwrap_or(parenthesis);
        let target = self.trimmed(bracket + 2..parenthesis);
        Some(Link { label: at + 1..bracket, target, next: last + 1 })
    }

    /// The bracket before `end` that closes the one at `at`, if that is an `opener`.
    fn partner(&self, opener: u8, at: usize, end: usize) -> Option<usize> {
        if self.text.as_bytes().get(at) != Some(&opener) {
            return None;
        }
        let pairs = self.pairs.get_or_init(|| self.pair_brackets());
        let (_, close) = pairs[pairs.binary_search_by_key(&at, |&(open, _)| open).ok()?];
        (close < end).then_some(close)
    }

    fn pair_brackets(&self) -> Vec<(usize, usize)> {
        let mut open: [Vec<usize>; 3] = Default::default();
        let (mut pairs, mut at) = (Vec::new(), 0);
        while let Some(&byte) = self.text.as_bytes().get(at) {
            if let Some(kind) = b"[({".iter().position(|&opener| opener == byte) {
                open[kind].push(at);
            } else if let Some(kind) = b"])}".iter().position(|&closer| closer == byte) {
                pairs.extend(open[kind].pop().map(|start| (start, at)));
            }
            at = match byte {
                b'\\' => self.verbatim.escape(at, self.text.len()).next,
                b'`' => self.verbatim.code(at, self.text.len()).next,
                _ => at + 1,
            };
        }
        pairs.sort_unstable();
        pairs
    }

    fn trimmed(&self, range: Range<usize>) -> Range<usize> {
        super::attributes::Spelled { start: range.start, text: &self.text[range] }.trimmed().range()
    }
}
