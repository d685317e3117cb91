//! Writes the text that the grammar is given.

use std::ops::Range;

use super::shown::{self, Shown};
use super::tag::{is_directive, until};
use super::{Attribute, Fate, Flavor, Kind, Markup, Piece, Tag, Turn};

const LONGEST_ENTITY: usize = 31;
/// What the grammars take in no name, and in no value without quotes.
const NAME_MARKS: &[u8] = b"<>{}\"'/=\0";

struct Masker<'a> {
    markup: &'a Markup<'a>,
    text: &'a str,
    bytes: Vec<u8>,
}

pub(super) fn mask(markup: &Markup<'_>) -> Option<String> {
    let (text, pieces) = (markup.text, &markup.pieces);
    let mut masker = Masker { markup, text, bytes: text.as_bytes().to_vec() };
    let mut reached = 0;
    for (piece, shown) in pieces.iter().zip(shown::of(markup)) {
        if piece.range.start < reached || shown == Shown::Text {
            continue;
        }
        masker.prose(reached..piece.range.start);
        reached = masker.piece(piece);
    }
    masker.prose(reached..text.len());
    String::from_utf8(masker.bytes).ok().filter(|masked| masked != text)
}

/// Whether a template literal may run over a line break of `code`.
fn has_long_literal(code: &str) -> bool {
    code.find('`')
        .zip(code.rfind('`'))
        .is_some_and(|(first, last)| code[first..last].contains('\n'))
}

impl Masker<'_> {
    fn defuse(&mut self, range: Range<usize>, marks: &[u8]) {
        let bytes = self.bytes[range].iter_mut();
        bytes
            .filter(|byte| !byte.is_ascii_alphabetic() && marks.contains(byte))
            .for_each(|byte| *byte = b'_');
    }

    /// Turns each word into an entity. As one token, a run of text would merge with the next when the
    /// element between them goes, which the host takes for harm to a neighbour.
    fn prose(&mut self, range: Range<usize>) {
        let words = self.bytes[range].split_mut(|it| !it.is_ascii() || it.is_ascii_whitespace());
        for word in words.flat_map(|word| word.chunks_mut(LONGEST_ENTITY)) {
            word.fill(b'x');
            if let [first, _, ..] = word {
                *first = b'&';
            }
        }
    }

    /// Turns code into words.
    fn fill(&mut self, range: Range<usize>) {
        let is_visible = |byte: &&mut u8| byte.is_ascii() && !byte.is_ascii_whitespace();
        self.bytes[range].iter_mut().filter(is_visible).for_each(|byte| *byte = b'x');
    }

    /// Blanks `range`, and starts it with `lead`.
    fn write(&mut self, range: Range<usize>, lead: &str) {
        let mut lead = lead.bytes();
        for byte in self.bytes[range].iter_mut().filter(|byte| !matches!(byte, b'\n' | b'\r')) {
            *byte = byte.is_ascii().then(|| lead.next()).flatten().unwrap_or(b' ');
        }
    }

    /// Turns what two ASCII marks enclose into words between `ends`.
    fn enclose(&mut self, range: Range<usize>, ends: &[u8; 2]) {
        self.fill(range.clone());
        (self.bytes[range.start], self.bytes[range.end - 1]) = (ends[0], ends[1]);
    }

    fn piece(&mut self, piece: &Piece) -> usize {
        let range = piece.range.clone();
        match (&piece.kind, piece.fate) {
            (Kind::Start(tag), _) => self.start_tag(piece, tag),
            (Kind::End(name), Fate::Paired(start)) => {
                let stand_in = shown::stand_in(self.markup, &self.markup.pieces[start]);
                self.write(name.start..range.end - 1, &stand_in);
            }
            (Kind::Raw, _) => self.raw(range),
            (Kind::Code, _) => self.code(range),
            (Kind::Block(turn, word), _) => self.block_tag(range, *turn, word),
            (Kind::Aside, _) => self.defuse(range, b"\0"),
            _ => {}
        }
        piece.range.end
    }

    /// Hides only what would mislead the grammar, since a change here excuses the code's errors.
    fn raw(&mut self, range: Range<usize>) {
        self.defuse(range.clone(), b"\0");
        for (at, _) in self.text[range.clone()].match_indices('<') {
            let (at, after) = (range.start + at, &self.text.as_bytes()[range.start + at + 1..]);
            let starts = |word: &[u8]| {
                after.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word))
            };
            let own = &self.text.as_bytes()[range.end + 1..];
            if at + 1 == range.end || own.get(..6).is_some_and(starts) {
                self.bytes[at] = b'_';
            }
        }
    }

    /// Braces are kept only for code whose lines must not move, since they count as a string.
    fn code(&mut self, range: Range<usize>) {
        match has_long_literal(&self.text[range.clone()]) {
            true => self.enclose(range, b"{}"),
            false => self.prose(range),
        }
    }

    /// A block becomes an element, and a branch an end tag that closes nothing. Their first marks
    /// are then tokens that the host can line up with the block's start.
    fn block_tag(&mut self, range: Range<usize>, turn: Turn, word: &Range<usize>) {
        let last = range.end - 1;
        let lead = match turn {
            Turn::Opens => "<b",
            Turn::Parts => "</q",
            Turn::Closes => "</b",
        };
        self.write(range.start..if turn == Turn::Opens { word.end } else { last }, lead);
        if turn == Turn::Opens {
            self.fill(word.end..last);
        }
        if turn == Turn::Opens && self.text[word.clone()] == *"snippet" {
            // Its name is the first attribute.
            let name_end = until(self.text, word.end, |byte| byte == b'(' || byte == b'<');
            self.write(name_end..name_end + 1, "");
        }
        self.bytes[last] = b'>';
    }

    fn start_tag(&mut self, piece: &Piece, tag: &Tag) {
        self.write(tag.name.clone(), &shown::stand_in(self.markup, piece));
        let (mut reached, mut has_id) = (tag.name.end, false);
        for attribute in &tag.attributes {
            // An element can have only one name.
            let is_id = self.text[attribute.name.clone()].eq_ignore_ascii_case("id");
            if !(is_id && std::mem::replace(&mut has_id, true)) {
                self.write(reached..attribute.name.start, "");
                reached = self.attribute(attribute);
            }
        }
        self.write(reached..piece.range.end - 1 - usize::from(tag.is_self_closed), "");
    }

    /// Says where the part that the grammar is to see ends.
    fn attribute(&mut self, Attribute { name, value }: &Attribute) -> usize {
        let (text, flavor) = (self.text, self.markup.flavor);
        let is_code = |range: &Range<usize>| {
            let written = &text[range.clone()];
            flavor == Flavor::Svelte && written.starts_with('{') && written.ends_with('}')
        };
        if is_code(name) {
            if text[name.start + 1..name.end - 1].trim().is_empty() {
                return name.start;
            }
            self.enclose(name.clone(), b"{}");
            return name.end;
        }
        self.defuse(name.clone(), NAME_MARKS);
        let Some(value) = value.clone().filter(|value| !value.is_empty()) else { return name.end };
        let (written, end) = (&text[value.clone()], value.end);
        let is_quoted = written.starts_with(['"', '\'']);
        let is_directive = flavor == Flavor::Vue && is_quoted && is_directive(&text[name.clone()]);
        let holds_code = is_directive || is_code(&value);
        if holds_code && written.contains('\n') && !has_long_literal(written) {
            // As further attributes, lines of code move with their tag.
            self.fill(value);
        } else if is_code(&value) {
            self.enclose(value, b"\"\"");
        } else if is_quoted {
            self.defuse(value.start + 1..end - 1, b"{}\"'\0");
        } else if text[end..].starts_with('/') {
            return name.end;
        } else {
            self.defuse(value, NAME_MARKS);
        }
        end
    }
}
