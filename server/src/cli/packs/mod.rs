//! `tenon packs`.

mod install;
mod list;
mod scaffold;
mod servers;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ArgMatches, Command, FromArgMatches, Subcommand};
pub use list::warnings;
use tenon::tool::Status;

use super::output::{self, CommandError};
use super::settings::Settings;

#[derive(Subcommand)]
enum Action {
    /// Make a crate for a new pack, in the current folder
    New {
        /// The language's name, in lower case
        name: String,
        /// Take the SDK from this folder, and not from the registry
        #[arg(long, value_name = "DIR")]
        sdk: Option<PathBuf>,
    },
    /// Load a pack's library, which runs its code, and check that it conforms
    Verify { file: PathBuf },
    /// Verify a pack's library, and copy it to the first --packs folder or else the user's own
    Install { file: PathBuf },
}

pub fn define() -> Command {
    Action::augment_subcommands(Command::new("packs"))
        .about("List the language packs and their servers, or make, verify or install one")
}

pub fn run(matches: &ArgMatches, settings: &Settings) -> Result<ExitCode, CommandError> {
    if matches.subcommand().is_none() {
        return list::list(settings);
    }
    let message = match Action::from_arg_matches(matches).map_err(CommandError::misused)? {
        Action::New { name, sdk } => scaffold::create(&name, sdk.as_deref())?,
        Action::Verify { file } => {
            format!("{} conforms, with {}.", file.display(), install::verify(&file)?)
        }
        Action::Install { file } => install::install(&file, settings.flags.packs.first().cloned())?,
    };
    let text = if settings.json() {
        serde_json::json!({"ok": true, "message": message}).to_string()
    } else {
        message
    };
    Ok(output::finish(&text, Status::Done, false))
}
