//! Makes each statement plain CSS with the same extent, name and block. The items query tells the
//! kinds apart by the true text.
//!
//! ```text
//! @mixin pad($n) { &-#{$n} { top: -$n; @include b($n); } }
//! @aaaaa aaa     { aaaaaaa { aaa: aaa; a:aaaaaa a   a; } }
//! ```

use std::ops::Range;

use raffia::Syntax;
use tenon_sdk::Mask;

use super::statements::{Statement, walk};
use crate::statements::at_keyword;
use crate::strict::{depth_change, outside_brackets};
use crate::tokens::{Kind, Token, span};

pub(crate) fn mask(text: &str, syntax: Syntax) -> Option<String> {
    let mut masker = Masker { text, syntax, mask: Mask::new(text) };
    walk(text, syntax, |statement| masker.statement(statement));
    masker.mask.finish()
}

struct Masker<'a> {
    text: &'a str,
    syntax: Syntax,
    mask: Mask<'a>,
}

impl Masker<'_> {
    fn statement(&mut self, statement: &Statement<'_>) {
        let tokens = statement.tokens;
        let is_less = self.syntax == Syntax::Less;
        let colon = outside_brackets(tokens).find(|token| token.text == ":");
        let colon = colon.map(|colon| tokens.partition_point(|token| token.start < colon.start));
        let is_variable =
            is_less && tokens[0].text == "@" && colon == Some(2) && tokens[1].text != "page";
        let is_mixin = is_less && (tokens[0].text.starts_with(['.', '#', '&']));
        match (at_keyword(tokens).filter(|_| !is_variable), colon) {
            _ if tokens[0].text == ";" => self.mask.blank(span(tokens)),
            (Some(keyword), _) => self.at_rule(statement, &keyword),
            _ if statement.has_block() => match tokens {
                [mark, name, open, ..]
                    if is_less && matches!(mark.text, "." | "#") && open.text == "(" =>
                {
                    self.keyword(statement, mark.start..name.end());
                }
                _ => self.selectors(statement),
            },
            (_, Some(colon)) if colon > 0 && !is_mixin => self.declaration(statement, colon),
            _ => self.call(statement),
        }
    }

    /// A call in Less. Where it has brackets, the first stands for the `:` of a declaration.
    fn call(&mut self, statement: &Statement<'_>) {
        let tokens = statement.tokens;
        let length = tokens.iter().take_while(|token| !matches!(token.text, "(" | "!")).count();
        let name = span(&tokens[..length.max(1)]);
        match tokens.get(length) {
            Some(opener) if length > 0 && opener.text == "(" => {
                self.mask.blank(name.start..statement.end.start);
                self.fill(name);
                self.put(opener.start, ":");
                self.put(span(tokens).end - 1, "a");
            }
            _ => self.keyword(statement, name),
        }
    }

    /// Turns `range` into letters, apart from line breaks and what is not ASCII.
    fn fill(&mut self, range: Range<usize>) {
        self.mask.write(range.clone(), &"a".repeat(range.len()));
    }

    fn put(&mut self, at: usize, stand_in: &str) {
        self.mask.write(at..at + 1, stand_in);
    }

    fn is_space(&self, at: usize) -> bool {
        matches!(self.text.as_bytes().get(at), Some(b' ' | b'\t'))
    }

    /// Turns a name into letters. One that ends outside ASCII ends in the space after it instead.
    fn name(&mut self, range: Range<usize>) {
        let is_cut = !self.text[range.clone()].ends_with(|last: char| last.is_ascii());
        self.fill(range.start..range.end + usize::from(is_cut && self.is_space(range.end)));
    }

    /// Makes the statement an at-rule that has only a keyword, which stands at `range`.
    fn keyword(&mut self, statement: &Statement<'_>, range: Range<usize>) {
        let all = span(statement.tokens);
        self.mask.blank(all.start..statement.end.start);
        self.fill(
            range.start
                ..range.start
                    + self.text[range]
                        .bytes()
                        .take_while(|&it| it != b'\n' && it.is_ascii())
                        .count(),
        );
        self.put(all.start, "@");
        self.terminate(statement);
    }

    /// The grammar wants a `;` after an at-rule, even the last of its block.
    fn terminate(&mut self, statement: &Statement<'_>) {
        if matches!(statement.end.text, ";" | "{") {
            return;
        }
        let all = span(statement.tokens);
        let gap = &self.text[all.end..statement.end.start];
        let blank = &gap[..gap.len() - gap.trim_ascii_start().len()];
        match blank.find([' ', '\t']) {
            Some(offset) if !self.text[all.clone()].ends_with(')') => {
                self.put(all.end + offset, ";")
            }
            _ => self.put(all.end - 1, ";"),
        }
    }

    fn at_rule(&mut self, statement: &Statement<'_>, keyword: &str) {
        let (own, prelude) = statement.tokens.split_at(2);
        let is_unbroken = |tokens: &[Token<'_>]| {
            let is_part = |pair: &&[Token<'_>; 2]| {
                pair[0].end() == pair[1].start && !matches!(pair[1].text, "(" | ",")
            };
            tokens.len().min(1) + tokens.array_windows().take_while(is_part).count()
        };
        let name = match keyword {
            "mixin" | "function" | "include" => &prelude[..is_unbroken(prelude)],
            "use" | "forward" | "import" | "plugin" => {
                let address =
                    prelude.iter().position(|it| matches!(it.kind, Kind::String | Kind::Address));
                address.map_or(prelude, |at| &prelude[at..=at])
            }
            _ if statement.has_block() => prelude,
            _ => &[],
        };
        if !statement.has_block() && span(own).len() > 3 {
            return self.at_rule_as_declaration(statement, span(own), span(name));
        }
        self.keyword(statement, span(own));
        if name.is_empty() || !statement.has_block() {
            return;
        }
        let range = span(name);
        let written = &self.text[range.clone()];
        if range.start > span(own).end && written.is_ascii() && !written.contains(['\n', '\r']) {
            self.fill(range);
        } else if let Some(inner) = self.inner_place(&range) {
            self.put(range.start, "(");
            self.put(inner, "a");
            self.put(range.end - 1, ")");
        }
    }

    /// An at-rule without a block needs its `;` just as a declaration does. Its name becomes the
    /// second value of one.
    fn at_rule_as_declaration(
        &mut self,
        statement: &Statement<'_>,
        keyword: Range<usize>,
        name: Range<usize>,
    ) {
        let all = span(statement.tokens);
        self.mask.blank(all.start..statement.end.start);
        self.fill(keyword.start..keyword.end - usize::from(name.start == keyword.end));
        self.put(keyword.start + 1, ":");
        self.fill(name);
        self.put(all.end - 1, "a");
    }

    /// A place for a letter, where `range` can be masked as that letter in brackets.
    fn inner_place(&self, range: &Range<usize>) -> Option<usize> {
        let [first, inner @ .., last] = &self.text.as_bytes()[range.clone()] else { return None };
        let offset = inner.iter().position(u8::is_ascii_graphic)?;
        (first.is_ascii() && last.is_ascii()).then_some(range.start + 1 + offset)
    }

    fn selectors(&mut self, statement: &Statement<'_>) {
        // The `:` before a block of nested properties is no part of their name.
        let tokens = match statement.tokens {
            [name @ .., colon] if colon.text == ":" && !name.is_empty() => name,
            all => all,
        };
        self.mask.blank(tokens[0].start..statement.end.start);
        let (mut depth, mut has_selector) = (0, false);
        for (index, token) in tokens.iter().enumerate() {
            depth += depth_change(token);
            let can_start = |next: &Token<'_>| next.text != "," && next.text.is_ascii();
            if token.text == ","
                && depth == 0
                && has_selector
                && tokens.get(index + 1).is_some_and(can_start)
            {
                self.put(token.start, ",");
                has_selector = false;
            } else {
                self.name(token.range());
                has_selector |= token.text.is_ascii();
            }
        }
    }

    fn declaration(&mut self, statement: &Statement<'_>, colon: usize) {
        let (name, value) = (&statement.tokens[..colon], &statement.tokens[colon + 1..]);
        let colon = statement.tokens[colon];
        self.mask.blank(name[0].start..colon.start);
        self.fill(span(name));
        for comment in statement.comments.iter().filter(|comment| comment.start > colon.start) {
            self.comment(comment);
        }
        if value.is_empty() && self.is_space(colon.end()) {
            self.put(colon.end(), "a");
        }
        // For each open bracket, whether it stays one.
        let mut kept = Vec::new();
        let mut before = (colon, false);
        for (index, token) in value.iter().enumerate() {
            let (last, is_letters) = before;
            let next = value.get(index + 1);
            let stays = match token.text {
                "(" => {
                    let is_call = is_letters && last.end() == token.start && last.text.is_ascii();
                    let is_apart = self.is_space(token.start - 1);
                    if is_apart {
                        self.put(token.start - 1, "a");
                    }
                    kept.push(is_call || is_apart);
                    is_call || is_apart
                }
                ")" => kept.pop().unwrap_or(false),
                "," => {
                    let follows_value = is_letters || last.text == ")" || last.kind == Kind::String;
                    follows_value && next.is_some_and(|it| !matches!(it.text, ")" | ","))
                }
                _ if token.kind == Kind::String && !token.text.contains(['\n', '`']) => {
                    self.string(token, is_letters && last.end() == token.start);
                    true
                }
                _ => false,
            };
            if !stays {
                self.letters(token);
            }
            before = (*token, !stays);
        }
    }

    /// Letters outside ASCII stay, since the grammar lets a value have them after its first.
    fn letters(&mut self, token: &Token<'_>) {
        if token.text.is_ascii() {
            return self.fill(token.range());
        }
        if self.is_space(token.start - 1) && !token.text.starts_with(|it: char| it.is_ascii()) {
            self.put(token.start - 1, "a");
        }
        let ascii = token.range().zip(token.text.bytes()).filter(|(_, byte)| byte.is_ascii());
        ascii.for_each(|(at, _)| self.put(at, "a"));
    }

    /// One that touches letters would be read as a part of them, and so must hold no space.
    fn string(&mut self, token: &Token<'_>, follows_letters: bool) {
        if follows_letters {
            return self.letters(token);
        }
        let inner = token.start + 1..token.end() - 1;
        if self.text[inner.clone()].contains(['{', '}', ';', '*', '/', '\\']) {
            self.fill(inner);
        }
    }

    /// The grammar looks ahead for braces through a comment, and reads `//a` as a value.
    fn comment(&mut self, comment: &Token<'_>) {
        if comment.text.starts_with("//") {
            let stand_in = if self.is_space(comment.start - 1) || comment.text.len() < 3 {
                "//"
            } else {
                " //"
            };
            self.mask.write(comment.range(), stand_in);
        } else if comment.text.contains(['{', '}', ';']) {
            self.mask.blank(comment.start + 2..comment.end() - 2);
        }
    }
}
