//! Lays the flags over the environment and the settings file, and builds a Tenon from the result.

use std::env;
use std::path::PathBuf;

use tenon::{Builder, OnAmbiguous, Tenon};

use super::flags::{Ambiguous, Flags};
use super::output::CommandError;
use super::settings_file::SettingsFile;

pub struct Settings {
    pub flags: Flags,
    file: SettingsFile,
}

impl Settings {
    pub fn load(flags: Flags) -> Result<Self, CommandError> {
        let is_config_a_flag = flags.config.is_some();
        let flags = flags.over(environment());
        let file = match &flags.config {
            // It would name a different file in each folder that is edited.
            Some(path) if path.is_relative() && !is_config_a_flag => {
                let path = path.display();
                Err(CommandError::misused(format!(
                    "TENON_CONFIG must be an absolute path, not `{path}`"
                )))
            }
            Some(path) => SettingsFile::named(path),
            None => SettingsFile::users_own(),
        }?;
        Ok(Self { flags: flags.over(file.flags()?), file })
    }

    pub fn json(&self) -> bool {
        self.flags.json == Some(true)
    }

    /// Everything but the formatting, which is settled once the packs are loaded.
    pub fn builder(&self) -> Builder {
        let flags = &self.flags;
        let mut builder = Tenon::builder()
            .on_ambiguous(match flags.on_ambiguous {
                Some(Ambiguous::First) => OnAmbiguous::First,
                Some(Ambiguous::Refuse) | None => OnAmbiguous::Refuse,
            })
            .linked_packs(flags.no_linked_packs != Some(true))
            .installed_packs(true)
            .history(flags.no_history != Some(true))
            .fsync(flags.fsync == Some(true))
            .allow_exec(flags.allow_exec == Some(true))
            .execution(flags.execution.clone().unwrap_or_default())
            .language_servers(flags.language_servers == Some(true))
            .meaning(flags.meaning.clone().unwrap_or_default())
            .read_only(flags.read_only == Some(true));
        if !flags.tools.is_empty() {
            builder = builder.tools(&flags.tools);
        }
        let limits = flags.history.unwrap_or_default();
        builder = builder.bare_sidecars(limits.bare_sidecars == Some(true));
        if let Some(changes) = limits.max_changes_per_file {
            builder = builder.max_changes_per_file(changes.get());
        }
        if let Some(mib) = limits.max_mib {
            builder = builder.max_history_bytes(u64::from(mib.get()) << 20);
        }
        // TENON_CONFIG stays protected when a flag outranks it, since the next run may read it.
        let settings_files = flags.config.iter().cloned().chain(environment().config);
        let builder = settings_files.fold(builder, Builder::protect);
        let builder = flags.root.iter().fold(builder, Builder::root);
        #[cfg(feature = "graph")]
        let builder = flags.graph.iter().fold(builder, Builder::graph);
        let builder = flags.state_dir.iter().fold(builder, Builder::state_dir);
        flags.packs.iter().fold(builder, Builder::pack_folder)
    }

    pub fn build(&self) -> Result<Tenon, CommandError> {
        let tenon = self.builder().build().map_err(CommandError::misused)?;
        let mut formatting = self.flags.formatting.clone().unwrap_or_default();
        formatting.check(tenon.packs()).map_err(|error| self.file.blame(&error))?;
        for flag in &self.flags.format {
            (flag.apply(&mut formatting, tenon.packs()))
                .map_err(|error| CommandError::misused(format!("--format: {error}")))?;
        }
        formatting.whole_file = self.flags.format_whole_file.unwrap_or(formatting.whole_file);
        tenon.set_formatting(&formatting).map_err(CommandError::misused)?;
        Ok(tenon)
    }
}

fn environment() -> Flags {
    let path = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let pack_path = env::var_os("TENON_PACK_PATH").unwrap_or_default();
    Flags {
        config: path("TENON_CONFIG"),
        state_dir: path("TENON_STATE_DIR"),
        // An empty or relative entry would load code from whichever folder is being edited.
        packs: env::split_paths(&pack_path).filter(|folder| folder.is_absolute()).collect(),
        ..Flags::default()
    }
}
