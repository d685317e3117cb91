//! Splits a text into tokens. Unlike a [`Lexicon`](tenon_sdk::Lexicon), this follows nested
//! comments, raw strings, regular expressions and the code inside strings.

use tenon_sdk::tokens::{Kind, Tokens};

#[derive(Clone, Copy)]
struct Quotes {
    quote: &'static [u8],
    hashes: usize,
}

/// The tokens of `text`, without its comments. A word has any `#` or `@` that leads it.
pub(crate) fn tokens(text: &str) -> Tokens<'_> {
    let mut lexer = Lexer { text, tokens: Tokens::new(text), ..Lexer::default() };
    while let Some(&first) = lexer.rest().first() {
        lexer.step(first);
    }
    lexer.tokens
}

#[derive(Default)]
struct Lexer<'a> {
    text: &'a str,
    at: usize,
    /// For each open round bracket, the string that it interrupts.
    brackets: Vec<Option<Quotes>>,
    tokens: Tokens<'a>,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a [u8] {
        self.text.as_bytes().get(self.at..).unwrap_or_default()
    }

    fn count(&self, skipped: usize, wanted: impl Fn(u8) -> bool) -> usize {
        self.rest().iter().skip(skipped).take_while(|&&byte| wanted(byte)).count()
    }

    fn has_hashes(&self, skipped: usize, hashes: usize) -> bool {
        let run = self.rest().get(skipped..skipped + hashes);
        run.is_some_and(|run| run.iter().all(|&byte| byte == b'#'))
    }

    fn push(&mut self, kind: Kind, start: usize, end: usize) {
        self.at = self.text.ceil_char_boundary(end);
        self.tokens.push(kind, start..self.at);
    }

    fn step(&mut self, first: u8) {
        let start = self.at;
        match self.rest() {
            _ if first.is_ascii_whitespace() => self.at += 1,
            [b'/', b'/', ..] | [b'#', b'!', ..] => self.at += self.count(0, |byte| byte != b'\n'),
            [b'/', b'*', ..] => self.comment(),
            [b'/', ..] if let Some(length) = self.bare_regex() => {
                self.push(Kind::Text, start, start + length);
            }
            [b'#' | b'@', next, ..] | [next, ..] if is_word(*next) => {
                self.push(Kind::Word, start, start + 1 + self.count(1, is_word));
            }
            [b'"' | b'#', ..] => self.open_literal(),
            [b'`', rest @ ..] => match rest.iter().position(|byte| b"`\n".contains(byte)) {
                Some(length) if rest[length] == first => {
                    self.push(Kind::Word, start, start + length + 2);
                }
                _ => self.push(Kind::Mark, start, start + 1),
            },
            [b'-', b'>', ..] => self.push(Kind::Mark, start, start + 2),
            _ => {
                self.push(Kind::Mark, start, start + 1);
                if first == b'(' {
                    self.brackets.push(None);
                } else if first == b')'
                    && let Some(Some(quotes)) = self.brackets.pop()
                {
                    self.literal(self.at, quotes);
                }
            }
        }
    }

    fn comment(&mut self) {
        let mut depth = 0;
        loop {
            match self.rest() {
                [] => return,
                [b'/', b'*', ..] => (depth, self.at) = (depth + 1, self.at + 2),
                [b'*', b'/', ..] => (depth, self.at) = (depth - 1, self.at + 2),
                _ => self.at += 1,
            }
            if depth == 0 {
                return;
            }
        }
    }

    /// The length of the `/…/` here, if one stands where an operand is due.
    fn bare_regex(&self) -> Option<usize> {
        let (before, rest) = (self.tokens.before(self.tokens.len()), self.rest());
        let is_due =
            matches!(before, "(" | "[" | "{" | "," | ":" | "=" | "return" | "try" | "case");
        if !is_due || matches!(rest.get(1)?, b' ' | b')' | b',') {
            return None;
        }
        let mut at = 1;
        loop {
            match rest.get(at)? {
                b'\n' => return None,
                b'/' => return (rest[at - 1] != b' ').then_some(at + 1),
                b'\\' => at += 2,
                _ => at += 1,
            }
        }
    }

    fn open_literal(&mut self) {
        let (start, hashes) = (self.at, self.count(0, |byte| byte == b'#'));
        self.at += hashes;
        let quote: &[u8] = match self.rest() {
            // `#"""#` holds one quote.
            [b'"', b'"', b'"', ..]
                if hashes == 0 || self.count(3, |it| it == b'\n' || it == b'\r') > 0 =>
            {
                b"\"\"\""
            }
            [b'"', ..] => b"\"",
            [b'/', ..] => b"/",
            _ => return self.push(Kind::Mark, start, self.at),
        };
        self.at += quote.len();
        self.literal(start, Quotes { quote, hashes });
    }

    /// Reads up to the end of a string or a `#/…/#`, or into a string's next interpolation.
    fn literal(&mut self, start: usize, quotes: Quotes) {
        let Quotes { quote, hashes } = quotes;
        while let Some(&byte) = self.rest().first() {
            if byte == b'\n' && quote == b"\"" {
                break;
            } else if self.rest().starts_with(quote) && self.has_hashes(quote.len(), hashes) {
                self.at += quote.len() + hashes;
                break;
            } else if byte != b'\\' || !self.has_hashes(1, hashes) {
                self.at += 1;
            } else if self.rest().get(1 + hashes) == Some(&b'(') && quote != b"/" {
                self.push(Kind::Text, start, self.at + 1 + hashes);
                self.brackets.push(Some(quotes));
                return self.push(Kind::Mark, self.at, self.at + 1);
            } else {
                self.at += 2 + hashes;
            }
        }
        self.push(Kind::Text, start, self.at);
    }
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$') || !byte.is_ascii()
}
