//! Splits a text into tokens. Unlike a [`Lexicon`](tenon_sdk::Lexicon), this follows nested
//! comments and the code inside strings.

use std::ops::Range;

use tenon_sdk::tokens::{Kind, Tokens};

#[derive(Clone, Copy)]
struct Quotes {
    is_raw: bool,
    /// How many `$` start an interpolation.
    dollars: usize,
}

/// The tokens of a text, without its comments.
#[derive(Default)]
pub(crate) struct Lexer<'a> {
    text: &'a str,
    at: usize,
    /// For each open brace, the string that it interrupts.
    braces: Vec<Option<Quotes>>,
    pub tokens: Tokens<'a>,
    /// The parts of strings that the grammar would misread, each with its stand-in.
    pub stand_ins: Vec<(Range<usize>, String)>,
}

impl<'a> Lexer<'a> {
    pub fn run(text: &'a str) -> Self {
        let mut lexer = Self { text, tokens: Tokens::new(text), ..Self::default() };
        while let Some(&first) = lexer.rest().first() {
            lexer.step(first);
        }
        lexer
    }

    fn rest(&self) -> &'a [u8] {
        self.text.as_bytes().get(self.at..).unwrap_or_default()
    }

    fn count(&self, wanted: impl Fn(u8) -> bool) -> usize {
        self.rest().iter().take_while(|&&byte| wanted(byte)).count()
    }

    fn push(&mut self, kind: Kind, start: usize, end: usize) {
        self.at = self.text.ceil_char_boundary(end);
        self.tokens.push(kind, start..self.at);
    }

    fn step(&mut self, first: u8) {
        let start = self.at;
        match self.rest() {
            _ if first.is_ascii_whitespace() => self.at += 1,
            [b'/', b'/', ..] | [b'#', b'!', ..] => self.at += self.count(|byte| byte != b'\n'),
            [b'/', b'*', ..] => self.comment(),
            [b'"' | b'$', ..] => self.open_string(),
            [b'\'', b'\\', _, b'\'', ..] => self.push(Kind::Text, start, start + 4),
            [b'\'' | b'`', rest @ ..] => {
                let kind = if first == b'`' { Kind::Word } else { Kind::Text };
                match rest.iter().position(|&byte| byte == first || byte == b'\n') {
                    Some(length) if rest[length] == first => {
                        self.push(kind, start, start + length + 2);
                    }
                    _ => self.push(Kind::Mark, start, start + 1),
                }
            }
            [b'-', b'>', ..] | [b':', b':', ..] => self.push(Kind::Mark, start, start + 2),
            _ if is_word(first) => self.push(Kind::Word, start, start + self.count(is_word)),
            _ => {
                self.push(Kind::Mark, start, start + 1);
                if first == b'{' {
                    self.braces.push(None);
                } else if first == b'}'
                    && let Some(Some(quotes)) = self.braces.pop()
                {
                    self.string(self.at, quotes);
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

    fn open_string(&mut self) {
        let (start, prefix) = (self.at, self.count(|byte| byte == b'$'));
        self.at += prefix;
        let quote = match self.rest() {
            [b'"', b'"', b'"', ..] => "\"\"\"",
            [b'"', ..] => "\"",
            _ => return self.push(Kind::Mark, start, self.at),
        };
        self.at += quote.len();
        if prefix > 0 {
            self.stand_ins.push((start..self.at, quote.to_owned() + &"a".repeat(prefix)));
        }
        self.string(start, Quotes { is_raw: quote.len() > 1, dollars: prefix.max(1) });
    }

    /// Reads up to the end of a string, or into its next interpolation.
    fn string(&mut self, start: usize, quotes: Quotes) {
        loop {
            match self.rest() {
                [] => break,
                [b'\n', ..] if !quotes.is_raw => break,
                [b'\\', _, ..] if !quotes.is_raw => self.at += 2,
                [b'"', ..] if !quotes.is_raw => {
                    self.at += 1;
                    break;
                }
                [b'"', b'"', b'"', ..] => {
                    self.as_letters(self.count(|byte| byte == b'"') - 3);
                    self.at += 3;
                    break;
                }
                [b'$', ..] => {
                    let run = self.count(|byte| byte == b'$');
                    if run < quotes.dollars || self.rest().get(run) != Some(&b'{') {
                        // In a raw string, the grammar lets a `$` hide the quote after it, and
                        // takes only some names for names.
                        match quotes.is_raw || quotes.dollars > 1 {
                            true => self.as_letters(run),
                            false => self.at += run,
                        }
                        continue;
                    }
                    self.as_letters(run - 1);
                    self.push(Kind::Text, start, self.at);
                    self.braces.push(Some(quotes));
                    return self.push(Kind::Mark, self.at, self.at + 2);
                }
                _ => self.at += 1,
            }
        }
        self.push(Kind::Text, start, self.at);
    }

    fn as_letters(&mut self, length: usize) {
        if length > 0 {
            self.stand_ins.push((self.at..self.at + length, "a".repeat(length)));
            self.at += length;
        }
    }
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}
