//! HTML that a template engine fills in: what each of its tags does, and the page without them.

use std::collections::HashSet;
use std::ops::Range;

use tenon_sdk::markup::Turn;
use tenon_sdk::{Conditionals, Diagnostic, Mask, limits};

use crate::template_tags::{Content, Tag, first_word, tags};

const JINJA_BLOCKS: &[&str] = &[
    "if",
    "for",
    "macro",
    "with",
    "unless",
    "case",
    "capture",
    "autoescape",
    "filter",
    "raw",
    "verbatim",
    "comment",
    "spaceless",
    "blocktrans",
    "blocktranslate",
];
const GO_BLOCKS: &[&str] = &["if", "range", "with", "define", "block"];
const RUBY_BLOCKS: &[&str] = &["if", "unless", "case", "while", "for", "begin"];
const BRANCHES: &[&str] = &["else", "elif", "elsif", "elseif", "empty", "when", "rescue"];

#[derive(Clone, Copy, PartialEq)]
enum Role<'a> {
    /// With the name that its end repeats, if any.
    Opens(&'a str),
    /// It opens a block only if an end follows, as `{% set %}` and a project's own tags may.
    MayOpen(&'a str),
    Parts,
    Closes(&'a str),
    Prints,
    Silent,
}

/// `ends` holds the names that the page's `{% end… %}` tags close.
fn role<'a>(tag: &Tag<'a>, ends: &HashSet<&str>) -> Role<'a> {
    let Content::Code(code) = tag.content else { return Role::Silent };
    let word = first_word(code);
    let rest = &code[word.len()..];
    match tag.opener {
        "{%" => match word.strip_prefix("end") {
            Some(name) => Role::Closes(name.trim_start_matches('_')),
            None if BRANCHES.contains(&word) => Role::Parts,
            None if JINJA_BLOCKS.contains(&word) => Role::Opens(word),
            // Twig's `{% block title "Home" %}` has no end.
            None if word == "block" && rest.split_whitespace().count() == 1 => Role::Opens(word),
            None if word == "set" && rest.contains('=') => Role::Silent,
            None if ends.contains(word) => Role::MayOpen(word),
            None => Role::Prints,
        },
        "{{" => match (code.as_bytes(), word) {
            ([b'^'], _) | (_, "else") => Role::Parts,
            ([b'#' | b'^', ..], _) => Role::Opens(""),
            ([b'/', ..], _) => Role::Closes(""),
            // In Jinja and its like, these words are variables.
            _ if !ends.is_empty() => Role::Prints,
            (b"end", _) => Role::Closes(""),
            _ if GO_BLOCKS.contains(&word) && is_argument(rest) => Role::Opens(""),
            _ => Role::Prints,
        },
        "<%" => match (code.starts_with('}'), code.ends_with('{')) {
            (true, true) => Role::Parts,
            (true, false) => Role::Closes(""),
            (false, true) => Role::Opens(""),
            _ if word == "end" => Role::Closes(""),
            _ if BRANCHES.contains(&word) => Role::Parts,
            _ if code.ends_with(" end") || code.ends_with(['}', ';']) => Role::Prints,
            _ if RUBY_BLOCKS.contains(&word) || takes_block(code) => Role::Opens(""),
            _ => Role::Prints,
        },
        _ => Role::Prints,
    }
}

/// Whether `rest` makes the word before it a keyword, unlike the rest of `{{ range | json }}`.
fn is_argument(rest: &str) -> bool {
    let starts_operand = |it: char| it.is_alphanumeric() || ".$(\"`".contains(it);
    rest.starts_with([' ', '\n', '\r', '(']) && rest.trim_start().starts_with(starts_operand)
}

fn takes_block(ruby: &str) -> bool {
    ruby.ends_with(" do") || ruby.ends_with('|') && (ruby.contains(" do |") || ruby.contains("{ |"))
}

/// A page, with whatever template tags it has.
#[derive(Default)]
pub(crate) struct Template<'a> {
    text: &'a str,
    /// The page with a word or blank space for each tag.
    pub masked: Option<String>,
    pub turns: Vec<(usize, Turn)>,
    pub conditionals: Vec<Vec<Range<usize>>>,
    unbalanced: Vec<Diagnostic>,
}

impl<'a> Template<'a> {
    pub fn of(text: &'a str) -> Self {
        let (tags, mut mask) = (tags(text), Mask::new(text));
        let ends = tags.iter().filter_map(|tag| match tag.content {
            Content::Code(code) if tag.opener == "{%" => first_word(code).strip_prefix("end"),
            _ => None,
        });
        let ends: HashSet<_> = ends.map(|name| name.trim_start_matches('_')).collect();
        let mut roles: Vec<_> = tags.iter().map(|tag| role(tag, &ends)).collect();
        let mut template = Self { text, ..Self::default() };
        template.pair(&tags, &mut roles);
        let mut conditionals = Conditionals::default();
        for (tag, role) in tags.iter().zip(roles).filter(|(it, _)| it.content != Content::Unclosed)
        {
            let range = tag.range.clone();
            // A tag that prints nothing must join no name, and yet be seen where it leads a line.
            let length = match role {
                Role::Prints => range.len(),
                _ if text[..range.start].ends_with(|it: char| !it.is_whitespace()) => 0,
                _ => range.len() - 1,
            };
            mask.write(range.clone(), &"x".repeat(length));
            let (turn, add): (_, fn(&mut Conditionals, _)) = match role {
                Role::Opens(_) => (Some(Turn::Opens), Conditionals::open),
                Role::Parts => (Some(Turn::Parts), Conditionals::part),
                Role::Closes(_) => (Some(Turn::Closes), Conditionals::close),
                _ => (None, Conditionals::lone),
            };
            template.turns.extend(turn.map(|turn| (range.start, turn)));
            add(&mut conditionals, range);
        }
        Self { masked: mask.finish(), conditionals: conditionals.finish(), ..template }
    }

    /// Notes each tag that lacks its other half, and leaves the roles of blocks only to the rest.
    fn pair(&mut self, tags: &[Tag<'a>], roles: &mut [Role<'a>]) {
        let mut open: Vec<(usize, &str)> = Vec::new();
        for (index, tag) in tags.iter().enumerate() {
            match roles[index] {
                _ if tag.content == Content::Unclosed => self.note(tag, "is never closed"),
                Role::Opens(name) | Role::MayOpen(name) => open.push((index, name)),
                Role::Parts if open.is_empty() => {
                    roles[index] = Role::Silent;
                    self.note(tag, "is in no block");
                }
                Role::Closes(name) => {
                    let mut inward = open.iter().rev().take(limits::MOST_LEVELS);
                    let inner = inward.position(|(_, own)| name.is_empty() || *own == name);
                    let Some(place) = inner.map(|inner| open.len() - 1 - inner) else {
                        roles[index] = Role::Silent;
                        self.note(tag, "closes nothing");
                        continue;
                    };
                    self.abandon(&open[place + 1..], tags, roles);
                    roles[open[place].0] = Role::Opens(name);
                    open.truncate(place);
                }
                _ => {}
            }
        }
        self.abandon(&open, tags, roles);
    }

    fn abandon(&mut self, open: &[(usize, &str)], tags: &[Tag<'_>], roles: &mut [Role<'_>]) {
        for &(index, _) in open {
            if let Role::Opens(_) = std::mem::replace(&mut roles[index], Role::Prints) {
                self.note(&tags[index], "lacks its end");
            }
        }
    }

    fn note(&mut self, tag: &Tag<'_>, fault: &str) {
        let message = format!("this `{}` tag {fault}", tag.opener);
        self.unbalanced.push(Diagnostic::unbalanced(message, tag.range.clone()));
    }

    /// The page as plain HTML.
    pub fn plain(&self) -> &str {
        self.masked.as_deref().unwrap_or(self.text)
    }

    /// Its dialect, and each tag that lacks its other half. A lone `{{` is only text in a page that
    /// has no whole tag, and had none before the edit.
    pub fn findings(&self, previous: Option<&str>) -> Vec<Diagnostic> {
        let has_tags = |old: &str| tags(old).iter().any(|tag| tag.content != Content::Unclosed);
        let is_template =
            self.masked.is_some() || !self.unbalanced.is_empty() && previous.is_some_and(has_tags);
        match is_template {
            true => [&[Diagnostic::dialect("a template")], &self.unbalanced[..]].concat(),
            false => Vec::new(),
        }
    }
}
