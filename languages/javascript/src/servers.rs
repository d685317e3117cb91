//! The language servers of JavaScript and TypeScript. Both find each `tsconfig.json` themselves.

use tenon_sdk::{ErrorQuery, LanguageServer};

const SETTINGS_FILES: &[&str] = &["tsconfig.json", "jsconfig.json", "package.json"];
const MEMBER_PROBES: &[&str] = &[";$OWNER.prototype.$NAME"];

pub(crate) fn servers() -> Vec<LanguageServer> {
    let native = LanguageServer::new("tsc", &["tsc", "--lsp", "--stdio"])
        .or_command(&["tsgo", "--lsp", "--stdio"])
        .install("npm install -g typescript@7");
    // What it pushes has no version, and so could be stale.
    let errors = ErrorQuery::new(
        "workspace/executeCommand",
        r#"{"command": "typescript.tsserverRequest",
            "arguments": ["semanticDiagnosticsSync", {"file": "$uri"}]}"#,
        "/body",
        ["/start/line", "/start/offset", "/code", "/text"],
    );
    // Its syntax server would answer from one file while the project loads.
    let options = r#"{"disableAutomaticTypingAcquisition": true,
        "tsserver": {"useSyntaxServer": "never"}}"#;
    let wrapper = LanguageServer::new(
        "typescript-language-server",
        &["typescript-language-server", "--stdio"],
    )
    .install("npm install -g typescript-language-server typescript@6")
    .options(options)
    .error_query(errors);
    [native, wrapper]
        .map(|server| server.settings_files(SETTINGS_FILES).member_probes(MEMBER_PROBES))
        .into()
}
