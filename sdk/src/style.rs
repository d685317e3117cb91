//! What a built-in formatter needs to follow a project's style: its settings files and its text.

use std::path::{Path, PathBuf};

use crate::Document;

/// One level of indentation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Indent {
    /// One tab.
    Tab,
    /// This many spaces.
    Spaces(usize),
}

impl Indent {
    /// The step that a text's first lines take most often. `None` where they take none.
    ///
    /// ```
    /// use tenon_sdk::Indent;
    ///
    /// assert_eq!(Indent::of("a {\n  b {\n    c\n  }\n}\n"), Some(Indent::Spaces(2)));
    /// assert_eq!(Indent::of("a {\n\tb\n}\n"), Some(Indent::Tab));
    /// assert_eq!(Indent::of("/*\n * a\n */\n"), None);
    /// ```
    pub fn of(text: &str) -> Option<Self> {
        const SAMPLED_LINES: usize = 400;
        let mut steps = [0_usize; 9];
        let mut previous = 0;
        for line in text.lines().filter(|line| !line.trim().is_empty()).take(SAMPLED_LINES) {
            let width = line.len() - line.trim_start_matches([' ', '\t']).len();
            if width > previous {
                // Slot 0 counts tabs. A step of one space only aligns a comment.
                let step = if line[..width].ends_with('\t') { 0 } else { width - previous };
                if let Some(count) = steps.get_mut(step).filter(|_| step != 1) {
                    *count += 1;
                }
            }
            previous = width;
        }
        match steps.iter().enumerate().rev().max_by_key(|(_, count)| **count)? {
            (_, 0) => None,
            (0, _) => Some(Self::Tab),
            (step, _) => Some(Self::Spaces(step)),
        }
    }

    /// The whitespace itself.
    pub fn text(self) -> String {
        match self {
            Self::Tab => "\t".to_owned(),
            Self::Spaces(width) => " ".repeat(width),
        }
    }
}

impl Document<'_> {
    /// The file's own indentation: as it was before the edit, where it had any, or else what
    /// `.editorconfig` asks for.
    pub fn indent(&self) -> Option<Indent> {
        let before = self.previous.and_then(Indent::of);
        before.or_else(|| self.configured_indent()).or_else(|| Indent::of(self.text))
    }

    fn configured_indent(&self) -> Option<Indent> {
        use ec4rs::property::{IndentSize, IndentStyle};

        self.files_above(&[".editorconfig"]).next()?;
        let properties = ec4rs::properties_of(self.path).ok()?;
        match (properties.get().ok()?, properties.get()) {
            (IndentStyle::Tabs, _) => Some(Indent::Tab),
            (IndentStyle::Spaces, Ok(IndentSize::Value(width @ 1..=16))) => {
                Some(Indent::Spaces(width))
            }
            _ => None,
        }
    }

    /// The files with one of these names in the document's folder and above it, nearest first.
    ///
    /// This looks on the disk and past the host's root, as a formatter does for its settings.
    /// Use [`siblings`](Self#structfield.siblings) for any text that could reach a reply.
    pub fn files_above(&self, names: &[&str]) -> impl Iterator<Item = PathBuf> {
        let folders = Path::new(self.path).ancestors().skip(1);
        folders
            .flat_map(move |folder| names.iter().map(move |name| folder.join(name)))
            .filter(|path| path.is_file())
    }
}
