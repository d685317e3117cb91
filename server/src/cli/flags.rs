//! The flags that work before or after any subcommand.
//!
//! Each side is parsed on its own and the two are merged here, because clap's `global` lets one
//! side's repeated flags replace the other's.

use std::env;
use std::path::PathBuf;

use clap::{ArgMatches, Args, FromArgMatches, ValueEnum};
use tenon::{Builder, OnAmbiguous, Tenon};

// A doc comment here would become every subcommand's help text.
#[derive(Args)]
#[command(next_help_heading = "Global options")]
pub struct Flags {
    /// The only folder read or written. Repeatable; relative paths resolve against the first
    /// [default: the current folder]
    #[arg(long, value_name = "DIR")]
    root: Vec<PathBuf>,

    /// What to do when an anchor matches several places [default: refuse]
    #[arg(long, value_name = "CHOICE")]
    on_ambiguous: Option<Ambiguous>,

    /// A folder of language packs. Repeatable; searched before TENON_PACK_PATH
    #[arg(long, value_name = "DIR")]
    packs: Vec<PathBuf>,

    /// Use only the packs found at run time, and none built into the binary
    #[arg(long)]
    no_linked_packs: bool,

    /// Where history is kept [default: TENON_STATE_DIR, or the user's state folder]
    #[arg(long, value_name = "DIR")]
    state_dir: Option<PathBuf>,

    /// Keep history in memory, so that undo lasts as long as the process
    #[arg(long)]
    no_history: bool,

    /// Make each change survive a power cut
    #[arg(long)]
    fsync: bool,

    /// Offer only the tools that write nothing
    #[arg(long)]
    read_only: bool,

    /// Print the result as one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Ambiguous {
    Refuse,
    First,
}

impl Flags {
    /// The flags before the subcommand, then those after it, then the environment.
    pub fn read(outer: &ArgMatches, inner: &ArgMatches) -> Result<Self, clap::Error> {
        let (before, after) = (Self::from_arg_matches(outer)?, Self::from_arg_matches(inner)?);
        let state_variable = env::var_os("TENON_STATE_DIR").filter(|folder| !folder.is_empty());
        Ok(Self {
            root: [before.root, after.root].concat(),
            on_ambiguous: after.on_ambiguous.or(before.on_ambiguous),
            packs: [before.packs, after.packs].concat(),
            no_linked_packs: before.no_linked_packs || after.no_linked_packs,
            state_dir: after.state_dir.or(before.state_dir).or(state_variable.map(PathBuf::from)),
            no_history: before.no_history || after.no_history,
            fsync: before.fsync || after.fsync,
            read_only: before.read_only || after.read_only,
            json: before.json || after.json,
        })
    }

    pub fn builder(&self) -> Builder {
        let builder = Tenon::builder()
            .on_ambiguous(match self.on_ambiguous {
                Some(Ambiguous::First) => OnAmbiguous::First,
                Some(Ambiguous::Refuse) | None => OnAmbiguous::Refuse,
            })
            .linked_packs(!self.no_linked_packs)
            .installed_packs(true)
            .history(!self.no_history)
            .fsync(self.fsync)
            .read_only(self.read_only);
        let builder = self.root.iter().fold(builder, Builder::root);
        let builder = self.state_dir.iter().fold(builder, Builder::state_dir);
        self.packs.iter().cloned().chain(pack_path()).fold(builder, Builder::pack_folder)
    }
}

/// An empty or relative entry would load code from whichever folder is being edited, so is left out.
fn pack_path() -> Vec<PathBuf> {
    let path = env::var_os("TENON_PACK_PATH").unwrap_or_default();
    env::split_paths(&path).filter(|folder| folder.is_absolute()).collect()
}
