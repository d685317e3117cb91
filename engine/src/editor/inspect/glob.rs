//! Chooses files by name. `ignore` does the matching, and this only spells a glob as its rule.

use std::path::Path;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::refusal::Refusal;
use crate::report::QUOTED_BYTES;
use crate::text;

/// A glob as in `.gitignore`. One that starts with `!` admits the files that it does not match.
pub(super) struct Glob {
    rule: Gitignore,
    is_negated: bool,
}

impl Glob {
    pub fn new(glob: &str) -> Result<Self, Refusal> {
        let plain = glob.strip_prefix('!').unwrap_or(glob);
        // In an ignore file, `/` is the folder itself and `#` starts a comment.
        let line = match plain.strip_prefix("./") {
            Some(rest) => format!("/{rest}"),
            None => plain.replace('#', r"\#"),
        };
        let mut rule = GitignoreBuilder::new(".");
        let rule = rule.allow_unclosed_class(false).add_line(None, &line).and_then(|r| r.build());
        let rule = rule.map_err(|error| {
            let cause = text::clip(&error.to_string(), 0, 2 * QUOTED_BYTES);
            Refusal::Arguments(format!("`glob` is bad: {cause}"))
        })?;
        Ok(Self { rule, is_negated: plain.len() < glob.len() })
    }

    /// Whether it admits `file`, which it may name from any of `bases`.
    pub fn admits(&self, file: &Path, bases: &[&Path]) -> bool {
        let mut relative = bases.iter().filter_map(|base| file.strip_prefix(base).ok());
        let matches = |path| self.rule.matched_path_or_any_parents(path, false).is_ignore();
        relative.any(matches) != self.is_negated
    }
}
