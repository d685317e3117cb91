//! What a pack reports about a text.

use std::ops::Range;

/// How much a [`Diagnostic`] weighs when an edit is judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The text does not parse. Such errors never block the repair of a file that is already
    /// broken, since mending one often uncovers the next.
    Syntax,
    /// The text parses but breaks a rule, as a duplicate key or a dangling reference does. An old
    /// one does not excuse a new one. Two are the same when their codes and messages are, so keep
    /// positions out of the message.
    Rule,
    /// Worth telling, and never a reason to refuse.
    Warning,
}

/// One finding about a text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How much it weighs.
    pub severity: Severity,
    /// A stable name for its kind, such as `duplicate-key`.
    pub code: String,
    /// One line for a person or an agent.
    pub message: String,
    /// The bytes that it is about.
    pub range: Range<usize>,
}

impl Diagnostic {
    /// The code of [`dialect`](Self::dialect).
    pub const DIALECT: &str = "dialect";
    /// The code of [`unbalanced`](Self::unbalanced).
    pub const UNBALANCED: &str = "unbalanced";

    /// A finding of any severity.
    pub fn new(
        severity: Severity,
        code: impl Into<String>,
        message: impl Into<String>,
        range: Range<usize>,
    ) -> Self {
        Self { severity, code: code.into(), message: message.into(), range }
    }

    /// A [`Severity::Syntax`] error, with the code `syntax`.
    pub fn syntax(message: impl Into<String>, range: Range<usize>) -> Self {
        Self::new(Severity::Syntax, "syntax", message, range)
    }

    /// A [`Severity::Rule`] error.
    pub fn rule(code: impl Into<String>, message: impl Into<String>, range: Range<usize>) -> Self {
        Self::new(Severity::Rule, code, message, range)
    }

    /// Says that the text is in a dialect that the judge does not know, such as `a Helm template`.
    /// The host then asks no grammar, and guards the text by its balance.
    pub fn dialect(name: &str) -> Self {
        let message = format!("not fully checked, since it is {name}");
        Self::new(Severity::Warning, Self::DIALECT, message, 0..0)
    }

    /// One conditional or tag that lacks its other half. Where a text is guarded by its balance, an
    /// edit may not add one. The host counts brackets itself.
    pub fn unbalanced(message: impl Into<String>, range: Range<usize>) -> Self {
        Self::new(Severity::Warning, Self::UNBALANCED, message, range)
    }

    /// Whether it makes the text invalid.
    pub fn is_error(&self) -> bool {
        self.severity != Severity::Warning
    }
}
