//! Passes over the bodies of heredocs.

use tenon_sdk::Diagnostic;

use super::{Heredoc, Lexer};

impl Lexer<'_> {
    /// Reads the bodies that the line before has opened.
    pub(super) fn heredoc_bodies(&mut self) {
        for heredoc in std::mem::take(&mut self.heredocs) {
            self.heredoc_body(heredoc);
        }
    }

    fn heredoc_body(&mut self, Heredoc { tag, strips_tabs }: Heredoc) {
        let written = self.text.get(tag.clone()).unwrap_or_default();
        let name = written.replace(['\'', '"', '\\'], "");
        let mut is_continued = false;
        for line in self.text.get(self.at..).unwrap_or_default().split_inclusive('\n') {
            let content = if strips_tabs { line.trim_start_matches('\t') } else { line };
            let after = content.strip_prefix(&name).filter(|_| !is_continued);
            match after.map(|after| (after.trim_end_matches(['\r', '\n']), after.len())) {
                Some(("", _)) => return self.advance(line.len()),
                // Bash lets the tag share its line with the end of a substitution.
                Some((after, length))
                    if self.substitutions > 0 && after.trim_start().starts_with(')') =>
                {
                    return self.advance(line.len() - length);
                }
                _ => self.advance(line.len()),
            }
            let backslashes = line.bytes().rev().skip(1).take_while(|&byte| byte == b'\\').count();
            is_continued = name == written && backslashes % 2 == 1;
        }
        self.give_up(Diagnostic::syntax(format!("no line `{name}` ends this heredoc"), tag));
    }
}
