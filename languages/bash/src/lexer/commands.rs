//! Tells reserved words from plain ones, by where they stand.

use std::ops::Range;

use super::words::{Allows, is_assignment};
use super::{Heredoc, Lexer, Token, Until, WORD, is_blank};

/// The commands whose arguments can be arrays.
const DECLARERS: &[&str] =
    &["alias", "declare", "eval", "export", "let", "local", "readonly", "typeset"];

/// What the next word can be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Expected {
    /// A reserved word, an assignment or a command's name.
    Command,
    /// One of the last two.
    Prefix,
    Argument(Allows),
    FunctionName,
    LoopVariable,
    /// `in` or `do`.
    AfterLoopVariable,
}

/// A run of commands, as far as it has been read.
struct Run<'a, 'b> {
    tokens: &'b mut Vec<Token<'a>>,
    place: Expected,
    /// The lexer's depth at the start.
    base: usize,
    parentheses: usize,
    /// Whether a `for` or `select` still lacks its body.
    is_in_loop_head: bool,
    /// Whether the line has opened a heredoc, and the redirections straight after that.
    after_heredoc: Option<Range<usize>>,
}

impl<'a> Run<'a, '_> {
    fn push(&mut self, spellings: &[&'a str], range: &Range<usize>) {
        let token = |&spelling: &&'a str| Token { spelling, range: range.clone() };
        self.tokens.extend(spellings.iter().map(token));
    }

    fn ends_with(&self, spellings: &[&str]) -> bool {
        let last = self.tokens.iter().rev().take(spellings.len()).map(|token| token.spelling);
        last.eq(spellings.iter().rev().copied())
    }

    /// Whether the line that has just ended needs no other.
    fn is_complete(&self) -> bool {
        let is_open = [&["&&"][..], &["||"], &["|"], &["|&"], &["(", ")"], &["function", WORD]];
        !self.ends_with(&["\n"]) && !is_open.iter().any(|end| self.ends_with(end))
    }
}

/// Whether the arguments of a `[` hold `\(` or `~`, which the grammar reads only after a plain name.
fn is_odd_test(rest: &[u8]) -> bool {
    let mut arguments = rest.array_windows().take_while(|[byte, _]| !b"[]\n".contains(byte));
    arguments.any(|pair| matches!(pair, b"\\(" | b" ~"))
}

impl<'a> Lexer<'a> {
    /// Adds commands to `tokens`, and returns what ended them, unless that was the text's end.
    pub(super) fn commands(
        &mut self,
        tokens: &mut Vec<Token<'a>>,
        until: Until,
    ) -> Option<Token<'a>> {
        let (place, base) = (Expected::Command, self.depth);
        let mut run = Run {
            tokens,
            place,
            base,
            parentheses: 0,
            is_in_loop_head: false,
            after_heredoc: None,
        };
        loop {
            self.skip_blanks();
            self.rest().first()?;
            if self.arithmetic(&mut run) {
                continue;
            }
            let token = match self.operator() {
                Some(operator) => operator,
                None => self.command_word(&run),
            };
            let is_end = match token.spelling {
                ")" => until == Until::Parenthesis && run.parentheses == 0,
                ";;" | ";&" | ";;&" | "esac" => until == Until::NextPattern,
                _ => false,
            };
            if is_end {
                self.depth = base;
                return Some(token);
            }
            if token.is_operator() {
                self.on_operator(&mut run, token);
            } else {
                self.on_word(&mut run, token);
            }
        }
    }

    /// The next word, with its own spelling where it could be reserved.
    fn command_word(&mut self, run: &Run<'a, '_>) -> Token<'a> {
        let range = self.word(match run.place {
            Expected::Command | Expected::Prefix => Allows::Assignments,
            Expected::Argument(allows) => allows,
            _ => Allows::Words,
        });
        let word = self.text.get(range.clone()).unwrap_or(WORD).trim_end_matches("\\\n");
        let can_be_reserved = matches!(run.place, Expected::Command | Expected::AfterLoopVariable);
        let starts_plainly = !word.is_empty() && !word.starts_with(['<', '>']);
        Token { spelling: if can_be_reserved && starts_plainly { word } else { WORD }, range }
    }

    fn ascend(&mut self, run: &Run<'a, '_>) {
        self.depth = self.depth.saturating_sub(1).max(run.base);
    }

    fn on_operator(&mut self, run: &mut Run<'a, '_>, Token { spelling, range }: Token<'a>) {
        if spelling.contains(['<', '>']) {
            return self.redirection(run, spelling, range);
        }
        if let Some(redirections) = run.after_heredoc.take() {
            self.note_heredoc_gap(spelling, &range, redirections);
        }
        match spelling {
            "(" => {
                // brush-parser would take `( (` for arithmetic.
                if run.ends_with(&["("]) {
                    run.push(&["\n"], &range);
                }
                run.parentheses += 1;
                self.descend();
            }
            ")" => {
                run.parentheses = run.parentheses.saturating_sub(1);
                self.ascend(run);
            }
            "\n" if self.depth == 0 && run.is_complete() => self.script.cuts.push(self.at),
            _ => {}
        }
        if spelling != "\n" || run.place != Expected::AfterLoopVariable {
            run.place = Expected::Command;
        }
        run.push(&[spelling], &range);
    }

    /// After a heredoc's tag, the grammar reads no operator that ends the line, and no pipe that
    /// follows a redirection.
    fn note_heredoc_gap(
        &mut self,
        operator: &str,
        range: &Range<usize>,
        redirections: Range<usize>,
    ) {
        let ends_line = self.rest().iter().find(|&&byte| !is_blank(byte)) == Some(&b'\n');
        match operator {
            "&" | ";" | "&&" | "||" | "|" if ends_line => {
                self.script.gaps.push((range.clone(), ""))
            }
            "|" | "|&" if !redirections.is_empty() => self.script.gaps.push((redirections, "")),
            _ => {}
        }
    }

    fn redirection(&mut self, run: &mut Run<'a, '_>, operator: &str, range: Range<usize>) {
        // The grammar knows no `<>`, and reads `<<<` after few of the commands that have a closer.
        let follows_closer = || [")", "}", "fi"].iter().any(|closer| run.ends_with(&[closer]));
        if operator == "<>" || operator == "<<<" && follows_closer() {
            self.script.gaps.push((range.clone(), "<"));
        }
        run.push(&["<"], &range);
        self.skip_blanks();
        let target = self.word(Allows::Words);
        if target.is_empty() {
            // No operator may follow, though brush-parser would take `< (a)` for `<(a)`.
            let range = self.at..(self.at + 1).min(self.text.len());
            return run.push(&[";"], &range);
        }
        run.push(&[WORD], &target);
        if matches!(operator, "<<" | "<<-") {
            run.after_heredoc = Some(target.end..target.end);
            self.heredocs.push(Heredoc { tag: target, strips_tabs: operator == "<<-" });
        } else if let Some(redirections) = &mut run.after_heredoc {
            redirections.end = target.end;
        }
        if run.place == Expected::Command {
            run.place = Expected::Prefix;
        }
    }

    fn on_word(&mut self, run: &mut Run<'a, '_>, Token { spelling, range }: Token<'a>) {
        match spelling {
            "{" if run.is_in_loop_head => {
                // Braces can stand for `do` and `done`, which brush-parser does not know.
                run.push(&["do", WORD, ";", "done", ";", "{"], &range);
                (run.place, run.is_in_loop_head) = (Expected::Command, false);
                return;
            }
            "{" | "if" | "while" | "until" => self.descend(),
            "}" | "fi" | "done" => self.ascend(run),
            "then" | "elif" | "else" | "esac" | "]]" | "!" => {}
            "do" => {
                // The grammar wants a `;` in `for a do`.
                let is_spaced = self.text.as_bytes()[..range.start].ends_with(b" ");
                if is_spaced && run.place == Expected::AfterLoopVariable && run.ends_with(&[WORD]) {
                    self.script.gaps.push((range.start - 1..range.start, ";"));
                }
                run.is_in_loop_head = false;
            }
            "for" | "select" => {
                self.descend();
                (run.place, run.is_in_loop_head) = (Expected::LoopVariable, true);
                return run.push(&["for"], &range);
            }
            "in" | "function" => {
                run.place = if spelling == "in" {
                    Expected::Argument(Allows::Words)
                } else {
                    Expected::FunctionName
                };
                return run.push(&[spelling], &range);
            }
            "time" if !run.ends_with(&["|"]) => {
                self.skip_blanks();
                if self.rest().starts_with(b"-p ") {
                    self.advance(2);
                }
                return run.push(&["!"], &range);
            }
            "coproc" => return self.skip_coprocess_name(),
            "case" | "[[" => {
                let (mut tokens, depth) =
                    (vec![Token { spelling, range: range.clone() }], self.depth);
                self.descend();
                let is_closed = if spelling == "case" {
                    self.case(&mut tokens)
                } else {
                    self.test(&mut tokens)
                };
                if is_closed.is_none() {
                    self.never_closed(range.clone());
                }
                self.depth = depth;
                self.script.lists.push(tokens);
                return run.push(&["{", WORD, ";", "}"], &range);
            }
            _ => return self.on_plain_word(run, range),
        }
        run.place = Expected::Command;
        run.push(&[spelling], &range);
    }

    fn on_plain_word(&mut self, run: &mut Run<'a, '_>, range: Range<usize>) {
        let word = self.text.get(range.clone()).unwrap_or_default();
        let is_descriptor = word.bytes().all(|byte| byte.is_ascii_digit())
            || word.starts_with('{') && word.ends_with('}');
        if is_descriptor && matches!(self.rest(), [b'<' | b'>', ..]) {
            return;
        }
        if word == "[" && run.place == Expected::Command && is_odd_test(self.rest()) {
            self.script.gaps.push((range.clone(), "_"));
        }
        run.place = match run.place {
            Expected::Command | Expected::Prefix if is_assignment(word.as_bytes()) => {
                Expected::Prefix
            }
            Expected::Command | Expected::Prefix if DECLARERS.contains(&word) => {
                Expected::Argument(Allows::Arrays)
            }
            Expected::FunctionName => Expected::Command,
            Expected::LoopVariable => Expected::AfterLoopVariable,
            Expected::Argument(allows) => Expected::Argument(allows),
            _ => Expected::Argument(Allows::Words),
        };
        // Wherever two words can stand, more can.
        if !run.ends_with(&[WORD, WORD]) {
            run.push(&[WORD], &range);
        }
    }

    /// Takes `((…))`, if that comes next and is not two subshells, as `((a); b)` is.
    fn arithmetic(&mut self, run: &mut Run<'a, '_>) -> bool {
        let start = self.at;
        let can_stand = matches!(run.place, Expected::Command | Expected::LoopVariable);
        if !can_stand || !self.rest().starts_with(b"((") || self.subshells.contains(&start) {
            return false;
        }
        let script = &self.script;
        let (lists, errors, gaps) = (script.lists.len(), script.errors.len(), script.gaps.len());
        let heredocs = self.heredocs.len();
        self.advance(1);
        self.enclosed(1, b')');
        if self.rest().starts_with(b")") || self.script.is_cut_short {
            self.advance(1);
            let is_loop = run.place == Expected::LoopVariable;
            run.push(if is_loop { &[WORD] } else { &["{", WORD, ";", "}"] }, &(start..start + 2));
            run.place = Expected::Command;
            return true;
        }
        self.script.lists.truncate(lists);
        self.script.errors.truncate(errors);
        self.script.gaps.truncate(gaps);
        self.heredocs.truncate(heredocs);
        self.subshells.insert(start);
        self.at = start;
        false
    }

    fn skip_coprocess_name(&mut self) {
        self.skip_blanks();
        let rest = self.rest();
        let length =
            rest.iter().take_while(|&&it| it.is_ascii_alphanumeric() || it == b'_').count();
        let body = rest[length..].trim_ascii_start();
        let openers = ["{ ", "{\n", "(", "while ", "until ", "for ", "if ", "case "];
        if openers.iter().any(|opener| body.starts_with(opener.as_bytes())) {
            self.advance(length);
        }
    }
}
