//! Finds the tags of Jinja, Django, Twig, Liquid, Go, Handlebars, ERB, EJS and PHP in a page.

use std::ops::Range;

/// The first whose opener fits is taken.
const DELIMITERS: [Delimiters; 12] = [
    Delimiters::comment("{{!--", "--}}"),
    Delimiters::comment("{{!", "}}"),
    Delimiters::comment("{{/*", "*/"),
    Delimiters::comment("{{- /*", "*/"),
    Delimiters::comment("{#", "#}"),
    Delimiters::comment("<%--", "--%>"),
    Delimiters::comment("<%#", "%>"),
    Delimiters::code("{{", "}}"),
    Delimiters::code("{%", "%}"),
    Delimiters::code("<%", "%>"),
    Delimiters::code("<?php", "?>"),
    Delimiters::code("<?=", "?>"),
];

/// The blocks inside which no tag counts but their own end.
const SEALED: &[&str] = &["raw", "verbatim", "comment"];

#[derive(Clone, Copy)]
struct Delimiters {
    opener: &'static str,
    closer: &'static str,
    is_comment: bool,
}

impl Delimiters {
    const fn code(opener: &'static str, closer: &'static str) -> Self {
        Self { opener, closer, is_comment: false }
    }

    const fn comment(opener: &'static str, closer: &'static str) -> Self {
        Self { opener, closer, is_comment: true }
    }
}

pub(crate) struct Tag<'a> {
    pub range: Range<usize>,
    pub opener: &'static str,
    pub content: Content<'a>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Content<'a> {
    /// Without the marks that trim blank space.
    Code(&'a str),
    Comment,
    /// Only the opener was found.
    Unclosed,
}

pub(crate) fn first_word(code: &str) -> &str {
    code.split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap_or_default()
}

pub(crate) fn tags(text: &str) -> Vec<Tag<'_>> {
    let (mut tags, mut from) = (Vec::<Tag<'_>>::new(), 0);
    // Where each closer is next found, so that no stretch is searched twice.
    let mut closers = [Some(0); DELIMITERS.len()];
    // The block that is sealed, and where its first tag is in the list.
    let mut sealed: Option<(&str, usize)> = None;
    while let Some(start) = text[from..].find(['{', '<']).map(|at| from + at) {
        from = start + 1;
        let rest = &text[start..];
        if !matches!(rest.as_bytes().get(1), Some(b'{' | b'%' | b'#' | b'?')) {
            continue;
        }
        let Some(kind) = DELIMITERS.iter().position(|it| rest.starts_with(it.opener)) else {
            continue;
        };
        let Delimiters { opener, closer, is_comment } = DELIMITERS[kind];
        let inner = start + opener.len();
        // `{#id` starts a rule of CSS.
        let is_selector = opener == "{#" && text[inner..].starts_with(char::is_alphabetic);
        if closers[kind].is_some_and(|at| at < inner) {
            closers[kind] = text[inner..].find(closer).map(|at| inner + at);
        }
        let code = closers[kind].map(|end| &text[inner..end]).filter(|code| match is_selector {
            true => !code.contains(['{', '}', '\n']),
            // A tag that runs into the next has lost its closer.
            false => is_comment || !has_unquoted(code, opener),
        });
        let Some(code) = code else {
            if !is_selector && sealed.is_none() {
                tags.push(Tag { range: start..inner, opener, content: Content::Unclosed });
            }
            continue;
        };
        let mut end = inner + code.len() + closer.len();
        if closer == "*/" {
            let after = text[end..].trim_start_matches([' ', '-']);
            end = after.strip_prefix("}}").map_or(end, |after| text.len() - after.len());
        }
        end += usize::from(opener == "{{" && code.starts_with('{') && text[end..].starts_with('}'));
        let code = code.trim_matches(|it: char| it.is_whitespace() || "-+~".contains(it));
        let word = if opener == "{%" { first_word(code) } else { "" };
        match sealed {
            Some((block, first)) if word.strip_prefix("end") == Some(block) => {
                sealed = None;
                if block == "comment" {
                    (tags[first].range.end, tags[first].content) = (end, Content::Comment);
                    from = end;
                    continue;
                }
            }
            Some(_) => continue,
            None => sealed = SEALED.contains(&word).then_some((word, tags.len())),
        }
        let content = if is_comment { Content::Comment } else { Content::Code(code) };
        tags.push(Tag { range: start..end, opener, content });
        from = end;
    }
    tags
}

fn has_unquoted(code: &str, mark: &str) -> bool {
    let mut quote = None;
    for (at, byte) in code.bytes().enumerate() {
        match quote {
            Some(open) => quote = quote.filter(|_| open != byte),
            None if b"\"'`".contains(&byte) => quote = Some(byte),
            None if code.as_bytes()[at..].starts_with(mark.as_bytes()) => return true,
            None => {}
        }
    }
    // With a quote left open, there is no telling what it hides.
    quote.is_some() && code.contains(mark)
}
