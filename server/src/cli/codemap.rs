//! `tenon codemap`: the commands that write or check a graph. None is a tool, since they can run
//! an indexer.

use std::process::ExitCode;

use clap::{ArgMatches, Command, FromArgMatches, Subcommand};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;
use tenon::Tenon;
use tenon::graph::viewer::Viewer;
use tenon::graph::{BuildOptions, Built};
use tenon::tool::Status;

use super::output::{self, CommandError};
use super::settings::Settings;

#[derive(Subcommand)]
enum Action {
    /// Build the call graph of the root
    Build {
        /// Leave out the files that match, as in a .gitignore. Repeatable
        #[arg(long, value_name = "GLOB")]
        exclude: Vec<String>,
        /// Take precise edges from this SCIP index, inside the root
        #[arg(long, value_name = "FILE")]
        scip: Option<String>,
        /// Run this shell command, which writes the SCIP index, and record it for refresh
        #[arg(long, value_name = "COMMAND")]
        indexer: Option<String>,
        /// Replace a graph that another tool built
        #[arg(long)]
        force: bool,
    },
    /// Redo only what has changed since the graph was built
    Refresh {
        /// Allow this exact command to run as the graph's recorded indexer, now and later
        #[arg(long, value_name = "COMMAND")]
        trust: Option<String>,
    },
    /// Check every reference in the graph
    Verify,
    /// Show the graph in a browser, on loopback only
    Serve {
        /// The port to listen on. 0 takes any free one
        #[arg(long, value_name = "N", default_value_t = 0)]
        port: u16,
    },
}

pub fn define() -> Command {
    let command = Action::augment_subcommands(Command::new("codemap"));
    command.about("Build, refresh, verify or view the call graph").subcommand_required(true)
}

pub fn run(matches: &ArgMatches, settings: &Settings) -> Result<ExitCode, CommandError> {
    let tenon = settings.build()?;
    let built = match Action::from_arg_matches(matches).map_err(CommandError::misused)? {
        Action::Build { exclude, scip, indexer, force } => {
            let mut options = BuildOptions::default();
            (options.exclude, options.scip, options.indexer) = (exclude, scip, indexer);
            options.force = force;
            with_bar(|progress| tenon.build_graph(options, progress))
        }
        Action::Refresh { trust } => {
            with_bar(|progress| tenon.refresh_graph(trust.as_deref(), progress))
        }
        Action::Serve { port } => return serve(&tenon, port),
        Action::Verify => {
            return Ok(verdict(&tenon.verify_graph().map_err(CommandError::refused)?, settings));
        }
    };
    let built = built.map_err(CommandError::refused)?;
    let text = if settings.json() {
        json!({"ok": true, "graph": built}).to_string()
    } else {
        built.to_string()
    };
    Ok(output::finish(&text, Status::Done, false))
}

/// The bar shows only on a terminal.
fn with_bar(
    work: impl FnOnce(&(dyn Fn(usize, usize) + Sync)) -> Result<Built, tenon::Error>,
) -> Result<Built, tenon::Error> {
    let style = ProgressStyle::with_template("Reading {wide_bar} {pos}/{len} files");
    let bar =
        ProgressBar::no_length().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let built = work(&|_, total| {
        bar.set_length(total as u64);
        bar.inc(1);
    });
    bar.finish_and_clear();
    built
}

fn verdict(problems: &[String], settings: &Settings) -> ExitCode {
    let text = match problems {
        _ if settings.json() => {
            json!({"ok": problems.is_empty(), "problems": problems}).to_string()
        }
        [] => "Every reference resolves.".to_owned(),
        _ => format!(
            "{}\nProblems: {}. Run `tenon codemap build`.",
            problems.join("\n"),
            problems.len()
        ),
    };
    output::finish(&text, if problems.is_empty() { Status::Done } else { Status::Refused }, false)
}

fn serve(tenon: &Tenon, port: u16) -> Result<ExitCode, CommandError> {
    tenon.require_graph().map_err(CommandError::refused)?;
    let viewer = Viewer::bind(port).map_err(|cause| {
        CommandError::refused(format!(
            "cannot listen on port {port}: {cause}. Choose another --port."
        ))
    })?;
    output::finish(&viewer.url(), Status::Done, false);
    viewer
        .serve(tenon)
        .map_err(|cause| CommandError::refused(format!("the viewer stopped: {cause}")))?;
    Ok(ExitCode::SUCCESS)
}
