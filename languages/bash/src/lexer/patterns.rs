//! Reads the two commands that hold patterns, in which few words are reserved.

use tenon_sdk::limits;

use super::words::Allows;
use super::{Lexer, Token, Until, WORD};

impl<'a> Lexer<'a> {
    /// The next operator or word, where no command starts. `None` at the end of the text.
    fn plain_token(&mut self, allows: Allows, keeps: impl Fn(&str) -> bool) -> Option<Token<'a>> {
        self.skip_blanks();
        let starts_group = matches!(self.rest().first()?, b'(' | b'|') && allows == Allows::Groups;
        if !starts_group && let Some(operator) = self.operator() {
            return Some(operator);
        }
        let range = self.word(allows);
        let word = self.text.get(range.clone()).unwrap_or(WORD);
        Some(Token { spelling: if keeps(word) { word } else { WORD }, range })
    }

    /// Reads from after `case` to its `esac`. `None` where there is none.
    pub(super) fn case(&mut self, tokens: &mut Vec<Token<'a>>) -> Option<()> {
        loop {
            let has_subject = tokens.len() > 1;
            let is_in_pattern =
                tokens.last().is_some_and(|last| matches!(last.spelling, "(" | "|"));
            let keeps = |word: &str| has_subject && !is_in_pattern && matches!(word, "in" | "esac");
            let mut token = self.plain_token(Allows::Words, keeps)?;
            if token.spelling == ")" {
                tokens.push(token);
                token = self.commands(tokens, Until::NextPattern)?;
            }
            let is_last = token.spelling == "esac";
            tokens.push(token);
            if is_last {
                return Some(());
            }
        }
    }

    /// Reads from after `[[` to its `]]`. `None` where there is none.
    pub(super) fn test(&mut self, tokens: &mut Vec<Token<'a>>) -> Option<()> {
        let keeps = |word: &str| {
            word.starts_with('-') || matches!(word, "]]" | "!" | "=" | "==" | "!=" | "=~")
        };
        let (mut allows, mut links) = (Allows::Words, 0);
        loop {
            let mut token = self.plain_token(allows, keeps)?;
            allows = Allows::Words;
            match token.spelling {
                "\n" => continue,
                // The grammar cannot read a pattern that starts with a dash after `=`.
                "=" if self.rest().starts_with(b" -") => {
                    self.script.gaps.push((token.range.clone(), "<"))
                }
                "=~" => (token.spelling, allows) = ("==", Allows::Groups),
                "(" | "!" | "&&" | "||" => links += 1,
                _ => {}
            }
            if self.depth + links > limits::MOST_LEVELS {
                self.give_up(limits::too_deep(token.range.start));
            }
            // A `;` cannot stand in a test, so what follows it is read as commands again.
            let is_last = matches!(token.spelling, "]]" | ";");
            tokens.push(token);
            if is_last {
                return Some(());
            }
        }
    }
}
