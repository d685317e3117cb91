//! The flags that work before or after any subcommand, which are also the settings file's keys.
//!
//! To add one, add a field and its line in [`Flags::over`], and use it in `settings.rs`. A field
//! with `arg(skip)` is for the file alone, and one with `serde(skip)` for the command line alone.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Args, FromArgMatches, ValueEnum};
use serde::de::{Error as _, IgnoredAny};
use serde::{Deserialize, Deserializer};
use tenon::tool::Family;
use tenon::{Execution, Formatter, Formatting, Meaning};

use super::format_flag::FormatFlag;

// A doc comment here would become every subcommand's help text.
#[derive(Args, Default, Deserialize)]
#[command(next_help_heading = "Global options")]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Flags {
    // It is checked before the rest of the file is read.
    #[arg(skip)]
    #[serde(rename = "version")]
    pub _version: IgnoredAny,

    /// The only folder read or written. Repeatable; relative paths resolve against the first
    /// [default: the current folder]
    #[arg(long, value_name = "DIR")]
    #[serde(deserialize_with = "one_or_more")]
    pub root: Vec<PathBuf>,

    /// The settings file [default: TENON_CONFIG, or config.toml in the user's settings folder]
    #[arg(long, value_name = "FILE")]
    #[serde(skip)]
    pub config: Option<PathBuf>,

    /// The families of tools that the server lists [default: edit]
    #[arg(long, value_name = "FAMILIES", value_delimiter = ',', value_parser = family_names())]
    #[serde(deserialize_with = "families")]
    pub tools: Vec<String>,

    /// The code graph's folder, inside the root and relative to it [default: .geml-code-graph]
    #[cfg(feature = "graph")]
    #[arg(long, value_name = "DIR")]
    pub graph: Option<PathBuf>,

    /// What to do when an anchor matches several places [default: refuse]
    #[arg(long, value_name = "CHOICE")]
    pub on_ambiguous: Option<Ambiguous>,

    /// Format edits: `built-in`, `none`, LANGUAGE=FORMATTER or LANGUAGE=none. Repeatable; applied
    /// in order
    #[arg(long, value_name = "SETTING")]
    #[serde(skip)]
    pub format: Vec<FormatFlag>,

    /// Keep all of a formatter's changes, and not only those at the edit
    #[arg(long, switch = true)]
    #[serde(skip)]
    pub format_whole_file: Option<bool>,

    /// A folder of language packs. Repeatable; searched before TENON_PACK_PATH
    #[arg(long, value_name = "DIR")]
    #[serde(deserialize_with = "one_or_more")]
    pub packs: Vec<PathBuf>,

    /// Use only the packs found at run time, and none built into the binary
    #[arg(long, switch = true)]
    pub no_linked_packs: Option<bool>,

    /// Where history is kept [default: TENON_STATE_DIR, or the user's state folder]
    #[arg(long, value_name = "DIR")]
    pub state_dir: Option<PathBuf>,

    /// Keep history in memory, so that undo lasts as long as the process
    #[arg(long, switch = true)]
    pub no_history: Option<bool>,

    /// Make each change survive a power cut
    #[arg(long, switch = true)]
    pub fsync: Option<bool>,

    /// Offer only the tools that write nothing
    #[arg(long, switch = true)]
    pub read_only: Option<bool>,

    /// Offer the tools that run commands and code
    #[arg(long, switch = true)]
    pub allow_exec: Option<bool>,

    /// Use the installed language servers, for renames and type errors. They can run a project's code
    #[arg(long, switch = true)]
    pub language_servers: Option<bool>,

    /// Print the result as one JSON object
    #[arg(long, switch = true)]
    pub json: Option<bool>,

    #[arg(skip)]
    pub formatting: Option<Formatting>,

    #[arg(skip)]
    pub history: Option<HistoryLimits>,

    #[arg(skip)]
    pub execution: Option<Execution>,

    #[arg(skip)]
    pub meaning: Option<Meaning>,
}

#[derive(Clone, Copy, ValueEnum, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ambiguous {
    Refuse,
    First,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", expecting = "a table of limits")]
pub struct HistoryLimits {
    pub max_changes_per_file: Option<NonZeroUsize>,
    pub max_mib: Option<NonZeroU32>,
    pub bare_sidecars: Option<bool>,
}

impl Flags {
    /// The flags on both sides of the subcommand. Each side is parsed on its own, because clap's
    /// `global` lets one side's repeated flags replace the other's.
    pub fn read(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut before = Self::from_arg_matches(matches)?;
        let Some((_, inner)) = matches.subcommand() else { return Ok(before) };
        let mut after = Self::read(inner)?;
        Ok(Self {
            root: before.root.drain(..).chain(after.root.drain(..)).collect(),
            tools: before.tools.drain(..).chain(after.tools.drain(..)).collect(),
            packs: before.packs.drain(..).chain(after.packs.drain(..)).collect(),
            ..after.over(before)
        })
    }

    /// These settings, with `lower` for what they leave out.
    pub fn over(self, lower: Self) -> Self {
        Self {
            _version: IgnoredAny,
            root: if self.root.is_empty() { lower.root } else { self.root },
            config: self.config.or(lower.config),
            tools: if self.tools.is_empty() { lower.tools } else { self.tools },
            #[cfg(feature = "graph")]
            graph: self.graph.or(lower.graph),
            on_ambiguous: self.on_ambiguous.or(lower.on_ambiguous),
            format: [lower.format, self.format].concat(),
            format_whole_file: self.format_whole_file.or(lower.format_whole_file),
            packs: [self.packs, lower.packs].concat(),
            no_linked_packs: self.no_linked_packs.or(lower.no_linked_packs),
            state_dir: self.state_dir.or(lower.state_dir),
            no_history: self.no_history.or(lower.no_history),
            fsync: self.fsync.or(lower.fsync),
            read_only: self.read_only.or(lower.read_only),
            allow_exec: self.allow_exec.or(lower.allow_exec),
            language_servers: self.language_servers.or(lower.language_servers),
            json: self.json.or(lower.json),
            formatting: self.formatting.or(lower.formatting),
            history: self.history.or(lower.history),
            execution: self.execution.or(lower.execution),
            meaning: self.meaning.or(lower.meaning),
        }
    }

    /// Resolves every relative path against `folder`, but for the graph's, which belongs to a root.
    pub fn resolve_paths(&mut self, folder: &Path) {
        let writable = self.execution.iter_mut().flat_map(|table| &mut table.writable);
        for path in
            self.root.iter_mut().chain(&mut self.packs).chain(&mut self.state_dir).chain(writable)
        {
            *path = folder.join(&*path);
        }
        // These start in the edited project, where a relative path would find its code.
        let formatters = self.formatting.iter_mut().flat_map(|table| table.languages.values_mut());
        let formatters = formatters.filter_map(|formatter| match formatter {
            Formatter::Command { command, .. } => Some(command),
            _ => None,
        });
        let servers = self.meaning.iter_mut().flat_map(|table| table.servers.values_mut());
        for program in formatters.chain(servers.filter_map(|command| command.first_mut())) {
            if program.contains(std::path::is_separator) {
                *program = folder.join(&*program).to_string_lossy().into_owned();
            }
        }
    }
}

trait Switch {
    /// A flag that is on when given alone, and can turn off the file's setting with `=false`.
    fn switch(self, alone: bool) -> Self;
}

impl Switch for Arg {
    fn switch(self, alone: bool) -> Self {
        let arg = self.action(ArgAction::Set).num_args(0..=1).require_equals(true);
        arg.default_missing_value(alone.to_string()).value_name("BOOL").hide_possible_values(true)
    }
}

fn family_names() -> PossibleValuesParser {
    PossibleValuesParser::new(Family::names(&tenon::tools::all()))
}

fn families<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    let names = one_or_more(deserializer)?;
    Family::check(&names, &tenon::tools::all()).map_err(D::Error::custom)?;
    Ok(names)
}

fn one_or_more<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a string or a list of strings")]
    enum OneOrMore<T> {
        One(T),
        More(Vec<T>),
    }
    Ok(match OneOrMore::deserialize(deserializer)? {
        OneOrMore::One(value) => vec![value],
        OneOrMore::More(values) => values,
    })
}
