//! Rust's language server.

use tenon_sdk::{DiskCheck, LanguageServer, Readiness};

pub(crate) fn servers() -> Vec<LanguageServer> {
    let status = Readiness::new(
        "serverStatusNotification",
        "experimental/serverStatus",
        "quiescent",
        &["Failed to load workspace", "Failed to discover workspace", "cargo check failed"],
    );
    // Most errors are found only by `cargo check`, which must run when asked and at no other time.
    let cargo =
        DiskCheck::new("rust-analyzer/runFlycheck", r#"{"textDocument": null}"#, "flycheck");
    let analyzer = LanguageServer::new("rust-analyzer", &["rust-analyzer"])
        .install("rustup component add rust-analyzer rust-src")
        .options(r#"{"checkOnSave": false, "cachePriming": {"enable": false}}"#)
        .project_files(&["Cargo.toml"])
        .readiness(status)
        .disk_check(cargo);
    vec![analyzer]
}
