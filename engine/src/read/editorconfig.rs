//! What the `.editorconfig` files inside the root say of one file.
//!
//! `ec4rs` matches the sections, but its own search opens files by name, and past the root.

use std::io::Read;

use super::{Location, RootedPath};

const MAX_BYTES: u64 = 1 << 20;

/// The sections that apply, the one that counts most first.
pub(crate) struct EditorConfig(Vec<ec4rs::Section>);

impl EditorConfig {
    pub fn of(path: &RootedPath) -> Self {
        let (file, mut sections) = (path.place(), Vec::new());
        for folder in file.ancestors() {
            let relative = &folder.relative.join(".editorconfig");
            let Ok(Some(config)) = (Location { relative, ..file }).open() else { continue };
            let Ok(parser) = ec4rs::ConfigParser::new_buffered(config.take(MAX_BYTES)) else {
                continue;
            };
            let is_root = parser.is_root;
            let name = file.relative.strip_prefix(folder.relative).unwrap_or(file.relative);
            let own: Vec<_> =
                parser.map_while(Result::ok).filter(|it| it.applies_to(name)).collect();
            sections.extend(own.into_iter().rev());
            if is_root {
                break;
            }
        }
        Self(sections)
    }

    /// The value of `key`, in lower case.
    pub fn get(&self, key: &str) -> Option<String> {
        let mut values = self.0.iter().map(|section| section.props().get_raw_for_key(key));
        values.find_map(|value| value.into_option()).map(str::to_ascii_lowercase)
    }
}
