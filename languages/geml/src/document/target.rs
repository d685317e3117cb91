//! What a link or an attribute points at.

use super::Edition;
use super::coordinate::{self, Step};

/// A block, a part of one, or a file.
#[derive(Clone, Default)]
pub(super) struct Target {
    pub document: Option<String>,
    pub id: Option<String>,
    pub steps: Vec<Step>,
}

/// Why a document names a target.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Link,
    Footnote,
    /// `![[#id]]`
    Projection,
    /// The `src` of an `embed` block.
    Embed,
    /// Any other attribute.
    Source,
}

impl Target {
    /// Reads `#id`, `path` or `path#id`, with any coordinate. `None` for a URL, which is not checked.
    pub fn parse(target: &str, edition: Edition) -> Option<Self> {
        if scheme(target).is_some() {
            return None;
        }
        let (path, fragment) = target.split_once('#').unwrap_or((target, ""));
        let document = (!path.is_empty()).then(|| path.to_owned());
        // A fragment of another format is not a block id.
        if fragment.is_empty() || !(path.is_empty() || is_geml(path)) {
            return Some(Self { document, ..Self::default() });
        }
        let bracket = fragment.find('[').filter(|&at| at > 0 && edition == Edition::Current);
        let (id, steps) = match bracket.map(|at| (at, coordinate::steps(&fragment[at..]))) {
            Some((at, (steps, ""))) => (&fragment[..at], steps),
            _ => (fragment, Vec::new()),
        };
        Some(Self { document, id: Some(id.to_owned()), steps })
    }

    pub fn local(id: &str) -> Self {
        Self { id: Some(id.to_owned()), ..Self::default() }
    }

    /// Whether it is in a GEML document, or is one.
    pub fn is_geml(&self) -> bool {
        self.document.as_deref().map_or(self.id.is_some(), is_geml)
    }
}

pub(super) fn is_geml(path: &str) -> bool {
    extension(path) == "geml"
}

/// What follows the last dot, in lower case.
pub(super) fn extension(path: &str) -> String {
    path.rsplit_once('.').map_or("", |(_, extension)| extension).to_ascii_lowercase()
}

/// The scheme of a URL, in lower case. `//host` counts as `https`.
pub(super) fn scheme(target: &str) -> Option<String> {
    if target.starts_with("//") {
        return Some("https".to_owned());
    }
    // Browsers skip control characters in a scheme.
    let name = target.split_once(':')?.0.replace(|letter| letter < ' ', "");
    let is_part = |byte: u8| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte);
    (!name.is_empty() && name.bytes().all(is_part)).then(|| name.to_ascii_lowercase())
}

/// Whether a renderer would fetch it.
pub(super) fn is_remote(target: &str) -> bool {
    matches!(scheme(target).as_deref(), Some("http" | "https"))
}
