//! Lists the packs' language servers: which are installed, and how to get the rest.

use std::fmt;

use serde::Serialize;
use tenon::Packs;
use tenon::engine::meaning::ServerOptions;

#[derive(Serialize)]
pub struct Server {
    name: String,
    languages: Vec<String>,
    /// The program that would be used.
    found: Option<String>,
    /// Why there is none, unless it is simply not installed.
    fault: Option<String>,
    install: String,
}

/// With `tries`, each program is started, since it may be a stub or too old.
pub fn find(packs: &Packs, options: &ServerOptions, tries: bool) -> Vec<Server> {
    let mut servers: Vec<Server> = Vec::new();
    for language in packs.languages() {
        for server in &language.description().servers {
            if let Some(listed) = servers.iter_mut().find(|listed| listed.name == server.name) {
                listed.languages.push(language.name().to_owned());
                continue;
            }
            let mut fault = options.is_off(server).then(|| "turned off in the settings".to_owned());
            let found = options.candidates(server).into_iter().find(|candidate| {
                let failure = if tries { candidate.try_out().err() } else { None };
                fault = failure.map(|cause| format!("{} {cause}", candidate.program.display()));
                fault.is_none()
            });
            servers.push(Server {
                name: server.name.clone(),
                languages: vec![language.name().to_owned()],
                found: found.map(|candidate| candidate.program.display().to_string()),
                fault,
                install: server.install.clone(),
            });
        }
    }
    servers
}

impl fmt::Display for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({}): ", self.name, self.languages.join(", "))?;
        match (&self.found, &self.fault) {
            (Some(program), _) => write!(f, "found {program}"),
            (None, fault) => {
                write!(
                    f,
                    "{}. To install: {}",
                    fault.as_deref().unwrap_or("not found"),
                    self.install
                )
            }
        }
    }
}
