//! The command line: `serve`, `packs`, and a subcommand for each tool.

#[cfg(feature = "graph")]
mod codemap;
mod flags;
mod format_flag;
mod input;
mod manual;
mod memory;
mod output;
mod packs;
mod serve;
mod settings;
mod settings_file;
mod signals;
mod subcommand;

use std::process::ExitCode;
use std::sync::Arc;

use clap::{ArgMatches, Args, Command};
use tenon::Tenon;
use tenon::tool::{Call, Entry, Format, Reply};

use flags::Flags;
use output::CommandError;
use settings::Settings;

pub fn run() -> ExitCode {
    memory::keep_freed_pages();
    signals::survive_size_limit();
    let tools = tenon::tools::all();
    // A client waits for the server's start, which has no use for the tools' own subcommands.
    let is_server = std::env::args_os().nth(1).is_some_and(|it| it == "serve" || it == "mcp");
    let matches = command(if is_server { &[] } else { &tools }).get_matches();
    let Some((name, inner)) = matches.subcommand() else { return ExitCode::from(2) };
    let flags = Flags::read(&matches).unwrap_or_else(|error| error.exit());
    let json_flag = flags.json == Some(true);
    let mut settings = match Settings::load(flags) {
        Ok(settings) => settings,
        Err(failure) => return failure.report(json_flag),
    };
    let outcome = match tools.iter().find(|entry| subcommand::name(entry) == name) {
        Some(entry) => {
            // `--tools` says what the server lists. A subcommand brings its own family.
            settings.flags.tools.extend(entry.family.name().map(str::to_owned));
            call_tool(entry, inner, &settings)
        }
        None if name == "serve" => start(&settings).and_then(|tenon| serve::run(inner, tenon)),
        None if name == "mcp" && settings.flags.root.is_empty() => {
            Err(CommandError::misused("--root <dir> is required"))
        }
        None if name == "mcp" => {
            if settings.flags.tools.is_empty() {
                settings.flags.tools.push("geml".to_owned());
            }
            start(&settings).and_then(|tenon| serve::run(inner, tenon))
        }
        #[cfg(feature = "graph")]
        None if name == "codemap" => codemap::run(inner, &settings),
        None if name == "packs" => packs::run(inner, &settings),
        None => manual::print(inner, command(&tools)),
    };
    outcome.unwrap_or_else(|failure| failure.report(settings.json()))
}

fn command(tools: &[Entry]) -> Command {
    let serve = serve::define("serve", "Serve the tools over MCP, on stdin and stdout");
    let mcp = serve::define("mcp", "Serve the geml tools over MCP. It needs --root");
    let subcommands = [serve]
        .into_iter()
        .chain(cfg!(feature = "geml-tools").then_some(mcp))
        .chain(tools.iter().map(subcommand::define))
        .chain([packs::define()])
        .chain(manual::define());
    #[cfg(feature = "graph")]
    let subcommands = subcommands.chain([codemap::define()]);
    let tenon = Command::new("tenon")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Exact, validated, reversible edits to code, for agents and scripts")
        .subcommand_required(true)
        .arg_required_else_help(true)
        .args_override_self(true)
        .subcommands(subcommands);
    with_flags(tenon)
}

/// Gives the global flags to a command and to every command under it.
fn with_flags(command: Command) -> Command {
    Flags::augment_args(command.mut_subcommands(with_flags))
}

fn start(settings: &Settings) -> Result<Arc<Tenon>, CommandError> {
    let tenon = Arc::new(settings.build()?);
    if settings.flags.allow_exec == Some(true) {
        signals::stop_runs_first(&tenon).map_err(CommandError::refused)?;
    }
    Ok(tenon)
}

fn call_tool(
    entry: &Entry,
    matches: &ArgMatches,
    settings: &Settings,
) -> Result<ExitCode, CommandError> {
    let arguments = subcommand::arguments(entry, matches)?;
    let tenon = start(settings)?;
    output::warn(&packs::warnings(tenon.packs()));
    let format = output::format(settings.json());
    let Reply { text, status, is_error, .. } =
        entry.call(&tenon, arguments, &Call::default(), format);
    output::tell(&tenon.warnings_not_in(&text));
    Ok(output::finish(&text, status, is_error && format != Format::Json))
}
