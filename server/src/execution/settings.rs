//! What the operator lets a run do.

use std::collections::BTreeMap;
use std::env;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::Command;

use serde::Deserialize;

/// What it takes to find and start the usual toolchains. None of these holds a secret.
const ALWAYS_PASSED: &str = "PATH HOME USER LOGNAME LANG LC_ALL LC_CTYPE TZ CARGO_HOME RUSTUP_HOME \
    RUSTUP_TOOLCHAIN VIRTUAL_ENV PYENV_ROOT PYENV_VERSION GOROOT GOPATH GOMODCACHE \
    SYSTEMROOT COMSPEC PATHEXT USERPROFILE";
const DEFAULT_CONCURRENCY: NonZeroUsize = NonZeroUsize::new(4).unwrap();

/// The bounds on the execution tools, which are the settings file's `[execution]` table.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case", expecting = "a table")]
#[non_exhaustive]
pub struct Execution {
    /// More variables to pass on from Tenon's own environment.
    pub pass_env: Vec<String>,
    /// Variables to set.
    pub env: BTreeMap<String, String>,
    /// More folders that a run may write in.
    pub writable: Vec<PathBuf>,
    /// Whether a run may use TCP and UDP. Off by default.
    pub network: bool,
    /// Whether runs are sandboxed, and refused where they cannot be. On by default.
    pub sandbox: bool,
    /// How many runs go at once, while the others wait. The default is 4.
    pub max_concurrent: NonZeroUsize,
}

impl Default for Execution {
    fn default() -> Self {
        Self {
            pass_env: Vec::new(),
            env: BTreeMap::new(),
            writable: Vec::new(),
            network: false,
            sandbox: true,
            max_concurrent: DEFAULT_CONCURRENCY,
        }
    }
}

impl Execution {
    pub(super) fn set_environment(&self, command: &mut Command) {
        let names = ALWAYS_PASSED.split(' ').chain(self.pass_env.iter().map(String::as_str));
        command.env_clear().envs(names.filter_map(|name| Some((name, env::var_os(name)?))));
        // What Python holds in a buffer would be lost at a timeout.
        command.env("PYTHONUNBUFFERED", "1").envs(&self.env);
    }
}
