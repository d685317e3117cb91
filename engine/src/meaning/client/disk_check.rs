//! Runs the command that checks a whole project on disk, for a server that finds few errors itself.

use std::collections::HashMap;
use std::process::Command;
use std::time::Duration;

use gen_lsp_types::Position;
use regex::{Captures, Regex};
use tenon_sdk::DiskCheck;

use super::connection::one_line;
use super::diagnostics::{Finding, problems};
use super::session::{Errors, Session, hash, read};
use crate::meaning::fault::{Fault, Patience};
use crate::meaning::files::Files;
use crate::process::{self, Ending, Group, Limits};
use crate::read::RootedPath;

/// The call's own patience ends it sooner.
const LIMITS: Limits = Limits { time: Duration::from_secs(86_400), output: 16 << 20 };

impl Session {
    /// Whether most errors are found only in files that have been written.
    pub fn checks_disk(&self) -> bool {
        self.server.disk_check.is_some()
    }

    /// Makes the [known errors](Self::errors) those of the whole project.
    pub fn check_disk(&mut self, files: &dyn Files, patience: &Patience<'_>) -> Result<(), Fault> {
        let check = self.server.disk_check.as_ref().ok_or(Fault::Unsupported)?;
        let failed = |cause: String| {
            Fault::Declined(format!(
                "`{}` {cause}",
                check.command[..check.command.len().min(2)].join(" ")
            ))
        };
        let error_line =
            Regex::new(&check.error_line).map_err(|_| failed("has a bad pattern".to_owned()))?;
        let hashed = |path: RootedPath| read(files, &path).map(|text| (path, hash(&text)));
        let texts = self.code().into_iter().filter_map(hashed).collect();
        let ran = run(check, &self.folder, patience)
            .map_err(|error| failed(format!("cannot run: {error}")))?;
        let Ending::Exited(status) = ran.ending else {
            return Err(patience.next_nap().err().unwrap_or(Fault::Late(LIMITS.time)));
        };
        let output = [ran.stdout.into_bytes(), ran.stderr.into_bytes()].join(&b'\n');
        let output = String::from_utf8_lossy(&output);

        let mut found: HashMap<RootedPath, Vec<Finding>> = HashMap::new();
        for (name, finding) in
            output.lines().filter_map(|line| finding(&error_line.captures(line)?))
        {
            // The project may be part of a larger one, from whose folder its files are named.
            let file = self
                .folder
                .absolute()
                .ancestors()
                .map(|folder| folder.join(&name))
                .find(|it| it.is_file());
            // An error elsewhere stops the check before it reaches the project's own.
            let path = file.and_then(|it| files.roots().resolve_path(&it).ok());
            found
                .entry(path.ok_or_else(|| failed(format!("stopped at an error in {name}")))?)
                .or_default()
                .push(finding);
        }
        if found.is_empty() && !status.success() {
            return Err(failed(format!("failed: {}", one_line(&output))));
        }
        let mut errors: Errors = self.code().into_iter().map(|path| (path, Vec::new())).collect();
        for (path, findings) in found {
            let text = read(files, &path).unwrap_or_default();
            errors.insert(path, problems(&text, findings));
        }
        (self.errors, self.checked_texts) = (errors, texts);
        Ok(())
    }
}

fn run(
    check: &DiskCheck,
    folder: &RootedPath,
    patience: &Patience<'_>,
) -> std::io::Result<process::Finished> {
    let (name, arguments) = check.command.split_first().ok_or(std::io::ErrorKind::NotFound)?;
    let mut command =
        Command::new(process::on_path(name).first().ok_or(std::io::ErrorKind::NotFound)?);
    command.args(arguments).current_dir(folder.absolute());
    #[cfg(unix)]
    let _watchdog = process::Watchdog::over(&mut command, &[])?;
    Group::spawn(command)?.watch(Vec::new(), LIMITS, |_| patience.next_nap().is_ok(), || ())
}

fn finding(line: &Captures<'_>) -> Option<(String, Finding)> {
    let text = |group| line.name(group).map(|it| it.as_str().to_owned());
    let from_zero = |group| text(group)?.parse::<u32>().ok()?.checked_sub(1);
    let position = Position { line: from_zero("line")?, character: from_zero("column")? };
    Some((text("path")?, (position, text("code").unwrap_or_default(), text("message")?)))
}
