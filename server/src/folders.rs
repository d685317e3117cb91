//! Where Tenon keeps its own files. None of these depends on the folder being edited.

use std::path::{Path, PathBuf};

const NAME: &str = "tenon";

pub(crate) fn state() -> Option<PathBuf> {
    Some(dirs::state_dir().or_else(dirs::data_local_dir)?.join(NAME))
}

pub(crate) fn cache() -> Option<PathBuf> {
    Some(dirs::cache_dir().filter(|folder| folder.is_absolute())?.join(NAME))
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

/// The user's packs, then those beside the binary, then those that a wheel installs with it.
pub(crate) fn installed_packs() -> impl Iterator<Item = PathBuf> {
    // An installer may link to the binary from a folder on the `PATH`.
    let binary = std::env::current_exe().map(|exe| exe.canonicalize().unwrap_or(exe));
    let binary = binary.unwrap_or_default();
    let beside = binary.parent().map(|folder| folder.join("packs"));
    let shared =
        binary.ancestors().nth(2).map(|prefix| prefix.join("lib").join(NAME).join("packs"));
    [users_packs(), beside, shared].into_iter().flatten()
}

/// What to say of a root that nobody chose, where it holds far more than a project.
pub(crate) fn warning_of_default_root(root: &Path) -> Option<String> {
    let is_home =
        || dirs::home_dir().and_then(|home| home.canonicalize().ok()) == root.canonicalize().ok();
    let what = match root.parent() {
        None => "the whole disk",
        Some(_) if is_home() => "your whole home folder",
        Some(_) => return None,
    };
    Some(format!(
        "Warning: the root is {}, {what}, since Tenon was started there. Add `--root DIR` to its arguments, to confine it to a project.",
        root.display()
    ))
}
