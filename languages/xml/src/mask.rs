//! Hides from the grammar what it cannot read, and marks the text whose lines must not move.

use tenon_sdk::Mask;

use crate::items::NAMING;
use crate::markup::{self, Kind, Piece};

/// The scanner keeps the names of the open elements in 1,024 bytes.
const MOST_NAME_BYTES: usize = 1000;
const DATA_OPENER: &str = "<![CDATA[";
const DATA_CLOSER: &str = "]]>";

pub(crate) fn mask(text: &str) -> Option<String> {
    let mut mask = Mask::new(text);
    let mut unread = Unread::default();
    for piece in markup::pieces(text) {
        if unread.holds(&piece) {
            mask.blank(piece.range());
            continue;
        }
        let (range, own) = (piece.range(), piece.text);
        match piece.kind {
            // The grammar wants a line break after an instruction, and misreads many subsets.
            Kind::Instruction if own.ends_with("?>") && !own.starts_with("<?xml ") => {
                as_comment(&piece, &mut mask);
            }
            Kind::Doctype if own.contains('[') && own.ends_with('>') => {
                as_comment(&piece, &mut mask)
            }
            Kind::Script if own.ends_with("%>") => as_comment(&piece, &mut mask),
            // Its scanner runs past the end of a section that is empty or ends in a bracket.
            Kind::CharacterData if own == "<![CDATA[]]>" => as_comment(&piece, &mut mask),
            Kind::CharacterData if own.ends_with(DATA_CLOSER) => {
                let inner = &own[..own.len() - DATA_CLOSER.len()];
                hide("]", inner, range.start, &mut mask);
            }
            Kind::Text if !keep_lines(&piece, &mut mask) => hide("]", own, range.start, &mut mask),
            Kind::Start | Kind::Empty => mark_name(&piece, &mut mask),
            _ => {}
        }
    }
    mask.finish()
}

/// Follows the elements that the grammar would misread. Each is hidden whole, so that the extents
/// around it stay true.
#[derive(Default)]
pub(crate) struct Unread {
    /// For each open element that is read, what the scanner needs to keep its name and those above.
    sizes: Vec<usize>,
    hidden: usize,
}

impl Unread {
    pub fn holds(&mut self, piece: &Piece<'_>) -> bool {
        let is_inside = self.hidden > 0;
        match piece.kind {
            Kind::End if is_inside => self.hidden -= 1,
            Kind::End => drop(self.sizes.pop()),
            Kind::Start | Kind::Empty => {
                let size = self.sizes.last().unwrap_or(&0) + piece.name().len() + 1;
                let is_unread = is_inside || size > MOST_NAME_BYTES || !has_ascii_names(piece);
                match piece.kind {
                    Kind::Start if is_unread => self.hidden += 1,
                    Kind::Start => self.sizes.push(size),
                    _ => {}
                }
                return is_unread;
            }
            _ => {}
        }
        is_inside
    }
}

fn has_ascii_names(tag: &Piece<'_>) -> bool {
    tag.name().is_ascii() && tag.attributes().all(|(name, _)| name.is_ascii())
}

/// Puts the attribute that names the element in single quotes, and no other. A query could only
/// pick it with a pattern for each name, which is several times slower.
fn mark_name(tag: &Piece<'_>, mask: &mut Mask<'_>) {
    let rank = |name| NAMING.iter().position(|naming| *naming == name);
    let ranked = tag.attributes().filter_map(|(name, value)| Some((rank(name)?, value.start)));
    let naming = ranked.min().map(|(_, start)| start);
    for (_, value) in tag.attributes() {
        let quote = if naming == Some(value.start) { "'" } else { "\"" };
        let written = &tag.text[value.start - tag.start..value.end - tag.start];
        if !written.starts_with(quote) && written[1..].ends_with(&written[..1]) {
            hide(quote, written, value.start, mask);
            mask.write(value.start..value.start + 1, quote);
            mask.write(value.end - 1..value.end, quote);
        }
    }
}

fn hide(mark: &str, text: &str, start: usize, mask: &mut Mask<'_>) {
    text.match_indices(mark).for_each(|(at, _)| mask.write(start + at..start + at + 1, "x"));
}

/// Where there is no room for a comment's marks, the piece is only blanked.
fn as_comment(piece: &Piece<'_>, mask: &mut Mask<'_>) {
    mask.blank(piece.range());
    let (bytes, end) = (piece.text.as_bytes(), piece.range().end);
    if bytes.len() >= 7 && is_room(&bytes[..4]) && is_room(&bytes[bytes.len() - 3..]) {
        mask.write(piece.start..piece.start + 4, "<!--");
        mask.write(end - 3..end, "-->");
    }
}

/// Text that starts on its tag's line and runs over several is a value, to which indentation would
/// add. It becomes a section, which is a string, if it has room for the marks.
fn keep_lines(piece: &Piece<'_>, mask: &mut Mask<'_>) -> bool {
    let Some((first, later)) = piece.text.split_once('\n') else { return false };
    if first.trim().is_empty() {
        return false;
    }
    let opener = first.as_bytes().windows(DATA_OPENER.len()).position(is_room);
    let closer = later.trim_end().as_bytes().windows(DATA_CLOSER.len()).rposition(is_room);
    let Some((opener, closer)) = opener.zip(closer) else { return false };
    let (start, closer) = (piece.start + opener, piece.start + first.len() + 1 + closer);
    mask.blank(piece.range());
    mask.write(start..start + DATA_OPENER.len(), DATA_OPENER);
    mask.write(closer..closer + DATA_CLOSER.len(), DATA_CLOSER);
    true
}

fn is_room(bytes: &[u8]) -> bool {
    bytes.iter().all(|byte| byte.is_ascii() && !matches!(byte, b'\n' | b'\r'))
}
