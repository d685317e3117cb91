//! The command that starts a shell line or a piece of code.

use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{env, fs, io};

use tenon_engine::internal::process::{self, Ending, Limits};

use super::Execution;
use crate::shell;

pub(crate) enum Program {
    Shell(String),
    Python(String),
    Node(String),
}

/// A file that must be in the working folder while it runs, since Node seeks modules beside it.
pub(super) struct Script {
    pub name: String,
    pub code: String,
}

impl Program {
    pub(super) fn prepare(
        self,
        settings: &Execution,
        folder: &Path,
        scratch: &Path,
    ) -> io::Result<(Command, Option<Script>)> {
        let is_python = matches!(self, Self::Python(_));
        let (mut command, script) = match self {
            Self::Shell(line) => (shell::command(&line), None),
            // The path lets it import the project, so its file need not lie where `git add` looks.
            Self::Python(code) => {
                let mut python = Command::new(if cfg!(windows) { "python" } else { "python3" });
                fs::write(scratch.join("__main__.py"), code)?;
                python.arg(scratch.join("__main__.py"));
                (python, None)
            }
            Self::Node(code) => {
                let extension = if is_module(&code, settings) { "mjs" } else { "cjs" };
                let run = scratch.file_name().unwrap_or_default().display();
                (Command::new("node"), Some(Script { name: format!(".{run}.{extension}"), code }))
            }
        };
        settings.set_environment(&mut command);
        command.current_dir(folder).args(script.iter().map(|script| &script.name));
        command.envs(["TMPDIR", "TMP", "TEMP", super::tree::MARK].map(|name| (name, scratch)));
        if is_python {
            let set = command.get_envs().find(|(name, _)| *name == "PYTHONPATH");
            let rest = set.and_then(|(_, value)| value).into_iter().flat_map(env::split_paths);
            let path = env::join_paths(std::iter::once(folder.to_owned()).chain(rest));
            command.envs(path.map(|path| ("PYTHONPATH", path)));
        }
        Ok((command, script))
    }
}

/// Whether Node reads `code` only as a module. A `.js` file would be whatever the project's
/// `package.json` says. The check runs none of the code.
fn is_module(code: &str, settings: &Execution) -> bool {
    if !["import", "export", "await"].iter().any(|word| code.contains(word)) {
        return false;
    }
    let mut check = Command::new("node");
    settings.set_environment(&mut check);
    check.args(["--input-type=commonjs", "--check"]).current_dir(env::temp_dir());
    let limits = Limits { time: Duration::from_secs(10), output: 0 };
    process::run(check, code.into(), limits, |_| true)
        .is_ok_and(|ran| matches!(ran.ending, Ending::Exited(status) if !status.success()))
}
