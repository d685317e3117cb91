//! Verifies a pack's library, and installs it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tenon_engine::conformance;
use tenon_engine::packs::Pack;

use crate::cli::output::CommandError;

/// The names of the languages of a pack that conforms.
pub fn verify(file: &Path) -> Result<String, CommandError> {
    let unusable = |cause: String| {
        CommandError::refused(format!("{} is not a usable pack: {cause}", file.display()))
    };
    let pack = Pack::open(file).map_err(|cause| unusable(cause.to_string()))?;
    match conformance::verify(&pack).as_slice() {
        [] => {
            Ok(pack.languages.iter().map(|language| language.name()).collect::<Vec<_>>().join(", "))
        }
        faults => Err(unusable(faults.join("\n  "))),
    }
}

pub fn install(file: &Path, folder: Option<PathBuf>) -> Result<String, CommandError> {
    let languages = verify(file)?;
    let folder = folder
        .or_else(tenon::users_packs)
        .ok_or_else(|| CommandError::misused("there is no home folder. Give --packs."))?;
    let target = folder.join(file.file_name().unwrap_or_default());
    // A library that is half written, or written over, would crash a server that loads it.
    let copy = || -> io::Result<()> {
        fs::create_dir_all(&folder)?;
        let staged = tempfile::NamedTempFile::new_in(&folder)?;
        fs::copy(file, staged.path())?;
        staged.persist(&target).map(drop).map_err(|failed| failed.error)
    };
    copy().map_err(|cause| {
        CommandError::refused(format!("cannot write {}: {cause}", target.display()))
    })?;
    Ok(format!(
        "Installed {}, with {languages}. Servers use it from their next start.",
        target.display()
    ))
}
