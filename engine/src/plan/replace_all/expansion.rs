//! The content of a textual rewrite, with the groups of a regex that it refers to.

use std::ops::Range;

use crate::refusal::Refusal;
use crate::report::QUOTED_BYTES;
use crate::text::{self, Splice};

pub(super) struct Expansion(Vec<Piece>);

enum Piece {
    Text(String),
    Group(usize),
}

impl Expansion {
    pub fn literal(content: &str) -> Self {
        Self(vec![Piece::Text(content.to_owned())])
    }

    /// Reads `$1`, `${1}`, `$name`, `${name}` and `$$`. A number ends at its last digit, so `$1x` is
    /// group 1 and then `x`. Any other `$` is literal.
    pub fn with_groups(content: &str, names: &[Option<&str>]) -> Result<Self, Refusal> {
        let (mut pieces, mut rest) = (Vec::new(), content);
        while let Some((before, after)) = rest.split_once('$') {
            pieces.push(Piece::Text(before.to_owned()));
            let Some((name, length)) = reference_at(after) else {
                pieces.push(Piece::Text("$".to_owned()));
                rest = after.strip_prefix('$').unwrap_or(after);
                continue;
            };
            let by_name = || names.iter().position(|known| *known == Some(name));
            let group = name.parse().ok().filter(|&group| group < names.len()).or_else(by_name);
            pieces.push(Piece::Group(group.ok_or_else(|| unbound(&after[..length], names))?));
            rest = &after[length..];
        }
        pieces.push(Piece::Text(rest.to_owned()));
        if !pieces.iter().any(|piece| matches!(piece, Piece::Group(_))) {
            refuse_backslash_reference(content, names.len())?;
        }
        Ok(Self(pieces))
    }

    /// The replacement of one match, whose whole is the first of `groups`.
    pub fn splice(&self, text: &str, groups: &[Range<usize>]) -> Splice {
        let range_of = |group: usize| groups.get(group).cloned().unwrap_or_default();
        let pieces = self.0.iter().map(|piece| match piece {
            Piece::Text(literal) => literal.as_str(),
            Piece::Group(group) => &text[range_of(*group)],
        });
        Splice::new(range_of(0), pieces.collect::<String>())
    }
}

/// The name or number that follows a `$`, and the length of its spelling.
fn reference_at(text: &str) -> Option<(&str, usize)> {
    if let Some(braced) = text.strip_prefix('{') {
        return braced.split_once('}').map(|(name, _)| (name, name.len() + 2));
    }
    // Other tools write the whole match so, and it must not land in a file.
    if text.starts_with('&') {
        return Some(("&", 1));
    }
    let is_number = text.starts_with(|c: char| c.is_ascii_digit());
    let is_part = |c: char| if is_number { c.is_ascii_digit() } else { text::is_word(c) };
    let name = text.split(|c| !is_part(c)).next().filter(|name| !name.is_empty())?;
    Some((name, name.len()))
}

fn unbound(reference: &str, names: &[Option<&str>]) -> Refusal {
    let spelled = |(group, name): (usize, &Option<&str>)| match name {
        Some(name) => format!("${{{name}}}"),
        None => format!("${group}"),
    };
    Refusal::Unbound {
        variable: format!("${}", text::clip(reference, 0, QUOTED_BYTES)),
        bound: names.iter().enumerate().map(spelled).collect(),
        literal: "$$".to_owned(),
    }
}

/// `\1` is a group in sed and Python. Written as it is, it could pass unseen in a string.
fn refuse_backslash_reference(content: &str, groups: usize) -> Result<(), Refusal> {
    match (1..groups.min(10)).find(|group| content.contains(&format!("\\{group}"))) {
        Some(group) => Err(Refusal::Arguments(format!(
            "`content` has `\\{group}`, but a group is written `${group}`. If that text is meant, \
             write the query's groups as `(?:…)`"
        ))),
        None => Ok(()),
    }
}
