//! What the host assumes of a file that no pack claims.

use std::path::Path;

/// What starts a comment in the common languages and templates.
pub const COMMENT_MARKERS: &[&str] =
    &["//", "/*", "{/*", "<!--", "#", "--", ";", "%", "(*", "{-", "{#", "{{!", "<%#", "@*"];

const PROSE_EXTENSIONS: &[&str] = &[
    "adoc", "asciidoc", "htm", "html", "markdown", "md", "mdx", "org", "qmd", "rmd", "rst", "tex",
    "text", "textile", "txt", "typ", "wiki",
];

/// Whether a file's name says that it holds prose: `notes.txt`, or `README` in capitals.
pub fn is_prose(path: &Path) -> bool {
    match path.extension() {
        Some(extension) => {
            PROSE_EXTENSIONS.iter().any(|prose| extension.eq_ignore_ascii_case(prose))
        }
        None => path.file_name().is_some_and(|name| name == name.to_ascii_uppercase()),
    }
}
