//! How language servers are used, once they are on.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use tenon_engine::Packs;
use tenon_engine::meaning::ServerOptions;

use crate::Error;

/// The limits and commands of language servers, which are the settings file's `[meaning]` table.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case", expecting = "a table")]
#[non_exhaustive]
pub struct Meaning {
    /// How long the reply to a change waits for its type errors. The default is 3 s, and zero asks
    /// for none.
    #[serde(rename = "type-errors-seconds", deserialize_with = "seconds")]
    pub type_errors_time: Option<Duration>,
    /// How long any other question may take. The default is 120 s.
    #[serde(rename = "request-seconds", deserialize_with = "seconds")]
    pub request_time: Option<Duration>,
    /// How long a server runs unasked. The default is 600 s.
    #[serde(rename = "idle-seconds", deserialize_with = "seconds")]
    pub idle_time: Option<Duration>,
    /// A program and its arguments, in the place of a pack's, by the server's name. An empty list
    /// turns the server off.
    pub servers: BTreeMap<String, Vec<String>>,
}

impl Meaning {
    /// The engine's options. It fails if no pack has a server that is named here.
    pub fn resolve(&self, packs: &Packs) -> Result<ServerOptions, Error> {
        let servers = packs.languages().flat_map(|language| &language.description().servers);
        let mut known: Vec<_> = servers.map(|server| server.name.clone()).collect();
        known.sort();
        known.dedup();
        if let Some(name) = self.servers.keys().find(|name| !known.contains(name)) {
            return Err(Error::UnknownServer { name: name.clone(), known });
        }
        let mut options = ServerOptions::default();
        options.type_errors_time = self.type_errors_time.unwrap_or(options.type_errors_time);
        options.request_time = self.request_time.unwrap_or(options.request_time);
        options.idle_time = self.idle_time.unwrap_or(options.idle_time);
        options.commands.clone_from(&self.servers);
        Ok(options)
    }
}

fn seconds<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Duration>, D::Error> {
    const DAY: f64 = 86_400.0;
    match f64::deserialize(deserializer)? {
        seconds @ 0.0..=DAY => Ok(Some(Duration::from_secs_f64(seconds))),
        _ => Err(D::Error::custom("expected from 0 to 86400 seconds")),
    }
}
