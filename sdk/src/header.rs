//! The comments at the top of a file that are about all of it.

use serde::{Deserialize, Serialize};

use crate::punctuation::owned;

const DIRECTIVES: &[&str] = &[
    "#!",
    "-*-",
    "vi:",
    "vim:",
    "SPDX-",
    "Code generated",
    "@generated",
    "clang-format off",
    "NOLINTBEGIN",
];

const NOTICES: &[&str] = &[
    "Copyright",
    "COPYRIGHT",
    "(c) ",
    "(C) ",
    "©",
    "Licensed ",
    "License:",
    "Licence:",
    "MIT License",
    "The MIT License",
    "This file is part of",
    "This Source Code Form",
    "This program is free software",
    "Use of this source code",
    "@file",
    "@license",
    "@module",
    "@overview",
    "@packageDocumentation",
];

/// How the comments start that belong to a file, and not to the item below them.
///
/// Each phrase is sought at the start of a comment, with or without its marker, and only before the
/// file's code. The default knows shebangs, modelines and licences.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Header {
    /// What starts a directive, which is one comment. The next may be an item's doc.
    pub directives: Vec<String>,
    /// What starts any line of a notice, which runs on through the comments directly below it.
    pub notices: Vec<String>,
}

impl Default for Header {
    fn default() -> Self {
        Self { directives: owned(DIRECTIVES), notices: owned(NOTICES) }
    }
}

impl Header {
    /// For a language whose items take no comment that a file's header could be.
    pub fn none() -> Self {
        Self { directives: Vec::new(), notices: Vec::new() }
    }

    /// The default, with the language's own directives too.
    pub fn with_directives(phrases: &[&str]) -> Self {
        Self { directives: owned(&[DIRECTIVES, phrases].concat()), ..Self::default() }
    }
}
