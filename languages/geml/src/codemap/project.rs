//! What a code map is made from.

/// A project's methods and the calls between them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Project {
    /// The repository's name.
    pub repo: String,
    /// The short hash of its commit.
    pub commit: Option<String>,
    /// Whether the calls come from an indexer, rather than from syntax alone.
    pub is_precise: bool,
    /// Its source files, each of which gets a document.
    pub files: Vec<SourceFile>,
}

/// One file of source code.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SourceFile {
    /// Relative to the root, with `/` between folders.
    pub path: String,
    /// The folder of its nearest build manifest, which is empty for the root.
    pub module_root: String,
    /// Its language's name.
    pub language: String,
    /// Whether its calls come from an indexer.
    pub is_precise: bool,
    /// Its methods, in the order that they are listed.
    pub methods: Vec<Method>,
}

/// A function or method.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Method {
    /// Qualified with dots. The code outside any function is `<module>`.
    pub name: String,
    /// What tells it from others of its name, with or without parentheses around it.
    pub signature: String,
    /// From 1.
    pub first_line: u32,
    /// Inclusive.
    pub last_line: u32,
    /// The calls that it makes.
    pub calls: Vec<Call>,
}

/// One call site.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    /// From 1.
    pub line: u32,
    /// What it calls.
    pub callee: Callee,
}

/// What is known of a call's target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Callee {
    /// It is this method.
    Sure(MethodRef),
    /// It may be any of these.
    Candidates(Vec<MethodRef>),
    /// Only its spelling is known.
    Unresolved(String),
}

/// A method's place in a [`Project`]. One that points at nothing is left out of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct MethodRef {
    /// An index into [`Project::files`].
    pub file: u32,
    /// An index into [`SourceFile::methods`].
    pub method: u32,
}

impl Callee {
    /// The methods that the call reaches, or may reach.
    pub fn targets(&self) -> &[MethodRef] {
        match self {
            Self::Sure(target) => std::slice::from_ref(target),
            Self::Candidates(targets) => targets,
            Self::Unresolved(_) => &[],
        }
    }

    /// Whether the target is certain.
    pub fn is_sure(&self) -> bool {
        matches!(self, Self::Sure(_))
    }
}
