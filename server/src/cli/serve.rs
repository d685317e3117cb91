//! `serve` and `mcp`.

use std::process::ExitCode;
use std::sync::Arc;

use clap::{ArgMatches, Command};
use tenon::Tenon;

use super::output::{self, CommandError};
use super::packs;

pub fn define(name: &'static str, about: &'static str) -> Command {
    let command = Command::new(name).about(about);
    #[cfg(feature = "http")]
    let command = command.arg(
        clap::Arg::new("http")
            .long("http")
            .value_name("PORT")
            .value_parser(clap::value_parser!(u16))
            .help("Serve at http://127.0.0.1:PORT/mcp, behind the token in TENON_HTTP_TOKEN or one that is printed"),
    );
    command
}

#[cfg_attr(not(feature = "http"), allow(unused_variables))]
pub fn run(matches: &ArgMatches, tenon: Arc<Tenon>) -> Result<ExitCode, CommandError> {
    // A client may never read stderr, and a full pipe blocks its writer. So a panic is told in the
    // call's reply alone, and warnings come from a thread that nothing waits for.
    std::panic::set_hook(Box::new(|_| {}));
    let warnings = packs::warnings(tenon.packs());
    if !warnings.is_empty() {
        drop(std::thread::Builder::new().spawn(move || output::warn(&warnings)));
    }
    #[cfg(feature = "http")]
    if let Some(&port) = matches.get_one("http") {
        return over_http(port, tenon);
    }
    tenon::mcp::serve_stdio(tenon).map_err(CommandError::refused)?;
    Ok(ExitCode::SUCCESS)
}

#[cfg(feature = "http")]
fn over_http(port: u16, tenon: Arc<Tenon>) -> Result<ExitCode, CommandError> {
    const TOKEN: &str = "TENON_HTTP_TOKEN";
    let given = std::env::var_os(TOKEN).map(|token| token.to_string_lossy().trim().to_owned());
    let given = given.filter(|token| !token.is_empty());
    let is_made = given.is_none();
    let server = tenon::mcp::HttpServer::bind(port, given).map_err(|cause| match cause.kind() {
        std::io::ErrorKind::InvalidInput => CommandError::misused(format!("{TOKEN}: {cause}")),
        _ => {
            CommandError::refused(format!("cannot listen on port {port}: {cause}. Choose another."))
        }
    })?;
    let token =
        if is_made { format!("\nAuthorization: Bearer {}", server.token()) } else { String::new() };
    output::finish(&(server.url() + &token), tenon::tool::Status::Done, false);
    server.serve(tenon).map_err(CommandError::refused)?;
    Ok(ExitCode::SUCCESS)
}
