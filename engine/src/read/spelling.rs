//! Gives each file one name, however a call spells it.
//!
//! The root check, the `.git` guard, the locks, the journal and the choice of pack all compare
//! names. So each component that exists takes the name that its folder lists for it.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::Path;

pub(super) use platform::{plain, start_of};

/// The name that the folder of `path` lists for it, where that is not the name given.
pub(super) fn listed_name(path: &Path) -> Option<OsString> {
    platform::listed_name(path).filter(|listed| Some(&**listed) != path.file_name())
}

/// Whether `path` is missing, and is how a reply shows an entry whose own name is not UTF-8.
pub(super) fn stands_for_other_bytes(path: &Path) -> bool {
    let Some((folder, name)) = path.parent().zip(path.file_name().and_then(OsStr::to_str)) else {
        return false;
    };
    let shows_as_it = |entry: fs::DirEntry| entry.file_name().to_string_lossy() == name;
    name.contains(char::REPLACEMENT_CHARACTER)
        && path.symlink_metadata().is_err()
        && fs::read_dir(folder).is_ok_and(|entries| entries.flatten().any(shows_as_it))
}

/// The file that Windows opens for `name`, or else why that is no file of its own.
#[cfg(any(windows, test))]
fn as_on_windows(name: &str) -> Result<&str, &'static str> {
    const DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"];
    let name = match name.split_once(':') {
        None => name,
        Some((file, stream)) if stream.eq_ignore_ascii_case(":$DATA") => file,
        Some(_) => return Err("a `:` names a stream inside a file"),
    };
    let name = name.trim_end_matches(['.', ' ']);
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_uppercase();
    let port = stem.strip_prefix("COM").or_else(|| stem.strip_prefix("LPT"));
    let is_port =
        port.is_some_and(|it| it.chars().count() == 1 && it.starts_with(char::is_numeric));
    if name.is_empty() || name.contains(|it| it < ' ' || "<>\"|?*".contains(it)) {
        Err("Windows allows no such name")
    } else if is_port || DEVICES.contains(&&*stem) {
        Err("Windows keeps that name for a device")
    } else {
        Ok(name)
    }
}

#[cfg(not(windows))]
mod platform {
    use std::borrow::Cow;
    use std::os::unix::fs::MetadataExt;
    use std::path::PathBuf;

    use unicode_normalization::UnicodeNormalization;

    use super::*;

    pub fn plain(path: &Path) -> Result<Cow<'_, Path>, &'static str> {
        Ok(path.into())
    }

    pub fn start_of(prefix: &OsStr) -> PathBuf {
        prefix.into()
    }

    /// Any folder may ignore case or Unicode form, as a mount from another system does. It is
    /// listed only if a second spelling of the name reaches something too.
    pub fn listed_name(path: &Path) -> Option<OsString> {
        let (folder, name) = (path.parent()?, path.file_name()?.to_str()?);
        let cases = [name.to_uppercase(), name.to_lowercase()];
        let forms: [String; 2] = if name.is_ascii() {
            [name; 2].map(Into::into)
        } else {
            [name.nfd().collect(), name.nfc().collect()]
        };
        let mut others =
            [cases, forms].into_iter().filter_map(|it| it.into_iter().find(|it| it != name));
        others.find(|other| folder.join(other).symlink_metadata().is_ok())?;
        let inode = path.symlink_metadata().ok()?.ino();
        let entries: Vec<_> = fs::read_dir(folder).ok()?.flatten().collect();
        let fold = |name: &str| name.nfd().collect::<String>().to_lowercase();
        let folded = fold(name);
        let exact = entries.iter().find(|it| it.file_name() == name);
        let alike = || entries.iter().find(|it| fold(&it.file_name().to_string_lossy()) == folded);
        let same = || entries.iter().find(|it| it.metadata().is_ok_and(|it| it.ino() == inode));
        exact.or_else(alike).or_else(same).map(fs::DirEntry::file_name)
    }
}

#[cfg(windows)]
mod platform {
    use std::borrow::Cow;
    use std::os::windows::ffi::{OsStrExt, OsStringExt};
    use std::path::{Component, PathBuf, Prefix};

    use windows_sys::Win32::Foundation::INVALID_HANDLE_VALUE;
    use windows_sys::Win32::Storage::FileSystem::{FindClose, FindFirstFileW, WIN32_FIND_DATAW};

    use super::*;

    /// `path` without `\\?\`, and with each name as Windows reads it.
    pub fn plain(path: &Path) -> Result<Cow<'_, Path>, &'static str> {
        let Some(text) = path.to_str() else { return Ok(path.into()) };
        let text = text.replace('/', "\\");
        let text = match text.strip_prefix(r"\\?\").or_else(|| text.strip_prefix(r"\\.\")) {
            None => text,
            Some(rest) if rest.get(1..3) == Some(r":\") => rest.to_owned(),
            Some(rest) if rest.get(..4).is_some_and(|it| it.eq_ignore_ascii_case(r"UNC\")) => {
                format!(r"\\{}", &rest[4..])
            }
            Some(_) => return Err("it names a device or a volume, and no drive or share"),
        };
        let mut plain = PathBuf::new();
        for component in Path::new(&text).components() {
            match component {
                Component::Normal(name) => plain.push(as_on_windows(&name.to_string_lossy())?),
                Component::Prefix(_) if !Path::new(&text).has_root() => {
                    return Err(r"a drive needs a `\` after its `:`");
                }
                Component::Prefix(prefix) => plain.push(match prefix.kind() {
                    Prefix::Disk(_) => prefix.as_os_str().to_ascii_uppercase(),
                    _ => prefix.as_os_str().to_ascii_lowercase(),
                }),
                other => plain.push(other),
            }
        }
        Ok(plain.into())
    }

    /// The folder that a drive or share stands for. A drive can be another name for one.
    pub fn start_of(prefix: &OsStr) -> PathBuf {
        let top = PathBuf::from_iter([prefix, Component::RootDir.as_os_str()]);
        let real = fs::canonicalize(&top).ok();
        real.and_then(|real| Some(plain(&real).ok()?.into_owned())).unwrap_or(top)
    }

    /// Unlike `canonicalize`, this follows no symlink and opens nothing.
    #[allow(unsafe_code)]
    pub fn listed_name(path: &Path) -> Option<OsString> {
        // Only this form may pass 260 characters.
        let whole: Vec<u16> = path.as_os_str().encode_wide().chain([0]).collect();
        let (lead, rest) = match whole.starts_with(&[u16::from(b'\\'); 2]) {
            true => (r"\\?\UNC", &whole[1..]),
            false => (r"\\?\", &whole[..]),
        };
        let wide: Vec<u16> = lead.encode_utf16().chain(rest.iter().copied()).collect();
        let mut found = WIN32_FIND_DATAW::default();
        // SAFETY: `wide` ends in a NUL, and `found` is the structure that the call fills.
        let search = unsafe { FindFirstFileW(wide.as_ptr(), &mut found) };
        if search == INVALID_HANDLE_VALUE {
            return None;
        }
        // SAFETY: The search is open, and is not used again.
        unsafe { FindClose(search) };
        found.cFileName.split(|&unit| unit == 0).next().map(OsString::from_wide)
    }
}

#[cfg(test)]
mod tests {
    use super::as_on_windows;

    #[test]
    fn windows_reads_several_names_as_one_and_some_as_none() {
        for name in ["x.json", "x.json.", "x.json . ", "x.json::$DATA", "x.json.::$data"] {
            assert_eq!(as_on_windows(name), Ok("x.json"), "{name}");
        }
        for name in ["x.json:a", ".git::$INDEX_ALLOCATION", "...", "*.json", "nul", "Com1.txt"] {
            assert!(as_on_windows(name).is_err(), "{name}");
        }
        for name in ["console.js", "com10", "null.c", "common"] {
            assert_eq!(as_on_windows(name), Ok(name));
        }
    }
}
