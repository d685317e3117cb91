//! `tenon packs`.

mod draft;
mod from_grammar;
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
    /// Make a new pack in the current folder: from a grammar with no Rust, or else as a crate
    New {
        /// The language's name, in lower case [default: the grammar's]
        #[arg(required_unless_present = "grammar")]
        name: Option<String>,
        /// A tree-sitter grammar's folder, with src/parser.c, which is compiled with `cc` or CC
        #[arg(long, value_name = "DIR", conflicts_with = "sdk")]
        grammar: Option<PathBuf>,
        /// Take the SDK from this folder, and not from the registry
        #[arg(long, value_name = "DIR")]
        sdk: Option<PathBuf>,
    },
    /// Load a pack's library or folder, which runs its code, and check that it conforms
    Verify { file: PathBuf },
    /// Verify a pack's library or folder, and copy it to the first --packs folder or else the user's own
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
        Action::New { name, grammar: Some(grammar), .. } => {
            from_grammar::create(name.as_deref(), &grammar)?
        }
        Action::New { name, sdk, .. } => {
            scaffold::create(&name.unwrap_or_default(), sdk.as_deref())?
        }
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
