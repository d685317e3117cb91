//! Marks what the grammar sees as plain text: expressions, preformatted text and lists of classes.

use std::ops::Range;

use super::shown::{self, Shown};
use super::tag::{is_directive, until};
use super::{Attribute, Fate, Flavor, Kind, Markup, code, names};
use crate::{Span, SpanKind};

const WORD_LISTS: &[&str] = &["class", "className", "rel", "sandbox", "part", "headers"];

pub(super) fn of(markup: &Markup<'_>) -> Vec<Span> {
    let (text, mut spans) = (markup.text, Vec::new());
    // The last piece of the preformatted element that is open, and the end of the piece before.
    let (mut preformatted, mut reached) = (None, 0);
    for (index, (piece, shown)) in markup.pieces.iter().zip(shown::of(markup)).enumerate() {
        let Range { start, end } = piece.range;
        if preformatted.is_some_and(|last| index <= last) {
            spans.push(Span::new(reached.min(start)..start, SpanKind::Verbatim));
        }
        reached = end;
        match &piece.kind {
            Kind::Start(tag) => {
                let name = names::folded(&text[tag.name.clone()], markup.flavor);
                if let (true, Fate::Paired(last)) = (names::keeps_lines(&name), piece.fate) {
                    preformatted = preformatted.max(Some(last));
                }
                if shown == Shown::Text {
                    spans.push(Span::new(start..end, SpanKind::Unlisted));
                }
                tag.attributes.iter().for_each(|it| add_attribute(markup, it, &mut spans));
            }
            Kind::Code if markup.flavor == Flavor::Vue => spans.push(script(start + 2..end - 2)),
            Kind::Code if text[start + 1..].starts_with('@') => {
                let word_end = until(text, start + 2, |byte| !byte.is_ascii_alphabetic());
                spans.push(script(word_end..end - 1));
            }
            Kind::Code => spans.push(script(start + 1..end - 1)),
            Kind::Block(_, word) => spans.push(script(word.end..end - 1)),
            _ => {}
        }
    }
    spans
}

fn script(range: Range<usize>) -> Span {
    Span::new(range, SpanKind::Code("javascript".to_owned()))
}

fn add_attribute(markup: &Markup<'_>, attribute: &Attribute, spans: &mut Vec<Span>) {
    let (text, name) = (markup.text, &markup.text[attribute.name.clone()]);
    let value = attribute.value.clone();
    if markup.flavor == Flavor::Svelte {
        let Range { start: mut at, end } = value.clone().unwrap_or(attribute.name.clone());
        while let Some(start) = text.get(at..end).and_then(|rest| Some(at + rest.find('{')?)) {
            let Ok(after) = code::braces_end(text, start) else { break };
            spans.push(script(start + 1..after - 1));
            at = after;
        }
    }
    let is_quoted = |it: &Range<usize>| it.len() > 1 && text[it.clone()].starts_with(['"', '\'']);
    let Some(inner) = value.filter(is_quoted).map(|it| it.start + 1..it.end - 1) else { return };
    let is_handler = name.get(..2).is_some_and(|lead| lead.eq_ignore_ascii_case("on"));
    match markup.flavor {
        Flavor::Vue if is_directive(name) => spans.push(script(inner)),
        Flavor::Html if is_handler => spans.push(script(inner)),
        _ if WORD_LISTS.iter().any(|list| list.eq_ignore_ascii_case(name)) => {
            spans.push(Span::new(inner, SpanKind::Words));
        }
        _ => {}
    }
}
