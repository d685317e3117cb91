//! Gives the grammar plain stand-ins for the valid CSS that it cannot read. Each starts and ends
//! where the real text does, so items keep their names and extents.
//!
//! ```text
//! @media (width >= 48rem) { .a & { --b: var(--c,); grid-area: [d e] } }
//! @media (a             ) { .a a { --b: var(--ca); grid-area: ad ea } }
//! ```

use std::ops::Range;

use tenon_sdk::Mask;

use crate::statements::{Holds, Statement, at_keyword, walk};
use crate::strict::{self, depth_change};
use crate::tokens::{Kind, Token, span};

/// The changes for one statement: each range starts with its stand-in, and is blank after that.
#[derive(Default)]
struct Changes(Vec<(Range<usize>, &'static str)>);

pub(crate) fn mask(text: &str) -> Option<String> {
    let bare = strict::without_html_comment(text);
    mask_rules(bare.as_deref().unwrap_or(text)).or(bare)
}

fn mask_rules(text: &str) -> Option<String> {
    let mut mask = Mask::new(text);
    walk(text, |statement| {
        let mut changes = Changes::default();
        changes.statement(text, statement);
        // A broken statement must stay broken to the grammar too.
        if !changes.0.is_empty() && strict::check(text, statement).is_ok() {
            changes.0.into_iter().for_each(|(range, stand_in)| mask.write(range, stand_in));
        }
    });
    mask.finish()
}

impl Changes {
    fn statement(&mut self, text: &str, statement: &Statement<'_>) {
        let tokens = statement.tokens;
        if statement.is_empty() {
            self.0.push((span(tokens), ""));
        } else if let Some(keyword) = at_keyword(tokens) {
            self.at_rule(statement, &keyword);
        } else if !statement.has_block {
            self.declaration(text, tokens);
        } else if statement.place == Holds::Keyframes {
            self.keyframe_selectors(tokens);
        } else {
            self.selectors(tokens);
        }
    }

    /// Puts `stand_in` in the place of each ASCII character of `token` that `is_odd`.
    fn replace(&mut self, token: &Token<'_>, stand_in: &'static str, is_odd: impl Fn(u8) -> bool) {
        let bytes = token.range().zip(token.text.bytes());
        let odd = bytes.filter(|&(_, byte)| byte.is_ascii() && is_odd(byte));
        self.0.extend(odd.map(|(at, _)| (at..at + 1, stand_in)));
    }

    fn make_name(&mut self, token: &Token<'_>) {
        self.replace(token, "a", |byte| !byte.is_ascii_alphabetic());
    }

    /// The grammar's scanner looks ahead for braces and semicolons, and sees those in strings too.
    /// A string that goes on over a line break becomes a name at each end.
    fn string(&mut self, token: &Token<'_>) {
        if token.text.contains('\n') {
            let last = token.end() - 1..token.end();
            return self.0.extend([(token.range(), "a"), (last, "a")]);
        }
        self.replace(token, "a", |byte| b"{};*".contains(&byte));
    }

    fn at_rule(&mut self, statement: &Statement<'_>, keyword: &str) {
        let prelude = statement.tokens.get(2..).unwrap_or_default();
        match keyword {
            "charset" | "namespace" => self.values(prelude),
            "import" => {
                let length = match prelude {
                    [_, open, ..] if open.text == "(" => {
                        prelude.iter().position(|it| it.text == ")").map_or(0, |at| at + 1)
                    }
                    _ => prelude.len().min(1),
                };
                let (address, conditions) = prelude.split_at(length);
                self.values(address);
                if !conditions.is_empty() && !is_plain_query(conditions) {
                    self.0.push((span(conditions), ""));
                }
            }
            "scope" if !prelude.is_empty() => {
                if prelude[0].text == "to" || prelude.iter().any(|token| token.text == ",") {
                    self.0.push((span(prelude), ""));
                } else {
                    self.selectors(prelude);
                }
            }
            _ if keyword.ends_with("keyframes") => {
                prelude
                    .iter()
                    .filter(|it| it.kind == Kind::String)
                    .for_each(|it| self.make_name(it));
            }
            // A plugin's statement, such as `@apply a b;`.
            _ if !statement.has_block
                && statement.level > 0
                && !prelude.iter().any(|it| it.text == ",") =>
            {
                self.values(prelude);
            }
            _ => {
                let mut depth = 0;
                let queries = prelude.split(|token| {
                    depth += depth_change(token);
                    depth == 0 && token.text == ","
                });
                queries.filter(|query| !query.is_empty()).for_each(|query| self.query(query));
            }
        }
    }

    fn query(&mut self, tokens: &[Token<'_>]) {
        if is_plain_query(tokens) {
            return;
        }
        let range = span(tokens);
        let ascii = tokens.iter().flat_map(|token| token.range().zip(token.text.bytes()));
        let mut places = ascii.filter(|(_, byte)| byte.is_ascii_graphic()).map(|(at, _)| at);
        match (places.next(), places.next(), places.next_back()) {
            (Some(first), Some(name), Some(last)) => {
                self.0.extend([(range, ""), (first..first + 1, "("), (name..name + 1, "a")]);
                self.0.push((last..last + 1, ")"));
            }
            _ => self.0.push((range, "aa")),
        }
    }

    fn keyframe_selectors(&mut self, tokens: &[Token<'_>]) {
        for selector in tokens.split(|token| token.text == ",") {
            match selector {
                [word] if matches!(word.text, "from" | "to") => {}
                [word] => self.replace(word, "0", |byte| !byte.is_ascii_digit() && byte != b'%'),
                _ => self.0.extend(span(selector).map(|at| (at..at + 1, "0"))),
            }
        }
    }

    fn selectors(&mut self, tokens: &[Token<'_>]) {
        for (index, token) in tokens.iter().enumerate() {
            let (before, after) = (&tokens[..index], &tokens[index + 1..]);
            let touches_next = after.first().is_some_and(|next| next.start == token.end());
            match (token.kind, token.text) {
                (Kind::String, _) => self.string(token),
                (Kind::Word, word) if word.contains('\\') => self.make_name(token),
                // The flag of `[a="b" i]`.
                (Kind::Word, "i" | "I" | "s" | "S")
                    if after.first().is_some_and(|next| next.text == "]")
                        && before.last().is_some_and(|it| it.kind != Kind::Mark) =>
                {
                    self.0.push((token.range(), ""));
                }
                (Kind::Word, word) if word.starts_with("nth-") && touches_next => {
                    self.position(after)
                }
                (_, "&") => {
                    let follows_space = before.last().is_some_and(|it| {
                        it.end() < token.start && !matches!(it.text, "," | ">" | "+" | "~" | "(")
                    });
                    let follows_word = before.last().is_some_and(|it| it.kind == Kind::Word);
                    let starts_word = touches_next && after[0].kind == Kind::Word;
                    if follows_space || follows_word || starts_word {
                        self.make_name(token);
                    }
                }
                _ => {}
            }
        }
    }

    /// The grammar reads only some ways to write the `(2n - 1)` that `tokens` start with.
    fn position(&mut self, tokens: &[Token<'_>]) {
        let [open, rest @ ..] = tokens else { return };
        let length = rest.iter().take_while(|it| !matches!(it.text, "of" | "(" | ")")).count();
        let formula = &rest[..length];
        let is_plain = matches!(formula, [word] if matches!(word.text, "odd" | "even") || word.text.bytes().all(|it| it.is_ascii_digit()));
        if open.text == "(" && !formula.is_empty() && !is_plain {
            self.0.push((span(formula), "1"));
        }
    }

    fn declaration(&mut self, text: &str, tokens: &[Token<'_>]) {
        let Some(colon) = tokens.iter().position(|token| token.text == ":") else { return };
        for token in tokens[..colon].iter().filter(|it| it.text == "*" || it.text.contains('\\')) {
            self.make_name(token);
        }
        let end = tokens[colon].end();
        match &tokens[colon + 1..] {
            [] if text[end..].starts_with([' ', '/']) => {
                let gap = text[end..].find([';', '}']).unwrap_or(1);
                self.0.push((end..end + gap, "a"));
            }
            value => self.values(value),
        }
    }

    fn values(&mut self, tokens: &[Token<'_>]) {
        let is_operand = |token: Option<&Token<'_>>, bracket: &str| {
            token.is_some_and(|it| it.kind != Kind::Mark || it.text == bracket || it.text == "#")
        };
        for (index, token) in tokens.iter().enumerate() {
            let (before, after) = (tokens[..index].last(), tokens.get(index + 1));
            let next = after.filter(|next| next.start == token.end()).map_or("", |next| next.text);
            let is_read = match (token.kind, token.text) {
                (Kind::String, _) => {
                    self.string(token);
                    true
                }
                (Kind::Address, address) => is_name(address),
                (_, "(" | ")") => true,
                (_, "+") if next.starts_with(|first: char| first.is_ascii_digit()) => true,
                (_, "," | "+" | "-" | "*" | "/") => {
                    is_operand(before, ")") && is_operand(after, "(")
                }
                (_, "#") => {
                    (3..=8).contains(&next.len()) && next.bytes().all(|it| it.is_ascii_hexdigit())
                }
                (_, "!") => next == "important",
                (Kind::Word, word) => !word.contains('\\'),
                _ => false,
            };
            if !is_read {
                self.make_name(token);
            }
        }
    }
}

fn is_name(text: &str) -> bool {
    let is_part = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_');
    text.bytes().all(is_part) && !text.starts_with(|first: char| first.is_ascii_digit())
}

/// Whether the grammar reads this query: names and `(name: value)`, joined by `and` or `or`.
fn is_plain_query(tokens: &[Token<'_>]) -> bool {
    tokens.split(|token| matches!(token.text, "and" | "or")).all(|operand| {
        let operand = match operand {
            [first, rest @ ..] if matches!(first.text, "not" | "only") => rest,
            _ => operand,
        };
        let is_word = |token: &Token<'_>| token.kind == Kind::Word && !token.text.contains('\\');
        match operand {
            [name] => is_name(name.text),
            [open, name, close] => (open.text, close.text) == ("(", ")") && is_name(name.text),
            [open, name, colon, value, close] => {
                (open.text, colon.text, close.text) == ("(", ":", ")")
                    && is_name(name.text)
                    && is_word(value)
            }
            _ => false,
        }
    })
}
