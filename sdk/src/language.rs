//! How a pack describes each of its languages.
//!
//! A description crosses the ABI as JSON, so it can gain fields without breaking a built pack.

use serde::{Deserialize, Serialize};
use tree_sitter_language::LanguageFn;

use crate::definitions::Definitions;
use crate::grammar::{Grammar, Syntax};
use crate::header::Header;
use crate::lexicon::Lexicon;
use crate::patterns::Patterns;
use crate::project_formatters::ProjectFormatter;
use crate::punctuation::{Punctuation, owned};
use crate::servers::LanguageServer;

/// One language: the files that it claims, and how they are laid out and parsed.
#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Language {
    /// The name that tools and settings use, in lower case.
    pub name: String,
    /// File extensions, without the dot. They also serve as other names for the language.
    pub extensions: Vec<String>,
    /// Whole file names, such as `Cargo.lock`. They outrank extensions. One that ends in `.*` claims
    /// that name with any extension that no language has.
    pub file_names: Vec<String>,
    /// Interpreters named on a `#!` line. `python` claims `python3.12` too.
    pub shebangs: Vec<String>,
    /// What leading whitespace means.
    pub indentation: Indentation,
    /// What starts a comment, such as `//` and `/*`.
    pub comment_markers: Vec<String>,
    /// Which comments belong to the whole file.
    pub header: Header,
    /// How it spells strings and comments, where [`Lexicon::new`] of its markers would be wrong.
    pub lexicon: Option<Lexicon>,
    /// What its marks mean.
    pub punctuation: Punctuation,
    /// Where its definitions stand, and when a name may have several.
    pub definitions: Definitions,
    /// How its structural patterns are parsed and bracketed.
    pub patterns: Patterns,
    /// The name of the built-in formatter, which [`LanguagePack::format`] provides.
    ///
    /// [`LanguagePack::format`]: crate::LanguagePack::format
    pub formatter: Option<String>,
    /// The formatter's command, which spares the pack a [`LanguagePack::format`]. It filters its
    /// standard input, and `{path}` in a word stands for the file.
    ///
    /// [`LanguagePack::format`]: crate::LanguagePack::format
    pub formatter_command: Vec<String>,
    /// The formatters that a project may be set up for, in the place of the built-in one.
    pub project_formatters: Vec<ProjectFormatter>,
    /// The folders in which a project keeps its own formatter, such as `.venv/bin`.
    pub program_folders: Vec<String>,
    /// What is read and edited in the place of a file's own text.
    pub view: Option<View>,
    /// Its language servers, the best first.
    pub servers: Vec<LanguageServer>,
    /// What those servers call it, where that is not its name.
    pub server_id: Option<String>,
    /// What the host needs to know about the grammar's trees.
    pub syntax: Syntax,
    /// The tree-sitter grammar.
    #[serde(skip)]
    pub grammar: Option<LanguageFn>,
}

impl Language {
    /// A language that claims no files yet.
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// Sets [`extensions`](Self#structfield.extensions).
    pub fn extensions(self, extensions: &[&str]) -> Self {
        Self { extensions: owned(extensions), ..self }
    }

    /// Sets [`file_names`](Self#structfield.file_names).
    pub fn file_names(self, file_names: &[&str]) -> Self {
        Self { file_names: owned(file_names), ..self }
    }

    /// Sets [`shebangs`](Self#structfield.shebangs).
    pub fn shebangs(self, shebangs: &[&str]) -> Self {
        Self { shebangs: owned(shebangs), ..self }
    }

    /// Sets [`indentation`](Self#structfield.indentation).
    pub fn indentation(self, indentation: Indentation) -> Self {
        Self { indentation, ..self }
    }

    /// Sets [`comment_markers`](Self#structfield.comment_markers).
    pub fn comment_markers(self, markers: &[&str]) -> Self {
        Self { comment_markers: owned(markers), ..self }
    }

    /// Sets [`header`](Self#structfield.header).
    pub fn header(self, header: Header) -> Self {
        Self { header, ..self }
    }

    /// Sets [`lexicon`](Self#structfield.lexicon).
    pub fn lexicon(self, lexicon: Lexicon) -> Self {
        Self { lexicon: Some(lexicon), ..self }
    }

    /// Sets [`punctuation`](Self#structfield.punctuation).
    pub fn punctuation(self, punctuation: Punctuation) -> Self {
        Self { punctuation, ..self }
    }

    /// Sets [`definitions`](Self#structfield.definitions).
    pub fn definitions(self, definitions: Definitions) -> Self {
        Self { definitions, ..self }
    }

    /// Sets [`patterns`](Self#structfield.patterns).
    pub fn patterns(self, patterns: Patterns) -> Self {
        Self { patterns, ..self }
    }

    /// Sets [`formatter`](Self#structfield.formatter).
    pub fn formatter(self, name: &str) -> Self {
        Self { formatter: Some(name.to_owned()), ..self }
    }

    /// Sets [`project_formatters`](Self#structfield.project_formatters), and the
    /// [`program_folders`](Self#structfield.program_folders) that they may lie in.
    pub fn project_formatters(self, formatters: Vec<ProjectFormatter>, folders: &[&str]) -> Self {
        Self { project_formatters: formatters, program_folders: owned(folders), ..self }
    }

    /// Sets [`view`](Self#structfield.view).
    pub fn view(self, view: View) -> Self {
        Self { view: Some(view), ..self }
    }

    /// Sets [`servers`](Self#structfield.servers).
    pub fn servers(self, servers: Vec<LanguageServer>) -> Self {
        Self { servers, ..self }
    }

    /// Sets [`server_id`](Self#structfield.server_id).
    pub fn server_id(self, id: &str) -> Self {
        Self { server_id: Some(id.to_owned()), ..self }
    }

    /// Parses the language with a tree-sitter grammar.
    pub fn grammar(self, grammar: Grammar) -> Self {
        Self { grammar: Some(grammar.language), syntax: grammar.syntax, ..self }
    }
}

/// How a format that stores code in escaped form, as a notebook does, is shown as that code.
///
/// [`LanguagePack::view`](crate::LanguagePack::view) makes the text, and
/// [`LanguagePack::store`](crate::LanguagePack::store) takes an edit of it back into the file.
/// The head of each top-level item there is a line that the pack adds, which no query matches.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct View {
    /// The language of that text, which need claim no files.
    pub language: String,
    /// The line that starts a new top-level item there. Content that lacks one is given it.
    pub new_head: String,
    /// The language that the file is stored in, whose items and text reach what the view leaves out.
    /// Where both claim a file, the language with the view has it.
    pub stored_in: String,
}

impl View {
    /// Takes the fields in their order.
    pub fn new(language: &str, new_head: &str, stored_in: &str) -> Self {
        let [language, new_head, stored_in] = [language, new_head, stored_in].map(str::to_owned);
        Self { language, new_head, stored_in }
    }
}

/// What leading whitespace means in a language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Indentation {
    /// It opens and closes blocks, as in Python.
    Significant,
    /// It is part of the text, as in Markdown: continuation lines are written as given.
    Verbatim,
    /// It only shows the structure, as in Rust.
    #[default]
    #[serde(other)]
    Cosmetic,
}
