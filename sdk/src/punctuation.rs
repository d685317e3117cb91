//! The marks of a language that the host needs to know, since it gives none a meaning of its own.

use serde::{Deserialize, Serialize};

/// The marks of one language, each spelled as its grammar's token is.
///
/// The default suits the languages that look like C. It also stands in for plain text, and for a
/// pack that was built before a field existed. Change what differs:
///
/// ```
/// use tenon_sdk::{Language, Punctuation};
///
/// let marks = Punctuation::default().closing_words(&["end", "else", "elseif", "until"]);
/// let lua = Language::new("lua").punctuation(marks);
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Punctuation {
    /// The characters of a name, apart from letters and digits.
    pub word_characters: String,
    /// The characters that can only end a name, as in Ruby's `empty?`.
    pub word_suffixes: String,
    /// The characters that join two digits into one number.
    pub decimal_points: String,
    /// The characters that make another operator when doubled, as `- -` and `--` do.
    pub doubling_operators: String,
    /// The characters that can enclose a string, the most usual first.
    pub quotes: String,
    /// The pairs that always nest, each as its opener and its closer.
    pub brackets: Vec<(String, String)>,
    /// The bracket that opens a block of statements.
    pub block_opener: String,
    /// Further pairs, which are brackets around a list and operators elsewhere.
    pub list_brackets: Vec<(String, String)>,
    /// The one of the [`brackets`](Self#structfield.brackets) that can hold statements.
    pub block_brackets: (String, String),
    /// What closes a block or starts its next clause, apart from brackets: `end`, `else`.
    pub closing_words: Vec<String>,
    /// What stands between the elements of a list.
    pub separator: String,
    /// What stands between alternatives, of which a long chain is not deep nesting.
    pub alternation: String,
    /// What ends a statement.
    pub terminator: String,
    /// What ends a head and leads to its value or block.
    pub binders: Vec<String>,
    /// What carries on the code before it, and never starts an element of a list.
    pub joiners: Vec<String>,
    /// What joins the parts of a declared name, as in `a::b`. Without any, a name is all one part.
    pub qualifiers: Vec<String>,
    /// What leads an element on its line, and counts as indentation for what follows it.
    pub bullets: Vec<String>,
    /// The blank lines that usually part two top-level items.
    pub top_level_gap: usize,
}

impl Default for Punctuation {
    fn default() -> Self {
        Self {
            word_characters: "_".to_owned(),
            word_suffixes: String::new(),
            decimal_points: ".".to_owned(),
            doubling_operators: "+-*/&|=".to_owned(),
            quotes: "\"'`".to_owned(),
            brackets: pairs(&[("(", ")"), ("[", "]"), ("{", "}")]),
            block_opener: "{".to_owned(),
            list_brackets: pairs(&[("<", ">"), ("|", "|")]),
            block_brackets: ("{".to_owned(), "}".to_owned()),
            closing_words: owned(&["</"]),
            separator: ",".to_owned(),
            alternation: "|".to_owned(),
            terminator: ";".to_owned(),
            binders: owned(&[":", "="]),
            joiners: owned(&[".", "?", "?.", ":", "::", "="]),
            qualifiers: owned(&[".", "::"]),
            bullets: Vec::new(),
            top_level_gap: 2,
        }
    }
}

impl Punctuation {
    /// Sets [`word_characters`](Self#structfield.word_characters).
    pub fn word_characters(self, characters: &str) -> Self {
        Self { word_characters: characters.to_owned(), ..self }
    }

    /// Sets [`word_suffixes`](Self#structfield.word_suffixes).
    pub fn word_suffixes(self, characters: &str) -> Self {
        Self { word_suffixes: characters.to_owned(), ..self }
    }

    /// Sets [`closing_words`](Self#structfield.closing_words).
    pub fn closing_words(self, words: &[&str]) -> Self {
        Self { closing_words: owned(words), ..self }
    }

    /// Sets [`binders`](Self#structfield.binders).
    pub fn binders(self, marks: &[&str]) -> Self {
        Self { binders: owned(marks), ..self }
    }

    /// Sets [`joiners`](Self#structfield.joiners).
    pub fn joiners(self, marks: &[&str]) -> Self {
        Self { joiners: owned(marks), ..self }
    }

    /// Sets [`qualifiers`](Self#structfield.qualifiers).
    pub fn qualifiers(self, marks: &[&str]) -> Self {
        Self { qualifiers: owned(marks), ..self }
    }

    /// Sets [`bullets`](Self#structfield.bullets).
    pub fn bullets(self, marks: &[&str]) -> Self {
        Self { bullets: owned(marks), ..self }
    }

    /// Sets [`top_level_gap`](Self#structfield.top_level_gap).
    pub fn top_level_gap(self, blank_lines: usize) -> Self {
        Self { top_level_gap: blank_lines, ..self }
    }

    /// Whether `character` can be part of a name.
    pub fn is_word(&self, character: char) -> bool {
        character.is_alphanumeric() || self.word_characters.contains(character)
    }

    /// Whether `token` opens one of the [`brackets`](Self#structfield.brackets).
    pub fn is_opener(&self, token: &str) -> bool {
        self.brackets.iter().any(|(opener, _)| opener == token)
    }

    /// Whether `token` closes one of the [`brackets`](Self#structfield.brackets).
    pub fn is_closer(&self, token: &str) -> bool {
        self.brackets.iter().any(|(_, closer)| closer == token)
    }

    /// Whether `token` is the separator or the terminator.
    pub fn is_delimiter(&self, token: &str) -> bool {
        token == self.separator || token == self.terminator
    }
}

pub(crate) fn owned(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.to_owned()).collect()
}

pub(crate) fn pairs(pairs: &[(&str, &str)]) -> Vec<(String, String)> {
    pairs.iter().map(|&(opener, closer)| (opener.to_owned(), closer.to_owned())).collect()
}
