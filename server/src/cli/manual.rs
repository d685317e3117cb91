//! `tenon completions` and `tenon man`, both made from the command's own definition.

use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command, value_parser};
use clap_complete::Shell;
use tenon::tool::Status;

use super::output::{self, CommandError};

pub fn define() -> [Command; 2] {
    let shell = Arg::new("shell").required(true).value_parser(value_parser!(Shell));
    [
        Command::new("completions").about("Print a shell's completions").arg(shell),
        Command::new("man").about("Print the manual page"),
    ]
}

pub fn print(matches: &ArgMatches, mut tenon: Command) -> Result<ExitCode, CommandError> {
    let mut text = Vec::new();
    match matches.try_get_one::<Shell>("shell") {
        Ok(Some(&shell)) => clap_complete::generate(shell, &mut tenon, "tenon", &mut text),
        _ => clap_mangen::Man::new(tenon).render(&mut text).map_err(CommandError::refused)?,
    }
    Ok(output::finish(&String::from_utf8_lossy(&text), Status::Done, false))
}
