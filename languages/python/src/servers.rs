//! Python's language servers.

use tenon_sdk::LanguageServer;

const PROJECT_FILES: &[&str] =
    &["pyproject.toml", "setup.py", "setup.cfg", "ty.toml", "pyrightconfig.json"];
const MANGLED: &str = "^__.*[^_]_?$";

pub(crate) fn servers() -> Vec<LanguageServer> {
    let ty = LanguageServer::new("ty", &["ty", "server"]).install("pip install ty");
    let pyright = LanguageServer::new("pyright", &["pyright-langserver", "--stdio"])
        .install("npm install -g pyright");
    [ty, pyright]
        .map(|server| {
            server
                .project_files(PROJECT_FILES)
                .member_probes(&["$OWNER().$NAME"])
                .class_private(MANGLED)
        })
        .into()
}
