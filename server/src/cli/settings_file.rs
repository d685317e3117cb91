//! Reads the settings file, and says where in it a fault lies.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use tenon::FormattingError;
use toml::Spanned;

use super::flags::Flags;
use super::input::read_file;
use super::output::CommandError;

/// The newest version of the file that this program reads.
const VERSION: u64 = 1;

#[derive(Default)]
pub struct SettingsFile {
    path: PathBuf,
    text: String,
}

impl SettingsFile {
    /// A file that the user named, which must exist.
    pub fn named(path: &Path) -> Result<Self, CommandError> {
        Self::open(path).map_err(|error| unreadable(path, &error))
    }

    /// The user's own file, which is empty if it does not exist.
    pub fn users_own() -> Result<Self, CommandError> {
        let Some(path) = tenon::settings_file() else { return Ok(Self::default()) };
        Self::open(&path).or_else(|error| match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => Ok(Self::default()),
            // Behind a folder that cannot be entered, there is no telling that it exists.
            ErrorKind::PermissionDenied if path.symlink_metadata().is_err() => Ok(Self::default()),
            _ => Err(unreadable(&path, &error)),
        })
    }

    fn open(path: &Path) -> io::Result<Self> {
        let path = std::path::absolute(path)?;
        Ok(Self { text: read_file(&path)?, path })
    }

    pub fn flags(&self) -> Result<Flags, CommandError> {
        self.check_version()?;
        let mut flags: Flags = self.parse()?;
        flags.resolve_paths(self.path.parent().unwrap_or(&self.path));
        Ok(flags)
    }

    /// Places a fault in `[formatting]` that showed only once the packs were loaded.
    pub fn blame(&self, error: &FormattingError) -> CommandError {
        #[derive(Deserialize)]
        struct Keys {
            formatting: BTreeMap<Spanned<String>, IgnoredAny>,
        }
        let keys = self.parse::<Keys>().into_iter().flat_map(|keys| keys.formatting.into_keys());
        let span = keys.filter(|key| key.get_ref() == error.key()).map(|key| key.span()).next();
        self.fault(span, error)
    }

    /// This comes first, because a newer file's keys would be reported as unknown.
    fn check_version(&self) -> Result<(), CommandError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: Option<Spanned<u64>>,
        }
        let Some(version) = self.parse::<Versioned>()?.version else { return Ok(()) };
        let cause = match *version.get_ref() {
            0 => "versions start at 1.".to_owned(),
            newer if newer > VERSION => format!(
                "these settings are version {newer}, and this Tenon reads up to version {VERSION}. \
                 Upgrade Tenon, or give another file with --config."
            ),
            _ => return Ok(()),
        };
        Err(self.fault(Some(version.span()), cause))
    }

    fn parse<T: DeserializeOwned>(&self) -> Result<T, CommandError> {
        toml::from_str(&self.text).map_err(|error| self.fault(error.span(), error.message()))
    }

    fn fault(&self, span: Option<Range<usize>>, cause: impl Display) -> CommandError {
        let line = span.map(|span| {
            let breaks = self.text.bytes().take(span.start).filter(|&byte| byte == b'\n');
            format!(":{}", breaks.count() + 1)
        });
        CommandError::misused(format!(
            "{}{}: {cause}",
            self.path.display(),
            line.unwrap_or_default()
        ))
    }
}

fn unreadable(path: &Path, error: &io::Error) -> CommandError {
    CommandError::misused(format!("cannot read the settings file `{}`: {error}", path.display()))
}
