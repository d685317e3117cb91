//! What a file has besides its bytes, and a rename would lose.

use std::fs::{File, Metadata};
use std::io;

/// Gives `to` the owner, mode and extended attributes of `from`.
pub(super) fn copy(from: &File, to: &File) -> io::Result<()> {
    let metadata = from.metadata()?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let new = to.metadata()?;
        if (new.uid(), new.gid()) != (metadata.uid(), metadata.gid()) {
            fchown(to, Some(metadata.uid()), Some(metadata.gid()))
                .map_err(|cause| io::Error::new(io::ErrorKind::PermissionDenied, cause))?;
        }
    }
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    copy_extended(from, to);
    // The mode comes last, since a change of owner clears the set-id bits.
    to.set_permissions(metadata.permissions())
}

/// Gives `file` these permission bits, if any are known.
pub(super) fn set_mode(file: &File, mode: Option<u32>) -> io::Result<()> {
    #[cfg(unix)]
    if let Some(mode) = mode
        && crate::read::mode_of(&file.metadata()?) != Some(mode)
    {
        return file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(mode));
    }
    _ = (file, mode);
    Ok(())
}

/// Copies those that can be: some are the system's alone to set, and some file systems have none.
#[cfg(any(target_os = "linux", target_os = "macos"))]
fn copy_extended(from: &File, to: &File) {
    use rustix::fs::{XattrFlags, fgetxattr, flistxattr, fsetxattr};
    let mut names = [0; 4096];
    let length = flistxattr(from, &mut names[..]).unwrap_or(0);
    for name in names[..length].split(|&byte| byte == 0).filter(|name| !name.is_empty()) {
        let mut value = vec![0; 64 << 10];
        if let Ok(length) = fgetxattr(from, name, &mut value[..]) {
            _ = fsetxattr(to, name, &value[..length], XattrFlags::empty());
        }
    }
}

/// A number that all the names of a hard-linked file share. A file with one name has none.
pub(super) fn shared_inode(metadata: &Metadata) -> Option<u64> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        (metadata.is_file() && metadata.nlink() > 1).then(|| metadata.ino())
    }
    #[cfg(not(unix))]
    {
        _ = metadata;
        None
    }
}
