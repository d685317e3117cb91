//! Commands for the formatters that serve the languages of several packs.

use crate::{Document, Formatted, FormatterSettings, Indent, Language, ProjectFormatter};

/// Gives `language` the formatters of a Node project: prettier, and those that are only recognised.
pub fn of_node_projects(language: Language) -> Language {
    let mut formatters = vec![prettier()];
    if language.formatter.as_deref() == Some("biome") {
        formatters.push(ProjectFormatter::new("biome", &[]).files(BIOME_SETTINGS));
        formatters
            .push(ProjectFormatter::new("oxfmt", &[]).files(&[".oxfmtrc.json", ".oxfmtrc.jsonc"]));
        formatters.push(
            ProjectFormatter::new("deno", &[]).settings(
                ["deno.json", "deno.jsonc"].map(|name| FormatterSettings::new(name).hint()),
            ),
        );
    }
    let dprint = ["dprint.json", "dprint.jsonc", ".dprint.json", ".dprint.jsonc"];
    formatters.push(ProjectFormatter::new("dprint", &[]).files(&dprint));
    language.project_formatters(formatters, &["node_modules/.bin"])
}

/// prettier runs settings that are code, that name a plug-in or a parser's file, or that are only
/// the name of a module. An escape or a YAML tag could spell any of these.
fn prettier() -> ProjectFormatter {
    const CODE: &str = r#"plugin|\\|!!|!<|%TAG|parser["']?\s*[:=]\s*["']?[^"'\s]*[./]"#;
    const TABLE: &str = r#"\A(\s|#[^\r\n]*[\r\n]|---[\r\n])*(\{|["']?\w+["']?:\s|\z)"#;
    let file = FormatterSettings::new;
    let named = |stem: &str, ends: &[&str]| -> Vec<_> {
        ends.iter().map(|end| file(&format!("{stem}{end}"))).collect()
    };
    let tables = named(".prettierrc", &["", ".json", ".yaml", ".yml"]);
    let modules = [".prettierrc", "prettier.config"]
        .map(|stem| named(stem, &[".js", ".cjs", ".mjs", ".ts", ".cts", ".mts"]));
    ProjectFormatter::new("prettier", &["prettier", "--stdin-filepath", "{path}"])
        .settings(tables.into_iter().map(|it| it.code(CODE).data(TABLE)))
        .settings(modules.into_iter().flatten().map(|it| it.code("^")))
        .settings([
            file(".prettierrc.json5").code(CODE).data(r"\A(\s|//[^\r\n\u2028\u2029]*[\r\n])*\{"),
            file(".prettierrc.toml").code(CODE),
            file("package.json").pointer("/prettier").code(CODE).data(TABLE),
            file("package.yaml").holding(r"prettier|\\|!").code("^").hint(),
            file("package.json").pointer("/devDependencies/prettier").hint(),
            file(".prettierignore").hint(),
        ])
        .runs_beside(".prettierignore")
}

const BIOME_SETTINGS: &[&str] = &["biome.json", "biome.jsonc", ".biome.json", ".biome.jsonc"];

/// Runs `biome`, in the file's own indentation unless the project has settings for it.
///
/// biome knows a language by its extension alone. `suffix` is added to the path that it is told,
/// and is empty where the file's own name will do.
pub fn biome(document: &Document<'_>, suffix: &str) -> Formatted {
    let path = format!("--stdin-file-path={}{suffix}", document.path);
    match document.indent().filter(|_| document.files_above(BIOME_SETTINGS).next().is_none()) {
        Some(Indent::Spaces(width)) => {
            let width = format!("--indent-width={width}");
            Formatted::command(&["biome", "format", &path, "--indent-style=space", &width])
        }
        // Tabs are biome's default.
        _ => Formatted::command(&["biome", "format", &path]),
    }
}

/// Runs `clang-format`, in the file's own indentation unless the project has settings for it.
pub fn clang_format(document: &Document<'_>) -> Formatted {
    const SETTINGS: &[&str] = &[".clang-format", "_clang-format"];
    let style = match document.indent().filter(|_| document.files_above(SETTINGS).next().is_none()) {
        Some(Indent::Spaces(width)) => {
            format!("--style={{IndentWidth: {width}, AccessModifierOffset: -{width}}}")
        }
        Some(Indent::Tab) => {
            "--style={UseTab: ForIndentation, IndentWidth: 4, TabWidth: 4, AccessModifierOffset: -4}"
                .to_owned()
        }
        None => "--style=file".to_owned(),
    };
    Formatted::command(&["clang-format", &style, &format!("--assume-filename={}", document.path)])
}
