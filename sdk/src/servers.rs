//! How a pack names the language servers that know what its code means.

use serde::{Deserialize, Serialize};

use crate::punctuation::owned;

/// A program that speaks the Language Server Protocol on its standard streams.
///
/// Languages that name the same servers share them, and refer to each other's symbols.
///
/// ```
/// use tenon_sdk::{Language, LanguageServer};
///
/// let zls = LanguageServer::new("zls", &["zls"]).install("brew install zls");
/// let zig = Language::new("zig").extensions(&["zig"]).servers(vec![zls]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct LanguageServer {
    /// What replies and settings call it.
    pub name: String,
    /// The commands that may start it. The first that works is used.
    pub commands: Vec<Vec<String>>,
    /// A command that installs it, for a person to read.
    pub install: String,
    /// Its `initializationOptions`, as JSON.
    pub options: Option<String>,
    /// Names of files that mark a project. It is started in the outermost folder that has one, or
    /// else in the root.
    pub project_files: Vec<String>,
    /// Names of other files that configure it. It is restarted when one of either kind changes.
    pub settings_files: Vec<String>,
    /// Lines that reach the member `$NAME` of the class `$OWNER`, where a class can inherit. They
    /// are shown to it at the end of the class's file, to find what a rename would override.
    pub member_probes: Vec<String>,
    /// A regular expression for the names that mean one thing only inside one class.
    pub class_private: Option<String>,
    /// How it says that it has loaded the project, if its earlier answers are partial.
    pub readiness: Option<Readiness>,
    /// Whether it knows an opened file's symbols only once it has given the file's diagnostics.
    pub indexes_late: bool,
    /// What checks the files on disk, if it finds few errors by itself.
    pub disk_check: Option<DiskCheck>,
    /// How to ask for a file's errors, if it has neither pulled nor versioned diagnostics.
    pub error_query: Option<ErrorQuery>,
}

impl LanguageServer {
    /// A server that `command` starts, and that needs nothing beyond the protocol.
    pub fn new(name: &str, command: &[&str]) -> Self {
        Self { name: name.to_owned(), commands: vec![owned(command)], ..Self::default() }
    }

    /// Adds to [`commands`](Self#structfield.commands).
    pub fn or_command(mut self, command: &[&str]) -> Self {
        self.commands.push(owned(command));
        self
    }

    /// Sets [`install`](Self#structfield.install).
    pub fn install(self, command: &str) -> Self {
        Self { install: command.to_owned(), ..self }
    }

    /// Sets [`options`](Self#structfield.options).
    pub fn options(self, json: &str) -> Self {
        Self { options: Some(json.to_owned()), ..self }
    }

    /// Sets [`project_files`](Self#structfield.project_files).
    pub fn project_files(self, names: &[&str]) -> Self {
        Self { project_files: owned(names), ..self }
    }

    /// Sets [`settings_files`](Self#structfield.settings_files).
    pub fn settings_files(self, names: &[&str]) -> Self {
        Self { settings_files: owned(names), ..self }
    }

    /// Sets [`member_probes`](Self#structfield.member_probes).
    pub fn member_probes(self, lines: &[&str]) -> Self {
        Self { member_probes: owned(lines), ..self }
    }

    /// Sets [`class_private`](Self#structfield.class_private).
    pub fn class_private(self, names: &str) -> Self {
        Self { class_private: Some(names.to_owned()), ..self }
    }

    /// Sets [`readiness`](Self#structfield.readiness).
    pub fn readiness(self, readiness: Readiness) -> Self {
        Self { readiness: Some(readiness), ..self }
    }

    /// Sets [`indexes_late`](Self#structfield.indexes_late).
    pub fn indexes_late(self) -> Self {
        Self { indexes_late: true, ..self }
    }

    /// Sets [`disk_check`](Self#structfield.disk_check).
    pub fn disk_check(self, check: DiskCheck) -> Self {
        Self { disk_check: Some(check), ..self }
    }

    /// Sets [`error_query`](Self#structfield.error_query).
    pub fn error_query(self, query: ErrorQuery) -> Self {
        Self { error_query: Some(query), ..self }
    }

    /// clangd, which serves the languages of several packs.
    pub fn clangd() -> Self {
        // Without the flag, a header is read from the disk even while it is open.
        Self::new("clangd", &["clangd", "--use-dirty-headers", "--log=error"])
            .install("apt install clangd, or brew install llvm")
            .indexes_late()
            .settings_files(&["compile_commands.json", "compile_flags.txt", ".clangd"])
    }
}

/// A notification in which a server tells its state.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Readiness {
    /// The experimental capability of the client that asks for it.
    pub capability: String,
    /// Its method.
    pub method: String,
    /// Its field that is `true` once the server is ready.
    pub field: String,
    /// Words in its `message` which mean that the server's answers would be incomplete.
    pub failures: Vec<String>,
}

impl Readiness {
    /// Takes the fields in their order.
    pub fn new(capability: &str, method: &str, field: &str, failures: &[&str]) -> Self {
        let [capability, method, field] = [capability, method, field].map(str::to_owned);
        Self { capability, method, field, failures: owned(failures) }
    }
}

/// A command that checks a whole project as it is on disk. It runs in the project's folder.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct DiskCheck {
    /// The program and its arguments.
    pub command: Vec<String>,
    /// A regular expression for a line of its output that is an error. It has the groups `path`,
    /// `line`, `column` and `message`, and may have `code`.
    pub error_line: String,
}

impl DiskCheck {
    /// Takes the fields in their order.
    pub fn new(command: &[&str], error_line: &str) -> Self {
        Self { command: owned(command), error_line: error_line.to_owned() }
    }
}

/// A request of a server's own, whose result lists a file's errors.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct ErrorQuery {
    /// Its method.
    pub method: String,
    /// Its parameters, as JSON, with the string `"$uri"` for the file.
    pub params: String,
    /// The JSON pointer to the list in its result.
    pub list: String,
    /// The JSON pointers to an entry's line and column, both from 1, its code and its message.
    pub fields: [String; 4],
}

impl ErrorQuery {
    /// Takes the fields in their order.
    pub fn new(method: &str, params: &str, list: &str, fields: [&str; 4]) -> Self {
        let [method, params, list] = [method, params, list].map(str::to_owned);
        Self { method, params, list, fields: fields.map(str::to_owned) }
    }
}
