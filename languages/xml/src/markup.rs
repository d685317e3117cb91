//! Splits any text into tags and what lies between them, without recursion.

use std::ops::Range;

use tenon_sdk::{Diagnostic, limits};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Start,
    End,
    Empty,
    Comment,
    CharacterData,
    /// `<? … ?>`
    Instruction,
    Doctype,
    /// A template's `<% … %>`.
    Script,
    Text,
}

pub(crate) struct Piece<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
}

impl<'a> Piece<'a> {
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn is_tag(&self) -> bool {
        matches!(self.kind, Kind::Start | Kind::End | Kind::Empty)
    }

    /// The name of each attribute of a tag, and where its value stands with its quotes.
    pub fn attributes(&self) -> impl Iterator<Item = (&'a str, Range<usize>)> {
        let (text, start, mut end) = (self.text, self.start, 0);
        std::iter::from_fn(move || {
            let value = end + text[end..].find(['"', '\''])?;
            let lead = text[end..value].trim_ascii_end().trim_end_matches('=');
            end = value + quoted_length(&text[value..]);
            let name = lead.split_ascii_whitespace().next_back().unwrap_or_default();
            Some((name, start + value..start + end))
        })
    }

    /// The name of a tag.
    pub fn name(&self) -> &'a str {
        let rest = self.text.trim_start_matches(['<', '/']);
        rest.split(|c| !is_name_part(c)).next().unwrap_or_default()
    }
}

pub(crate) fn is_name_part(character: char) -> bool {
    character.is_ascii_alphanumeric() || "_:.-".contains(character) || !character.is_ascii()
}

const ENCLOSED: [(&str, &str, Kind); 4] = [
    ("<!--", "-->", Kind::Comment),
    ("<![CDATA[", "]]>", Kind::CharacterData),
    ("<?", "?>", Kind::Instruction),
    ("<%", "%>", Kind::Script),
];

/// All of `text`, in order. What is never closed runs to the end.
pub(crate) fn pieces(text: &str) -> impl Iterator<Item = Piece<'_>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let (start, rest) = (end, text.get(end..).filter(|rest| !rest.is_empty())?);
        let (kind, length) = enclosed(rest).unwrap_or_else(|| match rest.as_bytes() {
            [b'<', b'!', ..] => (Kind::Doctype, doctype_length(rest)),
            [b'<', b'/', ..] => (Kind::End, tag_length(rest)),
            [b'<', ..] if rest[1..].starts_with(is_name_part) => {
                let length = tag_length(rest);
                (if rest[..length].ends_with("/>") { Kind::Empty } else { Kind::Start }, length)
            }
            _ => {
                let next = rest.bytes().skip(1).position(|byte| byte == b'<');
                (Kind::Text, next.map_or(rest.len(), |at| at + 1))
            }
        });
        end += length;
        Some(Piece { kind, text: &rest[..length], start })
    })
}

fn enclosed(text: &str) -> Option<(Kind, usize)> {
    let (opener, closer, kind) = ENCLOSED.iter().find(|(opener, ..)| text.starts_with(opener))?;
    let end = text[opener.len()..].find(closer).map(|at| opener.len() + at + closer.len());
    Some((*kind, end.unwrap_or(text.len())))
}

/// A tag that has lost its `>` ends before the next.
fn tag_length(text: &str) -> usize {
    let mut at = 1;
    while let Some(&byte) = text.as_bytes().get(at) {
        match byte {
            b'>' => return at + 1,
            b'<' => match enclosed(&text[at..]) {
                Some((Kind::Script | Kind::Instruction, length)) => at += length,
                _ => return at,
            },
            b'"' | b'\'' => at += quoted_length(&text[at..]),
            _ => at += 1,
        }
    }
    text.len()
}

fn doctype_length(text: &str) -> usize {
    let (mut at, mut in_subset) = (1, false);
    while let Some(&byte) = text.as_bytes().get(at) {
        at += match byte {
            b'>' if !in_subset => return at + 1,
            b'"' | b'\'' => quoted_length(&text[at..]),
            b'<' => enclosed(&text[at..]).map_or(1, |(_, length)| length),
            b'[' | b']' => {
                in_subset = byte == b'[';
                1
            }
            _ => 1,
        };
    }
    text.len()
}

fn quoted_length(text: &str) -> usize {
    text[1..].find(&text[..1]).map_or(text.len(), |at| at + 2)
}

/// Fails where elements nest past the limit.
pub(crate) fn require_shallow(text: &str) -> Result<(), Diagnostic> {
    let mut depth = 0_usize;
    for piece in pieces(text) {
        match piece.kind {
            Kind::Start if depth == limits::MOST_LEVELS => {
                return Err(limits::too_deep(piece.start));
            }
            Kind::Start => depth += 1,
            Kind::End => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
}
