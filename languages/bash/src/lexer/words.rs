//! Finds where a word ends, through its quotes and expansions.

use std::ops::Range;

use tenon_sdk::Diagnostic;

use super::{Lexer, Until, is_blank, is_operator_byte};

/// Which words with brackets can stand at a place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Allows {
    Words,
    /// `a=(b c)`, as after `declare`.
    Arrays,
    /// `a[b + c]=d` too, as before a command.
    Assignments,
    /// `(a|b c)`, as after `=~`.
    Groups,
}

/// The length of the variable's name that `word` starts with.
fn name_length(word: &[u8]) -> usize {
    word.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'_').count()
}

pub(super) fn is_assignment(word: &[u8]) -> bool {
    match word.split_at(name_length(word)) {
        ([], _) => false,
        (_, [b'=', ..] | [b'+', b'=', ..]) => true,
        (_, rest @ [b'[', ..]) => rest.windows(2).any(|pair| matches!(pair, b"]=" | b"+=")),
        _ => false,
    }
}

impl Lexer<'_> {
    pub(super) fn word(&mut self, allows: Allows) -> Range<usize> {
        let start = self.at;
        let name = name_length(self.rest());
        if allows == Allows::Assignments && name > 0 && self.rest().get(name) == Some(&b'[') {
            self.advance(name);
            self.enclosed(1, b']');
        }
        let takes_array = matches!(allows, Allows::Arrays | Allows::Assignments);
        loop {
            match self.rest() {
                [b'<' | b'>', b'(', ..] => self.substitution(),
                [b'@' | b'!' | b'?' | b'+' | b'*', b'(', ..] => self.enclosed(2, b')'),
                [b'=', b'(', ..]
                    if takes_array && is_assignment(&self.text.as_bytes()[start..=self.at]) =>
                {
                    self.advance(1);
                    self.array();
                }
                [b'(', ..] if allows == Allows::Groups => self.enclosed(1, b')'),
                [b'|', ..] if allows == Allows::Groups => self.advance(1),
                [byte, ..] if !is_blank(*byte) && !is_operator_byte(*byte) => self.piece(false),
                _ => return start..self.at,
            }
        }
    }

    /// Takes one character, or the quote or expansion that it starts.
    fn piece(&mut self, is_in_string: bool) {
        match self.rest() {
            [b'\\', b'\r', b'\n', ..] => self.advance(3),
            [b'\\', ..] | [b'$', b'$', ..] => self.advance(2),
            [b'$', b'(', b'(', ..] => self.enclosed(2, b')'),
            [b'$', b'(', ..] => self.substitution(),
            [b'$', b'{', ..] => self.enclosed(2, b'}'),
            [b'$', b'[', ..] => self.enclosed(2, b']'),
            [b'`', ..] => self.quoted(1, b'`', true),
            _ if is_in_string => self.advance(1),
            [b'$', b'\'', ..] => self.quoted(2, b'\'', true),
            [b'\'', ..] => self.quoted(1, b'\'', false),
            [b'"', ..] => self.enclosed(1, b'"'),
            _ => self.advance(1),
        }
    }

    /// Takes a quote in which nothing nests.
    fn quoted(&mut self, opener_length: usize, closer: u8, has_escapes: bool) {
        let opener = self.at..self.at + opener_length;
        self.at = opener.end;
        while let Some(&byte) = self.rest().first() {
            self.advance(if byte == b'\\' && has_escapes { 2 } else { 1 });
            if byte == closer {
                return;
            }
        }
        self.never_closed(opener);
    }

    /// Takes an opener and all up to its `closer`, which are not commands.
    pub(super) fn enclosed(&mut self, opener_length: usize, closer: u8) {
        let (opener, depth) = (self.at..self.at + opener_length, self.depth);
        self.at = opener.end;
        self.descend();
        loop {
            match (self.rest(), closer) {
                ([], _) => break self.never_closed(opener),
                ([byte, ..], _) if *byte == closer => break self.advance(1),
                ([b'(', ..], b')') | ([b'[', ..], b']') => self.enclosed(1, closer),
                // The grammar knows no variable after a base, as in `10#$month`.
                ([b'0'..=b'9', b'#', b'$', ..], b')' | b']') => {
                    self.script.gaps.push((self.at + 1..self.at + 2, "+"));
                    self.advance(2);
                }
                // Nor a length from a variable, as in `${a:$b:$c}`.
                ([b':', b'$', b'a'..=b'z' | b'A'..=b'Z' | b'_', ..], b'}') => {
                    self.script.gaps.push((self.at + 1..self.at + 2, "_"));
                    self.advance(2);
                }
                // Nor does it know that these are plain text in `${a:+b;}`.
                ([b';' | b'&' | b'|' | b'<' | b'>', ..], b'}') => {
                    self.script.gaps.push((self.at..self.at + 1, "_"));
                    self.advance(1);
                }
                _ => self.piece(closer == b'"'),
            }
        }
        self.depth = depth;
    }

    /// Takes `$(…)`, `<(…)` or `>(…)`.
    fn substitution(&mut self) {
        let (opener, depth) = (self.at..self.at + 2, self.depth);
        self.at = opener.end;
        self.descend();
        // The heredocs of the line around it start only after that line.
        let mut heredocs = std::mem::take(&mut self.heredocs);
        let mut tokens = Vec::new();
        self.substitutions += 1;
        if self.commands(&mut tokens, Until::Parenthesis).is_none() {
            self.never_closed(opener);
        }
        self.substitutions -= 1;
        self.script.lists.push(tokens);
        heredocs.append(&mut self.heredocs);
        (self.heredocs, self.depth) = (heredocs, depth);
    }

    fn array(&mut self) {
        let opener = self.at..self.at + 1;
        self.at = opener.end;
        loop {
            self.skip_blanks();
            match self.operator() {
                Some(token) if token.spelling == ")" => return,
                Some(token) if token.spelling == "\n" => {}
                Some(token) => {
                    let message = format!("unexpected `{}` in an array", token.spelling);
                    return self.script.errors.push(Diagnostic::syntax(message, token.range));
                }
                None if self.rest().is_empty() => return self.never_closed(opener),
                None => {
                    if self.rest().starts_with(b"[") {
                        self.enclosed(1, b']');
                    }
                    self.word(Allows::Words);
                }
            }
        }
    }
}
