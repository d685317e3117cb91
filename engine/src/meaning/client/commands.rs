//! Which servers may be used, and where their programs are.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use serde_json::{Value, json};
use tenon_sdk::LanguageServer;

use super::connection::Connection;
use crate::meaning::fault::{Fault, Patience};
use crate::process::on_path;
use crate::request::Run;

/// How language servers are used.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ServerOptions {
    /// How long the reply to a change waits for its type errors. Zero asks for none.
    pub type_errors_time: Duration,
    /// How long any other question may take. A server that is silent for as long is ended.
    pub request_time: Duration,
    /// How long a server runs unasked.
    pub idle_time: Duration,
    /// Commands in place of the packs', by the server's name. An empty one turns the server off.
    pub commands: BTreeMap<String, Vec<String>>,
}

impl Default for ServerOptions {
    fn default() -> Self {
        Self {
            type_errors_time: Duration::from_secs(3),
            request_time: Duration::from_secs(120),
            idle_time: Duration::from_secs(600),
            commands: BTreeMap::new(),
        }
    }
}

/// An installed program that may be a server. It may also be a stub, or too old.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Candidate {
    /// Where it is.
    pub program: PathBuf,
    /// What it is started with.
    pub arguments: Vec<String>,
    pub(super) server: LanguageServer,
}

impl ServerOptions {
    /// Whether the settings have turned `server` off.
    pub fn is_off(&self, server: &LanguageServer) -> bool {
        self.commands.get(&server.name).is_some_and(Vec::is_empty)
    }

    /// The programs that are tried for `server`, in order.
    pub fn candidates(&self, server: &LanguageServer) -> Vec<Candidate> {
        let commands =
            self.commands.get(&server.name).map_or(&server.commands[..], std::slice::from_ref);
        let mut found: Vec<Candidate> = Vec::new();
        for (name, arguments) in commands.iter().filter_map(|command| command.split_first()) {
            for program in on_path(name) {
                if !found.iter().any(|earlier| earlier.program == program) {
                    found.push(Candidate {
                        program,
                        arguments: arguments.to_vec(),
                        server: server.clone(),
                    });
                }
            }
        }
        found
    }

    /// The candidates of all a language's servers. One that the settings name comes first.
    pub(super) fn candidates_among(&self, servers: &[LanguageServer]) -> Vec<Candidate> {
        let mut servers: Vec<_> = servers.iter().collect();
        servers.sort_by_key(|server| !self.commands.contains_key(&server.name));
        servers.into_iter().flat_map(|server| self.candidates(server)).collect()
    }
}

impl Candidate {
    /// Starts it in an empty folder, to see whether it is a server. An error says what it did.
    pub fn try_out(&self) -> Result<(), String> {
        let folder = tempfile::tempdir().map_err(|error| format!("cannot be tried: {error}"))?;
        let connection = Connection::start(&self.server, self.command(), folder.path())
            .map_err(|error| format!("cannot be started: {error}"))?;
        let params = json!({"processId": null, "rootUri": null, "capabilities": {}});
        let run = Run::default();
        let patience = Patience::new(Duration::from_secs(10), &run, &drop);
        match connection.request("initialize", params).answer::<Value>(&patience) {
            // It may only want a project.
            Ok(_) | Err(Fault::Declined(_)) => Ok(()),
            Err(fault) => Err(fault.to_string()),
        }
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        command
    }
}
