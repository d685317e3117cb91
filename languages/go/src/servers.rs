//! Go's language server.

use tenon_sdk::LanguageServer;

pub(crate) fn servers() -> Vec<LanguageServer> {
    // It pushes nothing after a harmless edit, so a wait for that would never end.
    let gopls = LanguageServer::new("gopls", &["gopls"])
        .options(r#"{"pullDiagnostics": true, "diagnosticsTrigger": "Save"}"#)
        .install("go install golang.org/x/tools/gopls@latest")
        .settings_files(&["go.mod", "go.work"]);
    vec![gopls]
}
