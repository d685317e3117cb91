//! Decides what the grammar is shown of each tag, so that every element it finds has its true extent.

use std::borrow::Cow;

use super::{Fate, Kind, Markup, Piece, Turn, names};
use crate::{Diagnostic, limits};

/// For each length, a name that the grammars know and give no rule of their own.
const NEUTRAL: [&str; 8] = ["b", "em", "kbd", "span", "label", "button", "picture", "template"];

/// The grammars' scanners keep the open elements in a buffer, and forget those that do not fit.
const SCANNER_BYTES: usize = 1000;
const LONGEST_NAME: usize = 255;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shown {
    /// As plain text, so that it is no item.
    Text,
    /// As what it is.
    Itself,
}

fn name<'a>(markup: &Markup<'a>, piece: &Piece) -> Cow<'a, str> {
    names::folded(piece.tag().map_or("", |tag| &markup.text[tag.name.clone()]), markup.flavor)
}

/// The name that the grammar is given for the start tag `piece`. Items have the true one.
pub(super) fn stand_in<'a>(markup: &Markup<'a>, piece: &Piece) -> Cow<'a, str> {
    let name = name(markup, piece);
    let is_kept = match piece.fate {
        Fate::Paired(_) => {
            names::is_block(&name) && name != "hr" || name == "script" || name == "style"
        }
        Fate::Alone => names::is_void(&name, markup.flavor),
        Fate::Omitted | Fate::Unpaired => true,
    };
    if is_kept {
        return name;
    }
    // A mask can only blank what is not ASCII.
    let length = name.bytes().take_while(u8::is_ascii).count();
    match NEUTRAL.iter().find(|it| it.len() == length) {
        Some(neutral) => Cow::Borrowed(neutral),
        None => Cow::Owned("x".repeat(length)),
    }
}

pub(super) fn of(markup: &Markup<'_>) -> Vec<Shown> {
    let pieces = &markup.pieces;
    let mut shown = vec![Shown::Itself; pieces.len()];
    for (index, piece) in pieces.iter().enumerate() {
        shown[index] = match (&piece.kind, piece.fate) {
            (Kind::Start(_) | Kind::End(_) | Kind::Block(..), Fate::Unpaired) => Shown::Text,
            (Kind::Start(tag), _)
                if tag.is_broken || !markup.text.as_bytes()[tag.name.start].is_ascii() =>
            {
                Shown::Text
            }
            (Kind::End(_), Fate::Paired(start)) => shown[start],
            (Kind::Raw, _) if index > 0 => shown[index - 1],
            _ => Shown::Itself,
        };
    }
    // Whether the grammar ends an element rests on how it is shown the tag that does so.
    let mut omitted = omitted_ends(markup);
    omitted.sort_unstable();
    for (index, end) in omitted.into_iter().rev() {
        let own = name(markup, &pieces[index]);
        let is_ended = match pieces.get(end).map(|piece| (piece, &piece.kind)) {
            Some(_) if shown[end] != Shown::Itself => false,
            Some((next, Kind::Start(_))) => names::grammar_ends(&own, &stand_in(markup, next)),
            Some((_, Kind::End(_))) => names::grammar_ends(&own, &own) || own == "body",
            Some(_) => false,
            None => own == "html" || own == "body",
        };
        // In a template, there is no telling whether the element holds the tags that follow it.
        if !is_ended || markup.is_template {
            shown[index] = Shown::Text;
        }
    }
    shown
}

/// Each element whose end tag is left out, with the piece that ends it, or the count of all pieces.
fn omitted_ends(markup: &Markup<'_>) -> Vec<(usize, usize)> {
    let pieces = &markup.pieces;
    let (mut ends, mut open) = (Vec::new(), Vec::<usize>::new());
    for (index, piece) in pieces.iter().enumerate() {
        let run = open.iter().rev().take_while(|&&it| pieces[it].fate == Fate::Omitted).count();
        let floor = open.len() - run;
        let is_paired = matches!(piece.fate, Fate::Paired(_));
        let kept = match piece.kind {
            Kind::Start(_) if run > 0 => {
                let next = name(markup, piece);
                let is_ended = |&it: &usize| names::ends(&name(markup, &pieces[it]), &next);
                open[floor..].iter().position(is_ended).map_or(open.len(), |at| floor + at)
            }
            Kind::End(_) | Kind::Block(Turn::Parts | Turn::Closes, _) if is_paired => floor,
            _ => open.len(),
        };
        ends.extend(open.drain(kept..).map(|omitted| (omitted, index)));
        match piece.kind {
            Kind::Start(_) | Kind::Block(Turn::Opens, _) => {
                open.extend((is_paired || piece.fate == Fate::Omitted).then_some(index));
            }
            Kind::End(_) | Kind::Block(Turn::Closes, _) if is_paired => drop(open.pop()),
            _ => {}
        }
    }
    ends.extend(open.into_iter().map(|omitted| (omitted, pieces.len())));
    ends
}

pub(super) fn structure_limit(markup: &Markup<'_>) -> Option<Diagnostic> {
    // Each level may also hold elements that have no end tags, such as a row and a cell.
    let omitted = 2 * usize::from(markup.pieces.iter().any(|piece| piece.fate == Fate::Omitted));
    let cost = |piece: &Piece| match piece.tag().map(|_| stand_in(markup, piece)) {
        Some(name) if name.len() > LONGEST_NAME => SCANNER_BYTES + 1,
        Some(name) if name.starts_with('x') => name.len() + 2 + omitted,
        _ => 1 + omitted,
    };
    let mut used = 0_usize;
    for piece in &markup.pieces {
        match (&piece.kind, piece.fate) {
            (Kind::Start(_) | Kind::Block(Turn::Opens, _), Fate::Paired(_) | Fate::Alone) => {
                let cost = cost(piece);
                if used + cost > SCANNER_BYTES {
                    let message = "the elements nest deeper than the limit of the grammar";
                    return Some(limits::past_limit(message, piece.range.start));
                }
                used += if piece.fate == Fate::Alone { 0 } else { cost };
            }
            (Kind::End(_) | Kind::Block(Turn::Closes, _), Fate::Paired(start)) => {
                used = used.saturating_sub(cost(&markup.pieces[start]));
            }
            _ => {}
        }
    }
    None
}
