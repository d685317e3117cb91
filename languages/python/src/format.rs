//! Formats with `ruff`, which finds the project's settings from the file's path.

use tenon_sdk::{Document, Formatted, FormatterSettings, ProjectFormatter};

pub(crate) const PROGRAM_FOLDERS: &[&str] =
    &[".venv/bin", ".venv/Scripts", "venv/bin", "venv/Scripts"];

/// Many projects lint with ruff and format with another, so only its formatter's settings count.
pub(crate) fn project_formatters() -> Vec<ProjectFormatter> {
    let file = FormatterSettings::new;
    let table = |name: &str| file("pyproject.toml").holding(&format!(r"(?m)^\s*\[tool\.{name}\]"));
    let hook = |id: &str| {
        file(".pre-commit-config.yaml").holding(&format!(r#"(?m)^[-\s]*id:\s*["']?{id}\b"#))
    };
    let ruff_files =
        ["ruff.toml", ".ruff.toml"].map(|name| file(name).holding(r"(?m)^\s*\[format\]"));
    let needs_black = file("pyproject.toml").holding(r#"(?m)["']black\s*["'<>=~\[]|^black\s*="#);
    vec![
        ProjectFormatter::new("ruff", &[])
            .settings([table(r"ruff\.format"), hook("ruff-format")])
            .settings(ruff_files),
        ProjectFormatter::new("black", &["black", "--quiet", "--stdin-filename", "{path}", "-"])
            .settings([table("black"), hook("black"), needs_black.hint()]),
        ProjectFormatter::new("yapf", &[])
            .files(&[".style.yapf"])
            .settings([table("yapf"), hook("yapf")]),
        ProjectFormatter::new("autopep8", &[]).settings([table("autopep8"), hook("autopep8")]),
    ]
}

pub(crate) fn format(document: &Document<'_>) -> Formatted {
    // Without `--force-exclude`, ruff formats a file that it is named, whatever its settings exclude.
    let flags = ["ruff", "format", "--no-cache", "--force-exclude", "--stdin-filename"];
    Formatted::command(&[&flags[..], &[document.path, "-"]].concat())
}
