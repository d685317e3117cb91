//! Gives the grammar only the shape of a makefile, in the few forms that it reads well.
//!
//! ```text
//! export A := $(b) # Note.       xxxxxx x  : xxxx # Note.
//! include a.mk                   x:xxxxx xxxx
//! %.o: %.c | dir                 xxx: xxx x xxx
//!     $(CC) -c $<                    xxxxx xx xx
//! ```

use std::ops::Range;

use crate::lines::{self, Branch, Kind, Line, trimmed};

struct Skeleton<'a> {
    text: &'a str,
    bytes: Vec<u8>,
}

pub(crate) fn mask(text: &str) -> Option<String> {
    let mut skeleton = Skeleton { text, bytes: text.as_bytes().to_vec() };
    let all = lines::lines(text);
    let in_recipe = in_recipe(&all);
    for (line, &in_recipe) in all.iter().zip(&in_recipe) {
        if in_recipe { skeleton.recipe(line.whole.clone()) } else { skeleton.statement(line) }
    }
    // The grammar drops a last line that has no break, and a mask can only make this kind.
    if in_recipe.last() == Some(&true) && !text.ends_with('\n') {
        skeleton.write(text.len() - 1, "\r");
    }
    String::from_utf8(skeleton.bytes).ok()
}

/// Which lines are part of a recipe: its commands, what stands between them, and the ends of the
/// conditionals that it opens.
fn in_recipe(lines: &[Line]) -> Vec<bool> {
    let mut marks = vec![false; lines.len()];
    // The conditionals that have opened since the rule's head, and those that hold a command.
    let (mut unmarked, mut open, mut holding) = (0, 0_usize, 0);
    for (index, line) in lines.iter().enumerate() {
        let is_part = match line.kind {
            Kind::Recipe => true,
            Kind::Conditional(Branch::If) => {
                open += 1;
                false
            }
            Kind::Conditional(Branch::End) if open > 0 => {
                open -= 1;
                open < holding
            }
            Kind::Blank | Kind::Comment | Kind::Conditional(_) => false,
            _ => {
                (unmarked, open, holding) = (index + 1, 0, 0);
                false
            }
        };
        if is_part {
            marks[unmarked..=index].fill(true);
            (unmarked, holding) = (index + 1, open);
        }
    }
    marks
}

impl Skeleton<'_> {
    fn statement(&mut self, line: &Line) {
        let Line { whole, code, .. } = line;
        let text = self.text;
        self.fill(whole.clone(), b' ');
        match line.kind {
            Kind::Blank | Kind::Conditional(_) | Kind::Recipe => return,
            Kind::Definition => return self.fill(whole.clone(), b'x'),
            Kind::Endef => {
                // With a space beside it, the word would be more of the definition.
                self.fill(whole.clone(), b'\r');
                return self.write(code.start, "endef");
            }
            Kind::Define(ref name) => {
                self.write(code.start, "define");
                return self.fill(name.clone(), b'x');
            }
            Kind::Comment => {}
            Kind::Rule { colon, semicolon } => {
                let head = code.start..semicolon.unwrap_or(code.end);
                self.separated(trimmed(text, head), colon..colon + 1);
                if let Some(semicolon) = semicolon {
                    self.recipe(semicolon..whole.end);
                    return self.write(semicolon, ";");
                }
            }
            Kind::Assignment { equals } => {
                let name = text[code.start..equals].trim_end_matches([':', '+', '?', '!']);
                self.separated(code.clone(), code.start + name.len()..equals + 1);
            }
            Kind::Directive | Kind::Expansion | Kind::Unknown => self.nameless(code.clone()),
        }
        // Each line of a continued comment becomes one.
        for comment in physical_lines(text, code.end..whole.end) {
            let comment = trimmed(text, comment);
            if !comment.is_empty() && text.as_bytes()[comment.start].is_ascii() {
                self.write(comment.start, "#");
            }
        }
    }

    /// Words, with a colon at the end of `mark`. The grammar's words are ASCII, so code with another
    /// character at an edge would be cut short there, and gets no item.
    fn separated(&mut self, code: Range<usize>, mark: Range<usize>) {
        let parts = [code.start..mark.start, mark.end..code.end].map(|it| trimmed(self.text, it));
        let [name, value] = parts.clone().map(|part| &self.text[part]);
        let is_edge = |c: char| !c.is_ascii();
        if name.is_empty()
            || !name.is_ascii()
            || value.starts_with(is_edge)
            || value.ends_with(is_edge)
        {
            return self.nameless(code);
        }
        parts.into_iter().for_each(|part| self.words(part));
        self.write(mark.end - 1, ":");
    }

    /// A rule that no query takes for an item.
    fn nameless(&mut self, code: Range<usize>) {
        let mut pairs = self.text.as_bytes()[code.clone()].windows(2);
        let is_free = |byte: &u8| byte.is_ascii() && !b"\r\n\\:=".contains(byte);
        if let Some(at) = pairs.position(|pair| pair.iter().all(is_free)) {
            self.words(code.start + at..code.end);
            self.write(code.start + at, "x:");
        }
    }

    /// Blank space parts them, except inside a reference.
    fn words(&mut self, range: Range<usize>) {
        let (text, mut depth) = (self.text.as_bytes(), 0_usize);
        for at in range.clone() {
            match text[at] {
                b'(' | b'{' => depth += 1,
                b')' | b'}' => depth = depth.saturating_sub(1),
                _ => {}
            }
            let continues = at + 1 < range.end && matches!(text[at + 1], b'\r' | b'\n');
            self.bytes[at] = match text[at] {
                kept @ (b'\r' | b'\n') => kept,
                b'\\' if continues => b'\\',
                b' ' | b'\t' if depth == 0 => b' ',
                0x80.. => b' ',
                _ => b'x',
            };
        }
    }

    /// Each line is a command of its own.
    fn recipe(&mut self, range: Range<usize>) {
        for line in physical_lines(self.text, range).filter(|line| !line.is_empty()) {
            self.fill(line.clone(), b' ');
            let command = trimmed(self.text, line.clone());
            // The host refuses a placeholder only where the grammar has a comment.
            let written = &self.text[command.clone()];
            if written.starts_with('#') && (written.contains("...") || written.contains('…')) {
                self.write(command.start, "#");
                continue;
            }
            self.bytes[command.clone()].copy_from_slice(&self.text.as_bytes()[command.clone()]);
            for byte in &mut self.bytes[command] {
                if byte.is_ascii() && *byte != b' ' {
                    *byte = b'x';
                }
            }
            self.write(line.start, "\t");
        }
    }

    /// A character outside ASCII can only be blanked.
    fn fill(&mut self, range: Range<usize>, new: u8) {
        for at in range {
            match self.text.as_bytes()[at] {
                b'\r' | b'\n' => {}
                own => self.bytes[at] = if own.is_ascii() { new } else { b' ' },
            }
        }
    }

    fn write(&mut self, start: usize, new: &str) {
        for (at, byte) in (start..self.bytes.len()).zip(new.bytes()) {
            if self.text.as_bytes()[at].is_ascii() {
                self.fill(at..at + 1, byte);
            }
        }
    }
}

fn physical_lines(text: &str, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    text[range.clone()].split_inclusive('\n').scan(range.start, |end, line| {
        let start = std::mem::replace(end, *end + line.len());
        Some(start..start + line.trim_end_matches(['\r', '\n']).len())
    })
}
