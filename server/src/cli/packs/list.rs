//! Lists the packs in use, and those that were skipped.

use std::fmt;
use std::process::ExitCode;

use serde::Serialize;
use tenon::tool::Reply;
use tenon::{LoadError, Packs};

use super::servers::{self, Server};
use crate::cli::output::{self, CommandError};
use crate::cli::settings::Settings;

#[derive(Serialize)]
struct Listing {
    packs: Vec<Loaded>,
    skipped: Vec<Skipped>,
    servers: Vec<Server>,
    #[serde(skip)]
    uses_servers: bool,
}

#[derive(Serialize)]
struct Loaded {
    name: String,
    languages: Vec<String>,
    origin: String,
}

#[derive(Serialize)]
struct Skipped {
    origin: String,
    cause: String,
}

pub fn list(settings: &Settings) -> Result<ExitCode, CommandError> {
    let packs = settings.builder().discover_packs();
    let loaded = packs.loaded().iter().map(|pack| Loaded {
        name: pack.name.clone(),
        languages: pack.languages.iter().map(|language| language.name().to_owned()).collect(),
        origin: pack.origin.to_string(),
    });
    let skipped = (packs.skipped().iter())
        .map(|pack| Skipped { origin: pack.origin.to_string(), cause: pack.cause.to_string() });
    let options = settings.flags.meaning.clone().unwrap_or_default().resolve(&packs);
    let uses_servers = settings.flags.language_servers == Some(true);
    let servers = servers::find(&packs, &options.map_err(CommandError::misused)?, uses_servers);
    let listing =
        Listing { packs: loaded.collect(), skipped: skipped.collect(), servers, uses_servers };
    let reply = Reply::done(&listing, output::format(settings.json()), usize::MAX);
    Ok(output::finish(&reply.text, reply.status, false))
}

/// A line for each pack that is broken. To be outranked is no fault.
pub fn warnings(packs: &Packs) -> Vec<String> {
    let broken =
        packs.skipped().iter().filter(|pack| !matches!(pack.cause, LoadError::Outranked(_)));
    broken.map(|pack| format!("skipped the pack {}: {}", pack.origin, pack.cause)).collect()
}

impl fmt::Display for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.packs.is_empty() {
            f.write_str("No packs are in use, so every file is edited as text.")?;
        } else {
            let languages: Vec<_> =
                self.packs.iter().map(|pack| pack.languages.join(", ")).collect();
            let first =
                self.packs.iter().map(|pack| pack.name.len()).fold("PACK".len(), usize::max);
            let second = languages.iter().map(String::len).fold("LANGUAGES".len(), usize::max);
            write!(f, "{:first$}  {:second$}  ORIGIN", "PACK", "LANGUAGES")?;
            for (pack, languages) in self.packs.iter().zip(languages) {
                write!(f, "\n{:first$}  {languages:second$}  {}", pack.name, pack.origin)?;
            }
        }
        self.skipped
            .iter()
            .try_for_each(|pack| write!(f, "\nSkipped ({}): {}", pack.origin, pack.cause))?;
        if !self.servers.is_empty() {
            let state =
                if self.uses_servers { "" } else { " (--language-servers tries and uses them)" };
            write!(f, "\n\nLanguage servers{state}:")?;
        }
        self.servers.iter().try_for_each(|server| write!(f, "\n  {server}"))
    }
}
