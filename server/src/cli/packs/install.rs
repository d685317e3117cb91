//! Verifies a pack's library or folder, and installs it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tenon_engine::conformance;
use tenon_engine::packs::{MANIFEST, Pack};

use crate::cli::output::CommandError;

fn conforming(file: &Path) -> Result<Pack, CommandError> {
    let unusable = |cause: String| {
        CommandError::refused(format!("{} is not a usable pack: {cause}", file.display()))
    };
    let pack = Pack::open(file).map_err(|cause| unusable(cause.to_string()))?;
    match conformance::verify(&pack).as_slice() {
        [] => Ok(pack),
        faults => Err(unusable(faults.join("\n  "))),
    }
}

fn languages(pack: &Pack) -> String {
    pack.languages.iter().map(|language| language.name()).collect::<Vec<_>>().join(", ")
}

/// The names of the languages of a pack that conforms.
pub fn verify(file: &Path) -> Result<String, CommandError> {
    conforming(file).map(|pack| languages(&pack))
}

pub fn install(file: &Path, folder: Option<PathBuf>) -> Result<String, CommandError> {
    let pack = conforming(file)?;
    let folder = folder
        .or_else(tenon::users_packs)
        .ok_or_else(|| CommandError::misused("there is no home folder. Give --packs."))?;
    let source = if file.ends_with(MANIFEST) { file.with_file_name(".") } else { file.to_owned() };
    let target = folder.join(if source.is_dir() {
        pack.name.as_ref()
    } else {
        file.file_name().unwrap_or_default()
    });
    let copy = if source.is_dir() { copy_folder } else { copy_library };
    fs::create_dir_all(&folder).and_then(|()| copy(&source, &folder, &target)).map_err(
        |cause| CommandError::refused(format!("cannot write {}: {cause}", target.display())),
    )?;
    Ok(format!(
        "Installed {}, with {}. Servers use it from their next start.",
        target.display(),
        languages(&pack)
    ))
}

/// A library that is half written, or written over, would crash a server that loads it.
fn copy_library(file: &Path, folder: &Path, target: &Path) -> io::Result<()> {
    let staged = tempfile::NamedTempFile::new_in(folder)?;
    fs::copy(file, staged.path())?;
    staged.persist(target).map(drop).map_err(|failed| failed.error)
}

fn copy_folder(source: &Path, folder: &Path, target: &Path) -> io::Result<()> {
    if target.exists() && !target.join(MANIFEST).exists() {
        return Err(io::Error::other("something that is no pack is there"));
    }
    let staged = tempfile::tempdir_in(folder)?;
    let (new, old) = (staged.path().join("new"), staged.path().join("old"));
    copy_tree(source, &new)?;
    // A manifest may name a file outside its folder, which has stayed behind.
    Pack::open(&new).map_err(io::Error::other)?;
    if target.exists() {
        fs::rename(target, &old)?;
    }
    fs::rename(&new, target).inspect_err(|_| _ = fs::rename(&old, target))
}

/// Hidden entries, such as `.git`, stay behind.
fn copy_tree(source: &Path, target: &Path) -> io::Result<()> {
    fs::create_dir(target)?;
    for entry in fs::read_dir(source)? {
        let (entry, name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
        match entry.is_dir() {
            _ if name.as_encoded_bytes().starts_with(b".") => {}
            true if entry.is_symlink() => {}
            true => copy_tree(&entry, &target.join(name))?,
            false => _ = fs::copy(&entry, target.join(name))?,
        }
    }
    Ok(())
}
