//! One server at work on one project, and what it has been told of the files.

use std::collections::{HashMap, HashSet};
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};
use tenon_sdk::LanguageServer;
use url::Url;

use super::connection::{Connection, one_line};
use super::inbox::options;
use super::mirror::{Event, Mirror};
use super::positions::uri;
use crate::meaning::fault::{Fault, Patience};
use crate::meaning::files::Files;
use crate::packs::Language;
use crate::read::RootedPath;
use crate::report::Problem;

/// After more changes to code than this, as at a checkout, a new server is quicker.
const MOST_CHANGES: usize = 500;
/// With more files open than this, all are closed before the next question.
const MOST_OPEN: usize = 2000;

/// The errors of each file that has been asked about.
pub(crate) type Errors = HashMap<RootedPath, Vec<Problem>>;

/// A file's text as the server has it, whatever the disk holds.
struct Document {
    text: Arc<String>,
    version: i32,
}

/// What was known just before the last changes on disk.
#[derive(Default)]
pub(crate) struct Earlier {
    pub errors: Errors,
    /// The files that changed, each with the [`hash`] of its text until then, if that is known.
    pub texts: HashMap<RootedPath, Option<u64>>,
}

pub(crate) struct Session {
    pub server: LanguageServer,
    pub(super) connection: Connection,
    pub(super) folder: RootedPath,
    language: Arc<Language>,
    /// The id of `initialize`, until it is answered.
    greeting: Option<i64>,
    pub(super) capabilities: Value,
    mirror: Mirror,
    documents: HashMap<RootedPath, Document>,
    last_version: i32,
    /// The last version at the last look at the disk. A later one may have been read after a change.
    scanned_version: i32,
    /// The errors that are known for the texts that the server has now.
    pub errors: Errors,
    pub earlier: Earlier,
    /// The files whose errors it has declined to give.
    pub declined: HashSet<RootedPath>,
    /// The [`hash`] of each file at the last check of the disk.
    pub(super) checked_texts: HashMap<RootedPath, u64>,
    /// Whether it has refused to have its diagnostics pulled.
    pub(super) only_pushes: bool,
    /// Whether the project has changed in a way that only a new server is sure to see.
    pub(super) is_outdated: bool,
}

impl Session {
    /// Starts the server, without waiting for it.
    pub(super) fn start(
        files: &dyn Files,
        (server, command): (&LanguageServer, Command),
        (folder, language): (&RootedPath, &Arc<Language>),
    ) -> Result<Self, Fault> {
        // The stamps come first, so that whatever the server then reads is no older.
        let mut mirror = Mirror::default();
        mirror.scan(files, language)?;
        mirror.folder_events();
        let connection = Connection::start(server, command, folder.absolute())
            .map_err(|error| Fault::Ended(format!("cannot be started: {error}")))?;
        Ok(Self {
            greeting: Some(connection.send_request("initialize", &greeting(server, folder)?)),
            server: server.clone(),
            connection,
            folder: folder.clone(),
            language: Arc::clone(language),
            capabilities: Value::Null,
            mirror,
            documents: HashMap::new(),
            last_version: 0,
            scanned_version: 0,
            errors: Errors::new(),
            earlier: Earlier::default(),
            declined: HashSet::new(),
            checked_texts: HashMap::new(),
            only_pushes: false,
            is_outdated: false,
        })
    }

    pub fn name(&self) -> &str {
        &self.server.name
    }

    pub(super) fn finish_greeting(&mut self, patience: &Patience<'_>) -> Result<(), Fault> {
        let Some(id) = self.greeting else { return Ok(()) };
        let response =
            self.connection.wait_for(patience, |inbox| inbox.responses.get_mut(&id)?.take());
        self.capabilities = match response? {
            Ok(result) if result["capabilities"].is_object() => result["capabilities"].clone(),
            Ok(_) => return Err(self.connection.end("answered `initialize` with nonsense")),
            Err((_, why)) => {
                return Err(self.connection.end(format!("failed: {}", one_line(&why))));
            }
        };
        self.greeting = None;
        self.connection.notify("initialized", json!({}));
        Ok(())
    }

    /// Waits for a server that says when it has loaded the project.
    pub fn wait_until_ready(&self, patience: &Patience<'_>) -> Result<(), Fault> {
        let Some(readiness) = &self.server.readiness else { return Ok(()) };
        let message = self.connection.wait_for(patience, |inbox| {
            let message = inbox.status["message"].as_str().unwrap_or_default();
            (inbox.status[&readiness.field] == true).then(|| message.to_owned())
        })?;
        match readiness.failures.iter().filter_map(|failure| message.find(failure)).min() {
            Some(at) => Err(self.connection.end(format!("failed: {}", one_line(&message[at..])))),
            None => Ok(()),
        }
    }

    /// Ends a server that has left a request unanswered for this long.
    pub(super) fn end_if_silent(&self, limit: Duration) {
        let is_hung = self.connection.inbox().silent_since.is_some_and(|at| at.elapsed() >= limit);
        if is_hung {
            self.connection.end(format!("hung for {} s, and was ended", limit.as_secs_f32()));
        }
    }

    pub(super) fn ending(&self) -> Option<String> {
        self.connection.inbox().ending.clone()
    }

    /// The project's files in the server's languages, but for ignored ones.
    pub fn code(&self) -> Vec<RootedPath> {
        self.mirror.code().into_iter().filter(|path| path.is_within(&self.folder)).collect()
    }

    /// The files in those languages that lie in the roots, and outside the project.
    pub fn foreign_code(&self) -> Vec<RootedPath> {
        self.mirror.code().into_iter().filter(|path| !path.is_within(&self.folder)).collect()
    }

    pub fn lists(&self, path: &RootedPath) -> bool {
        self.mirror.lists(path)
    }

    /// Tells the server of every change on disk, and gives one that affects its answers.
    pub(super) fn catch_up(&mut self, files: &dyn Files) -> Result<Option<RootedPath>, Fault> {
        let differences = self.mirror.scan(files, &self.language)?;
        let scanned = std::mem::replace(&mut self.scanned_version, self.last_version);
        let (mut events, mut changed) = (Vec::new(), Vec::new());
        let mut affected = None;
        if !differences.is_empty() {
            for (folder, event) in self.mirror.folder_events() {
                events.push(json!({"uri": Url::from_file_path(folder).ok(), "type": event as u8}));
            }
        }
        for difference in differences {
            let is_own = !difference.is_ignored && difference.path.is_within(&self.folder);
            let path = difference.path;
            let mut settings = self.server.project_files.iter().chain(&self.server.settings_files);
            if settings.any(|name| path.absolute().ends_with(name)) && is_own {
                (self.is_outdated, affected) = (true, Some(path.clone()));
            }
            events.push(json!({"uri": uri(&path)?, "type": difference.event as u8}));
            // Some servers read a changed file only later, so its text is sent too.
            if difference.is_code && is_own || self.documents.contains_key(&path) {
                changed.push((path, difference.event));
            } else if difference.is_code && !difference.is_ignored || !self.checks_disk() {
                // Code can import any file.
                self.forget_errors();
            }
        }
        self.is_outdated |= changed.len() > MOST_CHANGES;
        if events.is_empty() || self.is_outdated {
            return Ok(affected.or(changed.pop().map(|(path, _)| path)));
        }
        self.connection.notify("workspace/didChangeWatchedFiles", json!({"changes": events}));
        let (mut texts, mut goes_back) = (HashMap::new(), !self.checks_disk());
        for (path, event) in changed {
            let checked = self.checked_texts.remove(&path);
            let known = self.documents.get(&path).filter(|it| it.version <= scanned);
            let old = known.map(|it| hash(&it.text)).or(checked);
            let new = read(files, &path).filter(|_| event != Event::Deleted);
            let now = new.as_ref().map(|text| hash(text));
            self.show(files, &path, new)?;
            if old.is_none() || old != now {
                goes_back &= now.is_some() && self.earlier.texts.get(&path) == Some(&now);
                texts.insert(path, old);
            }
        }
        self.scanned_version = self.last_version;
        let first = texts.keys().min().cloned();
        if first.is_some() {
            // After an undo, what was known before the change holds again.
            let goes_back = goes_back && texts.len() == self.earlier.texts.len();
            let errors = std::mem::take(&mut self.errors);
            let earlier = std::mem::replace(&mut self.earlier, Earlier { errors, texts });
            if goes_back {
                self.errors = earlier.errors;
            }
        }
        Ok(first)
    }

    pub fn forget_errors(&mut self) {
        (self.errors, self.earlier) = Default::default();
    }

    /// Fails if what the server was asked about has changed on disk since.
    pub fn require_fresh(&mut self, files: &dyn Files) -> Result<(), Fault> {
        let Some(path) = self.catch_up(files)? else { return Ok(()) };
        // What was found lately may rest on either version.
        self.forget_errors();
        Err(Fault::Stale(path.to_string()))
    }

    pub(super) fn close_if_crowded(&mut self, files: &dyn Files) -> Result<(), Fault> {
        let open: Vec<_> =
            self.documents.keys().filter(|_| self.documents.len() > MOST_OPEN).cloned().collect();
        open.iter().try_for_each(|path| self.show(files, path, None))
    }

    /// The text of an open file.
    pub fn text(&self, path: &RootedPath) -> Option<&Arc<String>> {
        self.documents.get(path).map(|document| &document.text)
    }

    /// A file's text, whether or not it is open.
    pub fn peek(&self, files: &dyn Files, path: &RootedPath) -> Option<Arc<String>> {
        self.text(path).cloned().or_else(|| read(files, path))
    }

    pub fn version(&self, path: &RootedPath) -> Option<i32> {
        self.documents.get(path).map(|document| document.version)
    }

    /// Opens a file unless it is open, and gives its text. `None` where it has none.
    pub fn open(
        &mut self,
        files: &dyn Files,
        path: &RootedPath,
    ) -> Result<Option<Arc<String>>, Fault> {
        if self.text(path).is_none() {
            self.show(files, path, read(files, path))?;
        }
        Ok(self.text(path).cloned())
    }

    /// Gives the server this text for a file. `None` closes it.
    pub(super) fn show(
        &mut self,
        files: &dyn Files,
        path: &RootedPath,
        text: Option<Arc<String>>,
    ) -> Result<(), Fault> {
        if self.text(path) == text.as_ref() {
            return Ok(());
        }
        let (uri, was_open) = (uri(path)?, self.documents.remove(path).is_some());
        let Some(text) = text else {
            self.connection.notify("textDocument/didClose", json!({"textDocument": {"uri": uri}}));
            return Ok(());
        };
        self.last_version += 1;
        let version = self.last_version;
        if was_open {
            let document = json!({"uri": uri, "version": version});
            let params = json!({"textDocument": document, "contentChanges": [{"text": **text}]});
            self.connection.notify("textDocument/didChange", params);
        } else {
            let language = files.packs().for_file(path.absolute(), &text).unwrap_or(&self.language);
            let id = language.description().server_id.as_deref().unwrap_or(language.name());
            let document =
                json!({"uri": uri, "languageId": id, "version": version, "text": **text});
            self.connection.notify("textDocument/didOpen", json!({"textDocument": document}));
        }
        self.documents.insert(path.clone(), Document { text, version });
        Ok(())
    }

    /// Runs `ask` while the server takes these files to have these texts.
    pub fn supposing<T>(
        &mut self,
        files: &dyn Files,
        texts: &[(RootedPath, Arc<String>)],
        ask: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let known = std::mem::take(&mut self.errors);
        let mut real = Vec::new();
        for (path, text) in texts {
            real.push((path, self.text(path).cloned()));
            self.show(files, path, Some(Arc::clone(text)))?;
        }
        let answer = ask(self);
        real.into_iter().try_for_each(|(path, text)| self.show(files, path, text))?;
        self.errors = known;
        answer
    }
}

pub(crate) fn hash(text: &str) -> u64 {
    xxhash_rust::xxh3::xxh3_64(text.as_bytes())
}

pub(super) fn read(files: &dyn Files, path: &RootedPath) -> Option<Arc<String>> {
    Some(Arc::clone(files.read(path).ok()??.shared_text()))
}

fn greeting(server: &LanguageServer, folder: &RootedPath) -> Result<Value, Fault> {
    let mut experimental = json!({});
    if let Some(readiness) = &server.readiness {
        experimental[&readiness.capability] = true.into();
    }
    let name = folder.absolute().file_name().unwrap_or_default().to_string_lossy();
    Ok(json!({
        "processId": std::process::id(),
        "clientInfo": {"name": "tenon"},
        "rootUri": uri(folder)?,
        "workspaceFolders": [{"uri": uri(folder)?, "name": name}],
        "initializationOptions": options(server),
        "capabilities": {
            "workspace": {
                "configuration": true,
                "workspaceEdit": {"documentChanges": true, "resourceOperations": ["create", "rename", "delete"]},
                "didChangeWatchedFiles": {"dynamicRegistration": true, "relativePatternSupport": true},
                "fileOperations": {"willRename": true},
            },
            "textDocument": {
                "diagnostic": {"dynamicRegistration": true},
                "publishDiagnostics": {"versionSupport": true},
                "definition": {"linkSupport": true},
                "references": {},
                "implementation": {},
                "rename": {},
            },
            "window": {"workDoneProgress": true},
            "experimental": experimental,
        },
    }))
}
