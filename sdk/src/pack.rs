//! The trait that a pack implements.

use std::ops::Range;

use crate::{Diagnostic, ImportAlias, Item, Language, Span};

/// Starts a path that a pack asks for from the root. No file's name has it, so an older host finds none.
pub const FROM_ROOT: char = '\0';

/// Everything that Tenon knows about a group of languages. Only [`languages`] is required.
///
/// The host calls these methods from any thread, with at least 128 MiB of stack. A panic fails
/// that one call. A stack overflow would end the process, so a parser that recurses needs the
/// guards in [`limits`](crate::limits).
///
/// [`languages`]: LanguagePack::languages
pub trait LanguagePack: Send + Sync + 'static {
    /// The languages of this pack.
    fn languages(&self) -> Vec<Language>;

    /// Judges a text with a strict parser, which then alone says what is valid. `None` leaves the
    /// judgement to the grammar, and with [`Grammar::judges`](crate::Grammar::judges) both have a say.
    fn validate(&self, _document: &Document<'_>) -> Option<Vec<Diagnostic>> {
        None
    }

    /// A shortcut for a slow [`validate`](Self::validate), asked only where
    /// [`previous`](Document::previous) is known to be valid. `true` promises that the text has no
    /// findings either, and `false` leaves it to the whole check. [`Parts`](crate::Parts) can
    /// keep track of what may be judged alone.
    fn stays_valid(&self, _document: &Document<'_>) -> bool {
        false
    }

    /// Says why the grammar, or else [`items`](Self::items), must not be given this text, with a
    /// finding from [`limits`](crate::limits). It is asked before every such parse.
    fn structure_limit(&self, _document: &Document<'_>) -> Option<Diagnostic> {
        None
    }

    /// The text that the grammar is given in the place of this one, where the grammar has a known
    /// gap: a macro, a directive, a construct newer than it. Items and verdicts then come out right
    /// at the true offsets. [`Mask`](crate::Mask) makes one. It is asked before every parse.
    fn mask(&self, _document: &Document<'_>) -> Option<String> {
        None
    }

    /// The conditionals that the grammar does not see whole, each as the ranges of its tags in
    /// order: `#if`, `#else`, `#endif`. A tag that stands alone is one too. The host widens items so
    /// that they part none, and refuses to edit one by name that still does.
    fn conditionals(&self, _document: &Document<'_>) -> Vec<Vec<Range<usize>>> {
        Vec::new()
    }

    /// Lists the items of a language that has no grammar, in the order in which they start.
    fn items(&self, _document: &Document<'_>) -> Vec<Item> {
        Vec::new()
    }

    /// The code of other languages in a language that has no grammar, in order, each with its
    /// language's name. With a grammar, [`Grammar::injections`](crate::Grammar::injections) marks it.
    fn regions(&self, _document: &Document<'_>) -> Vec<(Range<usize>, String)> {
        Vec::new()
    }

    /// The stretches that the grammar sees as plain text, and that are more than that. Those of one
    /// kind may come in any order, and are joined where they overlap.
    fn spans(&self, _document: &Document<'_>) -> Vec<Span> {
        Vec::new()
    }

    /// The text that is read and edited in the place of this one, where the language has a
    /// [`View`](crate::View). `None` leaves the file to be edited as it is stored.
    fn view(&self, _document: &Document<'_>) -> Option<String> {
        None
    }

    /// The document's text once its [`view`](Self::view) has become `edited`, or why it cannot.
    /// All that the view does not show must keep its bytes.
    fn store(&self, _document: &Document<'_>, _edited: &str) -> Result<String, String> {
        Err("this language has no view".to_owned())
    }

    /// Reads one of the language's [`import_manifests`](crate::Grammar::import_manifests), for the
    /// code graph. A manifest that cannot be read has none.
    fn import_aliases(&self, _manifest: &Document<'_>) -> Vec<ImportAlias> {
        Vec::new()
    }

    /// Unused: the host never calls it, and finds references by name or from a language server.
    fn references(&self, _document: &Document<'_>, _name: &str) -> Vec<Range<usize>> {
        Vec::new()
    }

    /// Runs the built-in formatter, or says which command does.
    fn format(&self, _document: &Document<'_>) -> Formatted {
        Formatted::Failed("this language has no formatter".to_owned())
    }
}

/// A text, with what a pack may need to know about where it lives.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Document<'a> {
    /// The name of one of the pack's languages.
    pub language: &'a str,
    /// The file's absolute path. The file need not exist, or hold this text.
    pub path: &'a str,
    /// The text, without a byte-order mark.
    pub text: &'a str,
    /// The text that an edit started from, where this is its result. It lets a pack tolerate a
    /// dialect in files that already use it.
    pub previous: Option<&'a str>,
    /// The way to the files beside this one.
    pub siblings: &'a dyn Siblings,
}

impl<'a> Document<'a> {
    /// A text with no past and no siblings.
    pub fn new(language: &'a str, path: &'a str, text: &'a str) -> Self {
        Self { language, path, text, previous: None, siblings: &NoSiblings }
    }

    /// The last part of the path.
    pub fn file_name(&self) -> &'a str {
        self.path.rsplit(['/', '\\']).next().unwrap_or(self.path)
    }

    /// What follows the last dot of the file name.
    pub fn extension(&self) -> &'a str {
        self.file_name().rsplit_once('.').map_or("", |(_, extension)| extension)
    }
}

/// Reads other files through the host, which keeps every read inside its root.
pub trait Siblings {
    /// The text at `path`, relative to the document's folder, as the change under way would leave
    /// it. `None` where there is no such file, and empty for a folder or a file that is not text.
    fn read(&self, path: &str) -> Option<String>;

    /// The same, for a path that is relative to the root.
    fn read_from_root(&self, path: &str) -> Option<String> {
        self.read(&format!("{FROM_ROOT}{path}"))
    }
}

struct NoSiblings;

impl Siblings for NoSiblings {
    fn read(&self, _path: &str) -> Option<String> {
        None
    }
}

/// A built-in formatter's answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Formatted {
    /// The text, formatted in-process.
    Text(String),
    /// A program and its arguments. The host runs it in the file's folder, with the text on its
    /// standard input, and takes its standard output.
    Command(Vec<String>),
    /// Why the text could not be formatted.
    Failed(String),
}

impl Formatted {
    /// A [`Command`](Self::Command) of these words.
    pub fn command(words: &[&str]) -> Self {
        Self::Command(words.iter().map(|&word| word.to_owned()).collect())
    }
}
