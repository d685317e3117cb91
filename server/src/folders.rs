//! Where Tenon keeps its own files. None of these depends on the folder being edited.

use std::path::PathBuf;

const NAME: &str = "tenon";

pub(crate) fn state() -> Option<PathBuf> {
    Some(dirs::state_dir().or_else(dirs::data_local_dir)?.join(NAME))
}

pub(crate) fn settings() -> Option<PathBuf> {
    Some(dirs::config_dir().filter(|folder| folder.is_absolute())?.join(NAME))
}

/// Where the user's own settings file belongs. The command reads it, and the library does not.
pub fn settings_file() -> Option<PathBuf> {
    Some(settings()?.join("config.toml"))
}

/// The user's own folder of packs.
pub fn users_packs() -> Option<PathBuf> {
    Some(dirs::data_dir()?.join(NAME).join("packs"))
}

/// The user's packs, then those beside the binary.
pub(crate) fn installed_packs() -> impl Iterator<Item = PathBuf> {
    let beside_binary = std::env::current_exe().ok().and_then(|exe| Some(exe.parent()?.to_owned()));
    users_packs().into_iter().chain(beside_binary.map(|folder| folder.join("packs")))
}
