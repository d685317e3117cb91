//! Modes, symlinks, and the whole state of a root.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

use super::Project;

impl Project {
    pub fn set_mode(&self, name: &str, mode: u32) {
        fs::set_permissions(self.root().join(name), fs::Permissions::from_mode(mode)).unwrap();
    }

    pub fn mode(&self, name: &str) -> u32 {
        self.root().join(name).metadata().unwrap().mode() & 0o7777
    }

    pub fn link(&self, name: &str, target: &str) {
        symlink(target, self.root().join(name)).unwrap();
    }

    /// Every entry's mode, with a file's bytes or a symlink's target.
    pub fn tree(&self) -> BTreeMap<String, String> {
        let (mut tree, mut pending) = (BTreeMap::new(), vec![self.root()]);
        while let Some(folder) = pending.pop() {
            for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                let metadata = path.symlink_metadata().unwrap();
                let held = match fs::read_link(&path) {
                    Ok(target) => format!("→ {}", target.display()),
                    Err(_) => fs::read(&path).unwrap_or_default().escape_ascii().to_string(),
                };
                let name = path.strip_prefix(self.root()).unwrap().display().to_string();
                tree.insert(name, format!("{:o} {held}", metadata.mode()));
                pending.extend(metadata.is_dir().then_some(path));
            }
        }
        tree
    }
}
