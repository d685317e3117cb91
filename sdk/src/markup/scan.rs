//! Splits a text into its tags, comments and code.

use std::ops::Range;

use super::code::{self, Fault};
use super::tag::{self, name_at, skip_space, until};
use super::{Fate, Faults, Flavor, Kind, Piece, Tag, Turn, names};

/// Each error may cost a search to the end of the text, so the scan gives up after this many.
const MOST_ERRORS: usize = 10;

struct Scanner<'a> {
    text: &'a str,
    flavor: Flavor,
    pieces: Vec<Piece>,
    faults: Faults,
    /// How many of Vue's `<template>` are open.
    templates: usize,
    /// The name of the element that has Vue's `v-pre`, and how many of that name are open.
    verbatim: Option<(&'a str, usize)>,
}

pub(super) fn scan(text: &str, flavor: Flavor) -> (Vec<Piece>, Faults) {
    let (pieces, faults) = Default::default();
    let mut scanner = Scanner { text, flavor, pieces, faults, templates: 0, verbatim: None };
    let mut at = 0;
    while scanner.faults.errors.len() < MOST_ERRORS {
        at = until(text, at, |byte| byte == b'<' || byte == b'{' && flavor != Flavor::Html);
        if at == text.len() {
            break;
        }
        at = scanner.piece(at).unwrap_or_else(|(message, range)| {
            let reached = scanner.pieces.last().map_or(0, |piece| piece.range.end);
            let resume = range.end.max(reached).max(at + 1);
            scanner.faults.error(message, range);
            resume
        });
    }
    (scanner.pieces, scanner.faults)
}

impl Scanner<'_> {
    /// Takes what starts at `start`, and says where that ends.
    fn piece(&mut self, start: usize) -> Result<usize, Fault> {
        let text = self.text;
        let is_vue_markup = self.templates > 0 && self.verbatim.is_none();
        match text.as_bytes()[start..] {
            [b'<', b'!', b'-', b'-', ..] => self.comment(start),
            [b'<', b'!' | b'?', ..] => self.declaration(start),
            [b'<', b'/', first, ..] if first.is_ascii_alphabetic() => self.end_tag(start),
            [b'<', first, ..] if first.is_ascii_alphabetic() => self.start_tag(start),
            [b'<', first, ..] if self.flavor == Flavor::Svelte => match first {
                b'/' if !text.as_bytes().get(start + 2).is_some_and(u8::is_ascii) => {
                    self.end_tag(start)
                }
                b'_' | b'$' | 0x80.. => self.start_tag(start),
                _ => Err(("this `<` starts no tag".to_owned(), start..start + 1)),
            },
            [b'{', ..] if self.flavor == Flavor::Svelte => self.braces(start),
            [b'{', b'{', ..] if is_vue_markup => {
                let end = self.after(start, "{{", "}}")?;
                self.check_code(start + 2..end - 2);
                Ok(self.push(start..end, Kind::Code))
            }
            _ => Ok(start + 1),
        }
    }

    fn push(&mut self, range: Range<usize>, kind: Kind) -> usize {
        let end = range.end;
        self.pieces.push(Piece { range, kind, fate: Fate::Unpaired });
        end
    }

    /// The end of the `closer` for the `opener` at `start`.
    fn after(&self, start: usize, opener: &str, closer: &str) -> Result<usize, Fault> {
        let from = start + opener.len();
        let end = self.text[from..].find(closer).map(|at| from + at + closer.len());
        end.ok_or_else(|| (format!("this `{opener}` lacks its `{closer}`"), start..from))
    }

    /// Checks the code in a Vue template, unless entities may stand for its quotes.
    fn check_code(&mut self, range: Range<usize>) {
        let is_entity = |after: &str| {
            let name = after.trim_start_matches(|it: char| it.is_ascii_alphanumeric() || it == '#');
            name.len() < after.len() && name.starts_with(';')
        };
        if !self.text[range.clone()].split('&').skip(1).any(is_entity)
            && let Err((message, range)) = code::check(self.text, range)
        {
            self.faults.error(message, range);
        }
    }

    fn comment(&mut self, start: usize) -> Result<usize, Fault> {
        let inner = &self.text[start + 4..];
        if let Some(abrupt) = [">", "->"].into_iter().find(|end| inner.starts_with(end)) {
            return Ok(start + 4 + abrupt.len());
        }
        let is_html = self.flavor == Flavor::Html;
        let is_end = |&(at, _): &(usize, _)| {
            inner[..at].ends_with("--") || is_html && inner[..at].ends_with("--!")
        };
        let Some((last, _)) = inner.match_indices('>').find(is_end) else {
            return self.after(start, "<!--", "-->");
        };
        let (inner, end) = (&inner[..last], start + 4 + last + 1);
        // A conditional comment may end in `<!-->`.
        if is_html && !inner.starts_with(['[', '<']) && inner.trim_end_matches('-').contains("<!--")
        {
            self.faults.slip("this comment runs into another", start..start + 4);
        }
        Ok(if inner.ends_with('!') { end } else { self.push(start..end, Kind::Aside) })
    }

    /// A doctype, or what else starts with `<!` or `<?`.
    fn declaration(&mut self, start: usize) -> Result<usize, Fault> {
        let rest = &self.text[start..];
        if rest.starts_with("<![CDATA[") {
            return self.after(start, "<![CDATA[", "]]>");
        }
        let is_doctype = rest.get(..10).is_some_and(|it| it.eq_ignore_ascii_case("<!doctype "));
        let end = self.after(start, &rest[..2], ">")?;
        let inner = &self.text[start + 1..end];
        if is_doctype && inner.contains('<') && !inner.contains('[') {
            return Err(("this tag lacks its `>`".to_owned(), start..start + 9));
        }
        Ok(if is_doctype && end > start + 11 { self.push(start..end, Kind::Aside) } else { end })
    }

    fn end_tag(&mut self, start: usize) -> Result<usize, Fault> {
        let name = name_at(self.text, start + 2);
        let last = until(self.text, name.end, |byte| matches!(byte, b'<' | b'>'));
        if !self.text[last..].starts_with('>') {
            return Err(("this tag lacks its `>`".to_owned(), start..name.end));
        }
        if !self.text[name.end..last].trim().is_empty() {
            self.faults.slip("this end tag holds more than a name", start..last + 1);
        }
        let written = &self.text[name.clone()];
        self.templates = self.templates.saturating_sub(usize::from(written == "template"));
        if let Some((own, open)) = self.verbatim.filter(|(own, _)| *own == written) {
            self.verbatim = (open > 1).then(|| (own, open - 1));
        }
        Ok(self.push(start..last + 1, Kind::End(name)))
    }

    fn start_tag(&mut self, start: usize) -> Result<usize, Fault> {
        let (text, flavor) = (self.text, self.flavor);
        let (mut tag, end) =
            tag::read(text, start, flavor, &mut self.faults).inspect_err(|_| {
                // It still takes its end tag, which would otherwise cut an outer element short.
                let tag = Tag { is_broken: true, ..Tag::named(name_at(text, start + 1)) };
                self.templates += usize::from(text[tag.name.clone()] == *"template");
                self.push(start..tag.name.end, Kind::Start(tag));
            })?;
        let name = names::folded(&text[tag.name.clone()], flavor);
        tag.is_self_closed &= flavor != Flavor::Html || name != "script";
        let holds_text = !tag.is_self_closed && self.holds_text(&tag, &name);
        if flavor == Flavor::Vue {
            self.follow_vue(&tag, holds_text);
        }
        if !holds_text {
            return Ok(self.push(start..end, Kind::Start(tag)));
        }
        let Some(closer) = self.text_end(end, &name) else {
            return Err((format!("this `<{name}>` lacks its `</{name}>`"), start..end));
        };
        self.push(start..end, Kind::Start(tag));
        if matches!(&*name, "script" | "style") {
            self.push(end..closer, Kind::Raw);
        }
        Ok(closer)
    }

    /// Whether no tag but its own end tag counts inside the element.
    fn holds_text(&self, tag: &Tag, name: &str) -> bool {
        let is_markup = || matches!(tag.attribute(self.text, "lang"), None | Some("" | "html"));
        match (self.flavor, name) {
            (_, "script" | "style" | "textarea") | (Flavor::Html, "title" | "xmp") => true,
            (Flavor::Vue, _) if self.templates == 0 => name != "template" || !is_markup(),
            // A preprocessor's markup.
            (Flavor::Svelte, "template") => tag.attribute(self.text, "lang") == Some("pug"),
            _ => false,
        }
    }

    /// The start of the end tag for the element `name`, whose text starts at `from`.
    fn text_end(&self, from: usize, name: &str) -> Option<usize> {
        let text = self.text;
        let is_named = |at: usize| text[name_at(text, at)].eq_ignore_ascii_case(name);
        // Inside `<!-- … -->`, a script may write a whole script.
        let may_nest = self.flavor == Flavor::Html && name == "script";
        let (mut in_comment, mut is_nested) = (false, false);
        for (at, mark) in text[from..].match_indices(['<', '>']) {
            let at = from + at;
            match mark {
                ">" if text[..at].ends_with("--") => (in_comment, is_nested) = (false, false),
                ">" => {}
                _ if text[at..].starts_with("</") && is_named(at + 2) => {
                    if !std::mem::take(&mut is_nested) {
                        return Some(at);
                    }
                }
                _ if text[at..].starts_with("<!--") => in_comment = may_nest,
                _ => is_nested |= in_comment && is_named(at + 1),
            }
        }
        None
    }

    /// Checks the directives of `tag`, and notes what it opens.
    fn follow_vue(&mut self, tag: &Tag, holds_text: bool) {
        let (text, name) = (self.text, &self.text[tag.name.clone()]);
        let is_verbatim = self.verbatim.is_some() || tag.attribute(text, "v-pre").is_some();
        for attribute in tag.attributes.iter().filter(|_| !is_verbatim) {
            if let Some(value) = &attribute.value
                && tag::is_directive(&text[attribute.name.clone()])
                && text[value.clone()].starts_with(['"', '\''])
            {
                self.check_code(value.start + 1..value.end - 1);
            }
        }
        if tag.is_self_closed || holds_text || names::is_void(name, Flavor::Vue) {
            return;
        }
        self.templates += usize::from(name == "template");
        match &mut self.verbatim {
            Some((own, open)) => *open += usize::from(*own == name),
            None => self.verbatim = is_verbatim.then_some((name, 1)),
        }
    }

    /// Svelte's `{ … }`.
    fn braces(&mut self, start: usize) -> Result<usize, Fault> {
        let text = self.text;
        let mark = skip_space(text, start + 1);
        let turn = match text.as_bytes()[mark..] {
            [b'#', ..] => Some(Turn::Opens),
            [b':', ..] => Some(Turn::Parts),
            [b'/', next, ..] if !matches!(next, b'/' | b'*') => Some(Turn::Closes),
            [b'@', ..] => None,
            [b'}', ..] => return Err(("expected an expression".to_owned(), start..mark + 1)),
            _ => {
                let end = code::braces_end(text, start)?;
                return Ok(self.push(start..end, Kind::Code));
            }
        };
        let word = mark + 1..until(text, mark + 1, |byte| !byte.is_ascii_alphanumeric());
        let end = match turn {
            Some(Turn::Closes) => Some(skip_space(text, word.end))
                .filter(|&last| text[last..].starts_with('}'))
                .map(|last| last + 1)
                .ok_or_else(|| ("this tag lacks its `}`".to_owned(), start..word.end))?,
            _ => code::braces_end(text, start)?,
        };
        let (keyword, rest) = (&text[mark..word.end], text[word.end..end - 1].trim());
        let is_complete = match keyword {
            "#if" | "#each" | "#await" | "#key" | "@html" | "@render" => !rest.is_empty(),
            "#snippet" => rest.find('(').is_some_and(|at| at > 0) && rest.ends_with(')'),
            "@const" => rest.contains('='),
            ":else" => rest.is_empty() || rest.strip_prefix("if").is_some_and(|it| !it.is_empty()),
            "@debug" | ":then" | ":catch" => true,
            _ if turn == Some(Turn::Closes) => true,
            _ => return Err((format!("there is no tag `{{{keyword}}}`"), start..end)),
        };
        if !is_complete {
            return Err((format!("this `{{{keyword}}}` is malformed"), start..end));
        }
        Ok(self.push(start..end, turn.map_or(Kind::Code, |turn| Kind::Block(turn, word))))
    }
}
