//! Why a path or a file was refused.

use std::io;

/// Why a path or a file was refused. Each message is one line that names the path and the cause.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant and fields")]
#[non_exhaustive]
pub enum FileError {
    #[error("no root folder was given")]
    NoRoot,
    #[error("the root {path} cannot be used: {cause}")]
    BadRoot { path: String, cause: io::Error },
    #[error("the path is empty")]
    EmptyPath,
    #[error("the path {path:?} contains a NUL character")]
    NulInPath { path: String },
    #[error("{path} is outside the root {roots}")]
    OutsideRoot { path: String, roots: String },
    #[error("{path} leads through a loop of symlinks")]
    SymlinkLoop { path: String },
    #[error("{path} is protected: nothing in {area} is written through a tool")]
    Protected { path: String, area: &'static str },
    #[error("{path} is read-only")]
    ReadOnly { path: String },
    #[error("{path} is a folder, not a file")]
    IsFolder { path: String },
    #[error("{path} is not a regular file: it is a device, FIFO or socket")]
    NotRegular { path: String },
    #[error("{path} is a binary file, not text")]
    Binary { path: String },
    #[error("{path} would become a binary file: the new text contains a NUL character")]
    WouldBeBinary { path: String },
    #[error("{path} is too large: {size} bytes is over the limit of 64 MiB")]
    TooLarge { path: String, size: u64 },
    #[error("{path} has the encoding {encoding}, which cannot hold {character:?}")]
    Unencodable { path: String, encoding: &'static str, character: char },
    #[error(
        "{path} is not UTF-8 and declares no encoding that fits it, so it takes only ASCII edits, \
         not {character:?}; declare the encoding in the file or in .editorconfig"
    )]
    UndeclaredEncoding { path: String, character: char },
    #[error("{path} has the encoding {encoding}, in which this edit would alter other bytes too")]
    WouldAlterBytes { path: String, encoding: &'static str },
    #[error("cannot read {path}: {cause}")]
    Io { path: String, cause: io::Error },
    #[error("{path} would declare the encoding {label}, and cannot be converted to it")]
    Misdeclared { path: String, label: String },
    #[error("the path {path} cannot be used: {cause}")]
    BadName { path: String, cause: &'static str },
}

impl FileError {
    /// Whether the file was refused because it does not hold text.
    pub fn is_binary(&self) -> bool {
        matches!(self, Self::Binary { .. })
    }
}
