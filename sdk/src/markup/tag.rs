//! Reads one start tag.

use std::ops::Range;

use super::code::{self, Fault};
use super::{Attribute, Faults, Flavor, Tag};

/// The first offset from `from` whose byte `is_end`, or else the end of the text.
pub(super) fn until(text: &str, from: usize, is_end: impl Fn(u8) -> bool) -> usize {
    text.as_bytes()[from..].iter().position(|&byte| is_end(byte)).map_or(text.len(), |at| from + at)
}

pub(super) fn skip_space(text: &str, from: usize) -> usize {
    until(text, from, |byte| !byte.is_ascii_whitespace())
}

pub(super) fn name_at(text: &str, start: usize) -> Range<usize> {
    start..until(text, start, |byte| byte.is_ascii_whitespace() || b"/><".contains(&byte))
}

/// Whether Vue takes the value of the attribute `name` for code.
pub(super) fn is_directive(name: &str) -> bool {
    name.starts_with([':', '@', '#']) || name.starts_with("v-")
}

/// The tag whose `<` is at `start`, and its end.
pub(super) fn read(
    text: &str,
    start: usize,
    flavor: Flavor,
    faults: &mut Faults,
) -> Result<(Tag, usize), Fault> {
    let name = name_at(text, start + 1);
    let unclosed = |name: &Range<usize>| ("this tag lacks its `>`".to_owned(), start..name.end);
    let (mut at, mut attributes) = (name.end, Vec::<Attribute>::new());
    let is_svelte = flavor == Flavor::Svelte;
    loop {
        at = skip_space(text, at);
        let after = |closer: &str| text[at + 2..].find(closer).map(|it| at + 2 + it + closer.len());
        match text.as_bytes()[at..] {
            [] | [b'<', ..] => return Err(unclosed(&name)),
            [b'>', ..] => return Ok((Tag { attributes, ..Tag::named(name) }, at + 1)),
            [b'/', b'>', ..] => {
                return Ok((Tag { attributes, is_self_closed: true, ..Tag::named(name) }, at + 2));
            }
            [b'/', b'/', ..] if is_svelte => at = after("\n").unwrap_or(text.len()),
            [b'/', b'*', ..] if is_svelte => at = after("*/").unwrap_or(text.len()),
            [b'/', ..] => at += 1,
            [b'{', ..] if is_svelte => {
                let end = code::braces_end(text, at)?;
                attributes.push(Attribute { name: at..end, value: None });
                at = end;
            }
            _ => {
                let attribute = attribute(text, at, flavor)?;
                if let Some(fault) = stray_quote(text, &attribute, attributes.last()) {
                    // Browsers get over a quote too many, unless it has swallowed other markup.
                    if flavor != Flavor::Html || text[fault.1.clone()].contains('>') {
                        return Err(fault);
                    }
                    faults.slip(fault.0, fault.1);
                }
                at = match &attribute.value {
                    Some(value) => value.end,
                    None => attribute.name.end,
                };
                attributes.push(attribute);
            }
        }
    }
}

fn attribute(text: &str, start: usize, flavor: Flavor) -> Result<Attribute, Fault> {
    let ends_name = |byte: u8| byte.is_ascii_whitespace() || b"/><=".contains(&byte);
    let mut name = start..until(text, start + 1, ends_name);
    // A slot may be called `#item/name`.
    while flavor == Flavor::Vue
        && text[name.end..].starts_with('/')
        && text.as_bytes().get(name.end + 1).is_some_and(u8::is_ascii_alphanumeric)
    {
        name.end = until(text, name.end + 1, ends_name);
    }
    let equals = skip_space(text, name.end);
    if !text[equals..].starts_with('=') {
        return Ok(Attribute { name, value: None });
    }
    let start = skip_space(text, equals + 1);
    let end = value_end(text, start, flavor)?;
    if start == end && flavor != Flavor::Html {
        return Err(("this attribute lacks its value".to_owned(), name));
    }
    Ok(Attribute { name, value: Some(start..end) })
}

fn value_end(text: &str, start: usize, flavor: Flavor) -> Result<usize, Fault> {
    let (bytes, is_svelte) = (text.as_bytes(), flavor == Flavor::Svelte);
    let quote = bytes.get(start).filter(|byte| matches!(byte, b'"' | b'\''));
    let mut at = start + usize::from(quote.is_some());
    loop {
        match (bytes.get(at), quote) {
            (Some(b'{'), _) if is_svelte => at = code::braces_end(text, at)?,
            (None, Some(_)) => {
                return Err(("this quote is never closed".to_owned(), start..start + 1));
            }
            (None | Some(b'>' | b' ' | b'\t' | b'\n' | b'\r' | b'\x0c'), None) => return Ok(at),
            (Some(b'/'), None) if is_svelte && at > start && bytes.get(at + 1) == Some(&b'>') => {
                return Ok(at);
            }
            (Some(b'<'), None) if flavor != Flavor::Html => return Ok(at),
            (byte, _) if byte == quote => return Ok(at + 1),
            _ => at += 1,
        }
    }
}

/// A quote in a name, or in a value that it does not enclose, shows that another has been lost.
fn stray_quote(text: &str, attribute: &Attribute, before: Option<&Attribute>) -> Option<Fault> {
    let name = &text[attribute.name.clone()];
    let value = attribute.value.clone().map_or("", |value| &text[value]);
    let is_bare = !value.starts_with(['"', '\'']) && !value.contains('{');
    let has_quote = name.contains(['"', '\'']) && !name.contains('[');
    if !(has_quote || is_bare && value.contains('"')) {
        return None;
    }
    let end = attribute.value.as_ref().unwrap_or(&attribute.name).end;
    // The value before has run on to a quote that was meant to open another.
    let run_on = before.and_then(|before| before.value.clone()).filter(|value| {
        text[value.clone()].trim_end_matches(['"', '\'']).ends_with('=')
            && value.end == attribute.name.start
    });
    let start = run_on.map_or(attribute.name.start, |value| value.start);
    Some(("a quote in this tag lacks its other half".to_owned(), start..end))
}
