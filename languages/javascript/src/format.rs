//! Formats with `biome`, in the file's own indentation unless the project has settings for it.

use tenon_sdk::{Document, Formatted, Indent};

const SETTINGS: &[&str] = &["biome.json", "biome.jsonc", ".biome.json", ".biome.jsonc"];

pub(crate) fn format(document: &Document<'_>) -> Formatted {
    // biome knows a language by its extension alone, which a script with a `#!` line lacks.
    let extension = match (document.extension(), document.language) {
        ("js" | "mjs" | "cjs" | "jsx" | "ts" | "mts" | "cts" | "tsx", _) => "",
        (_, "typescript") => ".ts",
        (_, "tsx") => ".tsx",
        _ => ".js",
    };
    let path = format!("--stdin-file-path={}{extension}", document.path);
    let own = document.indent().filter(|_| document.files_above(SETTINGS).next().is_none());
    match own {
        Some(Indent::Spaces(width)) => {
            let width = format!("--indent-width={width}");
            Formatted::command(&["biome", "format", &path, "--indent-style=space", &width])
        }
        // Tabs are biome's default.
        _ => Formatted::command(&["biome", "format", &path]),
    }
}
