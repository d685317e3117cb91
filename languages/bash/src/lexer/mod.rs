//! Splits a script into the tokens that brush-parser's grammar is given.
//!
//! brush-parser's own tokenizer recurses without a limit, does not look inside `$(…)`, and ends
//! that at the first `)` of a `case`. Its grammar reads a failing `case` twice at each level. So
//! each substitution, `case` and `[[ … ]]` becomes a list of its own, and leaves a stand-in:
//!
//! ```text
//! if [[ -n $a ]]; then b=$(c | d); fi    becomes    if { w ; } ; then w ; fi
//!                                                   [[ -n w ]]
//!                                                   w | w
//! ```

mod commands;
mod heredocs;
mod patterns;
mod words;

use std::collections::HashSet;
use std::ops::Range;

use tenon_sdk::{Diagnostic, limits};

/// The spelling of every word that means nothing to the grammar.
pub(crate) const WORD: &str = "w";

/// Longer ones come before those that they start with.
const OPERATORS: &[&str] = &[
    "\n", "&&", "&>>", "&>", "&", "||", "|&", "|", ";;&", ";;", ";&", ";", "(", ")", "<<<", "<<-",
    "<<", "<&", "<>", "<", ">>", ">&", ">|", ">",
];

#[derive(Clone, Debug)]
pub(crate) struct Token<'a> {
    /// What the grammar is told that it is.
    pub spelling: &'a str,
    pub range: Range<usize>,
}

impl Token<'_> {
    pub fn is_operator(&self) -> bool {
        self.spelling.bytes().next().is_some_and(is_operator_byte)
    }
}

#[derive(Default)]
pub(crate) struct Script<'a> {
    /// Each must parse alone. The last is the top level.
    pub lists: Vec<Vec<Token<'a>>>,
    /// The faults that need no grammar.
    pub errors: Vec<Diagnostic>,
    /// Whether something unclosed, or too deep, took the rest of the text.
    pub is_cut_short: bool,
    /// The starts of the lines before which every command is complete.
    pub cuts: Vec<usize>,
    /// Valid text that tree-sitter's grammar cannot read, each with a stand-in.
    pub gaps: Vec<(Range<usize>, &'static str)>,
}

pub(crate) fn lex(text: &str) -> Script<'_> {
    let mut lexer = Lexer { text, ..Lexer::default() };
    let mut tokens = Vec::new();
    lexer.commands(&mut tokens, Until::End);
    lexer.heredoc_bodies();
    lexer.script.lists.push(tokens);
    lexer.script
}

/// What ends a run of commands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Until {
    End,
    Parenthesis,
    NextPattern,
}

/// A heredoc whose body starts on the next line.
#[derive(Clone)]
struct Heredoc {
    tag: Range<usize>,
    strips_tabs: bool,
}

#[derive(Default)]
struct Lexer<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
    /// How many substitutions are open.
    substitutions: usize,
    heredocs: Vec<Heredoc>,
    /// The offsets of each `((` that turned out to open two subshells.
    subshells: HashSet<usize>,
    script: Script<'a>,
}

fn is_operator_byte(byte: u8) -> bool {
    matches!(byte, b'\n' | b'&' | b'|' | b';' | b'(' | b')' | b'<' | b'>')
}

/// A carriage return counts, so that a script with Windows line endings can be edited.
fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r')
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a [u8] {
        self.text.as_bytes().get(self.at..).unwrap_or_default()
    }

    fn advance(&mut self, bytes: usize) {
        self.at = (self.at + bytes).min(self.text.len());
    }

    /// Passes over blanks, escaped line breaks and a comment.
    fn skip_blanks(&mut self) {
        loop {
            match self.rest() {
                [byte, ..] if is_blank(*byte) => self.advance(1),
                [b'\\', b'\n', ..] => self.advance(2),
                [b'\\', b'\r', b'\n', ..] => self.advance(3),
                rest @ [b'#', ..] => {
                    self.advance(rest.iter().take_while(|&&it| it != b'\n').count())
                }
                _ => return,
            }
        }
    }

    /// Takes the operator that comes next, with the heredocs that follow a line break.
    fn operator(&mut self) -> Option<Token<'a>> {
        let rest = self.rest();
        if !is_operator_byte(*rest.first()?) || matches!(rest, [b'<' | b'>', b'(', ..]) {
            return None;
        }
        let spelling = OPERATORS.iter().find(|it| rest.starts_with(it.as_bytes()))?;
        let range = self.at..self.at + spelling.len();
        self.at = range.end;
        if *spelling == "\n" {
            self.heredoc_bodies();
        }
        Some(Token { spelling, range })
    }

    /// Goes one level deeper, unless that passes the limit.
    fn descend(&mut self) {
        self.depth += 1;
        if self.depth > limits::MOST_LEVELS {
            self.give_up(limits::too_deep(self.text.floor_char_boundary(self.at)));
        }
    }

    fn never_closed(&mut self, opener: Range<usize>) {
        let message = format!("`{}` is never closed", self.text.get(opener.clone()).unwrap_or(""));
        self.give_up(Diagnostic::syntax(message, opener));
    }

    /// Skips the rest of the text. What is open around the fault is not reported too.
    fn give_up(&mut self, error: Diagnostic) {
        if !self.script.is_cut_short {
            self.script.errors.push(error);
        }
        (self.at, self.script.is_cut_short) = (self.text.len(), true);
    }
}
