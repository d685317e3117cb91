//! Marks the text that is a value, to which blank space would add, and the elements that are no items.

use std::ops::Range;

use tenon_sdk::{Span, SpanKind};

use crate::markup::{self, Kind, Piece};
use crate::mask::Unread;

/// Tools put `xml:space` on these for the sake of the text deeper down, and indent their children.
const LAID_OUT: &[&str] = &["svg", "data"];

#[derive(Clone, Copy, Default, PartialEq)]
enum Space {
    #[default]
    Default,
    /// It counts in an element that has text, or no children.
    InText,
    Everywhere,
}

/// An element whose end tag is still to come.
#[derive(Default)]
struct Open {
    space: Space,
    /// What lies between its own tags and those of its children.
    gaps: Vec<Range<usize>>,
    has_text: bool,
}

pub(crate) fn of(text: &str) -> Vec<Span> {
    let verbatim = |range| Span::new(range, SpanKind::Verbatim);
    let (mut spans, mut open, mut unread) = (Vec::new(), Vec::<Open>::new(), Unread::default());
    let mut reached = 0;
    for piece in markup::pieces(text) {
        let range = piece.range();
        if unread.holds(&piece) && matches!(piece.kind, Kind::Start | Kind::Empty) {
            spans.push(Span::new(range.clone(), SpanKind::Unlisted));
        }
        if let Some(parent) = open.last_mut() {
            parent.has_text |= piece.kind == Kind::CharacterData
                || piece.kind == Kind::Text && !piece.text.trim_ascii().is_empty();
            parent.gaps.extend(piece.is_tag().then_some(reached..range.start));
        }
        match piece.kind {
            Kind::Start => {
                let inherited = open.last().map(|parent| parent.space).unwrap_or_default();
                open.push(Open { space: space(&piece, inherited), ..Open::default() });
            }
            Kind::End => {
                let element = open.pop().filter(|element| element.is_value(text));
                spans.extend(element.into_iter().flat_map(|it| it.gaps).map(verbatim));
            }
            Kind::CharacterData | Kind::Instruction | Kind::Script
                if piece.text.ends_with('>') && !piece.text.starts_with("<?xml ") =>
            {
                spans.push(verbatim(range.start + 1..range.end - 1));
            }
            _ => {}
        }
        if piece.is_tag() {
            reached = range.end;
        }
    }
    spans
}

fn space(tag: &Piece<'_>, inherited: Space) -> Space {
    let Some((_, value)) = tag.attributes().find(|(name, _)| *name == "xml:space") else {
        return inherited;
    };
    match tag.text[value.start - tag.start..value.end - tag.start].trim_matches(['"', '\'']) {
        "preserve" if LAID_OUT.contains(&tag.name()) => Space::InText,
        "preserve" => Space::Everywhere,
        _ => Space::Default,
    }
}

impl Open {
    /// Text that is set off by line breaks at both ends is already padded, unless the element says
    /// that its blank space counts.
    fn is_value(&self, text: &str) -> bool {
        let (Some(first), Some(last)) = (self.gaps.first(), self.gaps.last()) else { return false };
        let content = &text[first.start..last.end];
        let is_set_off = content.trim_start_matches([' ', '\t', '\r']).starts_with('\n')
            && content.trim_end_matches([' ', '\t']).ends_with('\n');
        match self.space {
            Space::Default => self.has_text && !is_set_off,
            Space::InText => self.has_text || self.gaps.len() == 1 && !content.contains('\n'),
            Space::Everywhere => true,
        }
    }
}
