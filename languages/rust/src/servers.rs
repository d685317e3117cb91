//! Rust's language server.

use tenon_sdk::{DiskCheck, LanguageServer, Readiness};

pub(crate) fn servers() -> Vec<LanguageServer> {
    let status = Readiness::new(
        "serverStatusNotification",
        "experimental/serverStatus",
        "quiescent",
        &["Failed to load workspace", "Failed to discover workspace"],
    );
    // Most errors are found only by cargo. The server can run it too, but does not say which run a
    // finding is from.
    let cargo = DiskCheck::new(
        &[
            "cargo",
            "check",
            "--workspace",
            "--all-targets",
            "--keep-going",
            "--quiet",
            "--color=never",
            "--message-format=short",
        ],
        r"^(?<path>.+?):(?<line>\d+):(?<column>\d+): error(\[(?<code>\w+)\])?: (?<message>.+)",
    );
    let analyzer = LanguageServer::new("rust-analyzer", &["rust-analyzer"])
        .install("rustup component add rust-analyzer rust-src")
        .options(r#"{"checkOnSave": false, "cachePriming": {"enable": false}}"#)
        .project_files(&["Cargo.toml"])
        .readiness(status)
        .disk_check(cargo);
    vec![analyzer]
}
