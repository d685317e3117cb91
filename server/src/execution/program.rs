//! The command that starts a shell line or a piece of code.

use std::path::Path;
use std::process::Command;
use std::{env, fs, io};

use super::Execution;

pub(crate) enum Program {
    Shell(String),
    Python(String),
    Node(String),
}

impl Program {
    /// The command, and what it reads before the end of its stdin.
    pub(super) fn prepare(
        self,
        settings: &Execution,
        folder: &Path,
        scratch: &Path,
    ) -> io::Result<(Command, Vec<u8>)> {
        let mut command = Command::new(match self {
            Self::Shell(_) if cfg!(windows) => "cmd",
            Self::Shell(_) => "/bin/sh",
            Self::Python(_) if cfg!(windows) => "python",
            Self::Python(_) => "python3",
            Self::Node(_) => "node",
        });
        settings.set_environment(&mut command);
        command.current_dir(folder);
        command.envs(["TMPDIR", "TMP", "TEMP", super::tree::MARK].map(|name| (name, scratch)));
        match self {
            #[cfg(windows)]
            Self::Shell(line) => {
                use std::os::windows::process::CommandExt;
                command.args(["/d", "/s", "/c"]).raw_arg(format!("\"{line}\""));
            }
            #[cfg(not(windows))]
            Self::Shell(line) => _ = command.args(["-c", "--", &line]),
            // A file gives tracebacks their source lines, and the path lets it import the project.
            Self::Python(code) => {
                let script = scratch.join("__main__.py");
                fs::write(&script, code)?;
                let set = command.get_envs().find(|(name, _)| *name == "PYTHONPATH");
                let rest = set.and_then(|(_, value)| value).into_iter().flat_map(env::split_paths);
                let path = env::join_paths(std::iter::once(folder.to_owned()).chain(rest));
                command.arg(script).envs(path.map(|path| ("PYTHONPATH", path)));
            }
            // Node seeks modules beside a script's file, but in the working folder for its stdin.
            Self::Node(code) => {
                command.arg("-");
                return Ok((command, code.into()));
            }
        }
        Ok((command, Vec::new()))
    }
}
