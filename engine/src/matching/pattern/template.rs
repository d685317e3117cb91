//! A pattern or its replacement, as a row of words, marks and variables.

use crate::packs::Language;
use crate::structure::Source;

/// What starts a variable. This and the escape are the pattern's syntax, not a language's.
const SIGIL: char = '$';
const ESCAPE: char = '\\';

/// How much a variable stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arity {
    /// `$A`: one named node.
    Node,
    /// `$$A`: one node, which may be a keyword or an operator.
    Token,
    /// `$$$A`: any number of neighbouring nodes.
    Many,
}

/// A word, one other character, or a variable.
#[derive(Clone, Debug)]
pub(crate) struct Atom {
    /// The blank space before it, with `\n` for every line break.
    pub gap: String,
    /// How it is spelled.
    pub text: String,
    /// Set for a variable.
    pub arity: Option<Arity>,
}

impl Atom {
    pub fn is_variable(&self) -> bool {
        self.arity.is_some()
    }

    /// A variable's name, unless it has none that can be used again, as with `$_` and `$$$`.
    pub fn name(&self) -> Option<&str> {
        let name = self.text.trim_start_matches(SIGIL);
        (self.is_variable() && !name.is_empty() && !name.starts_with('_')).then_some(name)
    }

    /// Whether it is this literal text.
    pub fn is(&self, text: &str) -> bool {
        !self.is_variable() && self.text == text
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Template {
    pub atoms: Vec<Atom>,
}

impl Template {
    pub fn new(code: &str, language: &Language) -> Self {
        let description = language.description();
        let code = code.replace("\r\n", "\n");
        let (mut atoms, mut rest) = (Vec::<Atom>::new(), code.trim_end());
        let variable_at = |text: &str| {
            let (length, arity) = variable_at(text)?;
            let is_own = description.patterns.own_names.iter().any(|own| *own == text[..length]);
            (!is_own).then_some((length, arity))
        };
        let mut is_escaped = false;
        let mut gap = String::new();
        while let Some(character) = rest.chars().next() {
            let after = &rest[character.len_utf8()..];
            if character.is_ascii_whitespace() {
                gap.push(character);
            } else if character == ESCAPE && variable_at(after).is_some() {
                is_escaped = true;
            } else if let Some((length, arity)) = variable_at(rest).filter(|_| !is_escaped) {
                let (gap, text) = (std::mem::take(&mut gap), rest[..length].to_owned());
                atoms.push(Atom { gap, text, arity: Some(arity) });
                rest = &rest[length..];
                continue;
            } else {
                // The rest of a row of sigils is as literal as its first.
                is_escaped = character == SIGIL && after.starts_with(SIGIL);
                let is_word = |c| description.punctuation.is_word(c);
                let word = atoms.last_mut().filter(|last| {
                    gap.is_empty() && !last.is_variable() && last.text.ends_with(is_word)
                });
                match word.filter(|_| is_word(character)) {
                    Some(word) => word.text.push(character),
                    None => {
                        let gap = std::mem::take(&mut gap);
                        atoms.push(Atom { gap, text: character.into(), arity: None });
                    }
                }
            }
            rest = after;
        }
        Self { atoms }
    }

    /// The place of the first variable that is called `name`.
    pub fn position_of(&self, name: &str) -> Option<usize> {
        self.atoms.iter().position(|atom| atom.name() == Some(name))
    }

    /// Whether a text has all the words and marks that a match needs.
    pub(super) fn may_be_in(&self, source: &Source) -> bool {
        let is_needed =
            |atom: &&Atom| !atom.is_variable() && !source.punctuation().is_delimiter(&atom.text);
        self.atoms.iter().filter(is_needed).all(|atom| source.text().contains(&atom.text))
    }
}

/// The length of the variable that `text` starts with. A name with a small letter is none, which
/// leaves `$this`, `$el` and `$1` to the languages that have them.
fn variable_at(text: &str) -> Option<(usize, Arity)> {
    let named = text.trim_start_matches(SIGIL);
    let sigils = text.len() - named.len();
    if sigils == 0 {
        return None;
    }
    let name = named.split(|c: char| !c.is_alphanumeric() && c != '_').next()?;
    let is_name = name.starts_with(|c: char| !c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_');
    let arity = match sigils {
        1 if is_name => Arity::Node,
        2 if is_name => Arity::Token,
        3 if is_name || name.is_empty() => Arity::Many,
        _ => return None,
    };
    Some((sigils + name.len(), arity))
}
