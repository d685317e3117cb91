//! Units, the pieces of a document that patches address, and their keys.
//!
//! These are not the blocks of the GEML grammar. They follow the reference tool, so that each
//! reads the other's patches: the cut is flat, and a heading is a paragraph. A unit owns the blank
//! lines after it, so units cover every line.

use std::fmt;
use std::ops::Range;

use sha2::{Digest, Sha256};

use super::spelling::Spelling;
use crate::document::{Document, is_name_letter};

/// How a text is cut into units and how they are named. No sidecar says which its patches follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Keys {
    /// As from geml 1.12.1: a labelled close ends a unit, and an id is the one that a block or a
    /// heading declares, in any script.
    Declared,
    /// As before: only a bare fence ends a unit, and an id is the first ASCII `#name` in the
    /// attributes of a block.
    Scanned,
}

impl Keys {
    /// The rule to write by, and then the other.
    pub fn for_spelling(spelling: Spelling) -> [Self; 2] {
        match spelling {
            Spelling::Prefixed => [Self::Declared, Self::Scanned],
            Spelling::Bare => [Self::Scanned, Self::Declared],
        }
    }

    fn fence(self, line: &str) -> Option<Fence<'_>> {
        match self {
            Self::Declared => Fence::spaced_or_not(line),
            Self::Scanned => Fence::opened_by(line),
        }
    }

    /// The id of the unit that starts with `line`.
    fn id(self, line: &str) -> Option<&str> {
        if self == Self::Scanned {
            return self.fence(line)?.attributes.split('#').skip(1).find_map(leading_name);
        } else if !line.starts_with(['=', '#']) || !line.contains('{') {
            return None;
        }
        let place = Document::parse(line).blocks().first()?.declarations.first()?.clone();
        Some(&line[place]).filter(|id| id.chars().all(is_name_letter))
    }
}

/// A line that opens a typed block.
pub(super) struct Fence<'a> {
    pub length: usize,
    pub kind: &'a str,
    /// What stands between the braces.
    pub attributes: &'a str,
}

impl<'a> Fence<'a> {
    pub fn opened_by(line: &'a str) -> Option<Self> {
        Self::spaced_or_not(line).filter(|fence| line[fence.length..].starts_with([' ', '\t']))
    }

    fn spaced_or_not(line: &'a str) -> Option<Self> {
        let length = fence_length(line);
        if length < 3 {
            return None;
        }
        let rest = line[length..].trim_matches([' ', '\t']);
        let kind = leading_name(rest)?;
        let attributes = match rest[kind.len()..].trim_start_matches([' ', '\t']) {
            "" => "",
            braces => braces.strip_prefix('{')?.strip_suffix('}')?,
        };
        Some(Self { length, kind, attributes })
    }

    /// What follows the run of `=` on a line, if that run is as long as this fence.
    pub fn label_on<'l>(&self, line: &'l str) -> Option<&'l str> {
        (fence_length(line) == self.length).then(|| line[self.length..].trim_matches(is_space))
    }
}

/// The length of the run of `=` that starts a line.
pub(super) fn fence_length(line: &str) -> usize {
    line.bytes().take_while(|&byte| byte == b'=').count()
}

fn leading_name(text: &str) -> Option<&str> {
    text.bytes().next().filter(u8::is_ascii_alphabetic)?;
    let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-');
    Some(&text[..text.bytes().take_while(is_part).count()])
}

/// White space as JavaScript, the reference's language, defines it.
fn is_space(c: char) -> bool {
    c == '\u{feff}' || (c.is_whitespace() && c != '\u{85}')
}

fn is_blank(line: &str) -> bool {
    line.chars().all(is_space)
}

/// How many lines a unit has.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    /// Without the blank lines that it owns.
    pub content: usize,
    pub whole: usize,
}

/// Measures the unit that starts at the first of `lines`.
pub(super) fn measure<'a>(
    lines: impl Iterator<Item = &'a str> + Clone,
    keys: Keys,
) -> Option<Extent> {
    let mut rest = lines.clone();
    let first = rest.next()?;
    let content = 1 + if is_blank(first) {
        rest.take_while(|line| is_blank(line)).count()
    } else if let Some(fence) = keys.fence(first) {
        let id = keys.id(first).filter(|_| keys == Keys::Declared);
        let is_labelled = |line: &str| {
            let length = fence_length(line);
            length >= 3
                && id.is_some()
                && line[length..].trim_matches(is_space).strip_prefix('#') == id
        };
        let close =
            rest.clone().position(|line| fence.label_on(line) == Some("") || is_labelled(line));
        close.map_or_else(|| rest.count(), |index| index + 1)
    } else {
        rest.take_while(|line| !is_blank(line) && keys.fence(line).is_none()).count()
    };
    let blanks = lines.skip(content).take_while(|line| is_blank(line)).count();
    Some(Extent { content, whole: content + blanks })
}

/// A unit's place among a document's lines.
pub(super) struct Unit {
    pub lines: Range<usize>,
    /// `lines` without the owned blanks.
    pub content: Range<usize>,
}

impl Unit {
    pub fn at(start: usize, extent: Extent) -> Self {
        Self { lines: start..start + extent.whole, content: start..start + extent.content }
    }
}

/// Cuts a whole document.
pub(super) fn cut(lines: &[&str], keys: Keys) -> Vec<Unit> {
    let (mut units, mut start) = (Vec::new(), 0);
    while let Some(extent) = measure(lines[start..].iter().copied(), keys) {
        units.push(Unit::at(start, extent));
        start += extent.whole;
    }
    units
}

/// What a unit is called. Several units may share a name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Name<'a> {
    Id(&'a str),
    Hash(u32),
}

impl<'a> Name<'a> {
    pub fn of(content: &[&'a str], keys: Keys) -> Self {
        let id = content.first().and_then(|line| keys.id(line));
        id.map(Self::Id).unwrap_or_else(|| {
            let digest = Sha256::digest(content.join("\n"));
            Self::Hash(u32::from_be_bytes([digest[0], digest[1], digest[2], digest[3]]))
        })
    }
}

/// One unit's address: `#budget`, `@1a2b3c4d`, or `@1a2b3c4d~1` for the second of that name.
#[derive(Debug, Clone, Copy)]
pub(super) struct Key<'a> {
    pub name: Name<'a>,
    pub occurrence: usize,
}

impl<'a> Key<'a> {
    pub fn parse(word: &'a str) -> Option<Self> {
        let (name, occurrence) = word.split_once('~').unwrap_or((word, "0"));
        let name = match name.strip_prefix('#') {
            Some(id) => Name::Id(id),
            None => Name::Hash(u32::from_str_radix(name.strip_prefix('@')?, 16).ok()?),
        };
        Some(Self { name, occurrence: occurrence.parse().ok()? })
    }
}

impl fmt::Display for Key<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name {
            Name::Id(id) => write!(f, "#{id}")?,
            Name::Hash(hash) => write!(f, "@{hash:08x}")?,
        }
        match self.occurrence {
            0 => Ok(()),
            occurrence => write!(f, "~{occurrence}"),
        }
    }
}
