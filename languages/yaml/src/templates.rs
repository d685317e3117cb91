//! YAML that a template engine turns into YAML: Helm's Go templates, ERB and Jinja.

use std::ops::Range;

use tenon_sdk::{Conditionals, Diagnostic, Document, Mask};

const DELIMITERS: [(&str, &str); 3] = [("{{", "}}"), ("<%", "%>"), ("{%", "%}")];
const OPENERS: &[&str] = &[
    "if", "range", "with", "define", "block", "unless", "case", "while", "for", "begin", "macro",
    "raw", "filter", "call",
];
const MIDDLES: &[&str] = &["else", "elsif", "elif", "when", "rescue", "ensure"];

/// One `{{ … }}`, `<% … %>` or `{% … %}`.
struct Tag<'a> {
    range: Range<usize>,
    opener: &'static str,
    /// What it holds, without the marks that trim blank space. `None` if it is never closed.
    code: Option<&'a str>,
}

#[derive(PartialEq)]
enum Role {
    Opens,
    Parts,
    Closes,
    /// It prints nothing, as an assignment and a comment do.
    Silent,
    Prints,
}

impl Tag<'_> {
    fn role(&self) -> Role {
        let code = self.code.unwrap_or_default();
        let word = code.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
        let is_ruby = self.opener == "<%";
        let takes_block = code.ends_with(" do") || code.ends_with('|') && code.contains(" do |");
        let is_assignment =
            code.starts_with('$') && matches!(code.split_whitespace().nth(1), Some(":=" | "="));
        if word == "end" || self.opener == "{%" && word.starts_with("end") {
            Role::Closes
        } else if OPENERS.contains(&word) && !(is_ruby && code.ends_with(" end"))
            || is_ruby && takes_block
        {
            Role::Opens
        } else if MIDDLES.contains(&word) {
            Role::Parts
        } else if matches!(word, "break" | "continue")
            || is_assignment
            || code.starts_with("/*")
            || self.opener != "{{" && !code.starts_with('=')
        {
            Role::Silent
        } else {
            Role::Prints
        }
    }

    /// Whether it can only be a template's, unlike the `{{ name }}` that Ansible wants in quotes.
    fn is_telling(&self, text: &str) -> bool {
        let code = self.code.unwrap_or_default();
        self.opener != "{{" && self.code.is_some()
            || self.role() != Role::Prints
            || text[self.range.clone()].starts_with("{{-")
            || code.starts_with(['.', '$'])
            || code.contains(" .")
    }
}

fn tags(text: &str) -> Vec<Tag<'_>> {
    let (mut tags, mut from) = (Vec::new(), 0);
    let mut is_closable = [true; DELIMITERS.len()];
    while let Some(start) = text[from..].find(['{', '<']).map(|at| from + at) {
        from = start + 1;
        let Some(kind) =
            DELIMITERS.iter().position(|(opener, _)| text[start..].starts_with(opener))
        else {
            continue;
        };
        let (opener, closer) = DELIMITERS[kind];
        // `${{ … }}` is an expression of a workflow, which is plain YAML.
        if text[..start].ends_with('$')
            && !text[start + 2..].trim_start_matches(['-', ' ']).starts_with(['.', '$'])
        {
            from = start + 2;
            continue;
        }
        let rest = &text[start + 2..];
        let end = if is_closable[kind] { rest.find(closer) } else { None };
        is_closable[kind] = end.is_some();
        let code = end.map(|end| rest[..end].trim_matches(|c: char| c == '-' || c.is_whitespace()));
        // A tag that runs into the next has lost its closer. A comment may quote tags.
        let code = code.filter(|code| code.starts_with("/*") || !has_unquoted(code, opener));
        from = start + 2 + code.and(end).map_or(0, |end| end + 2);
        tags.push(Tag { range: start..from, opener, code });
    }
    tags
}

fn has_unquoted(code: &str, mark: &str) -> bool {
    code.split('`')
        .step_by(2)
        .flat_map(|part| part.split('"').step_by(2))
        .any(|part| part.contains(mark))
}

/// A text that is invalid as YAML because of its tags.
pub(crate) struct Template<'a> {
    text: &'a str,
    tags: Vec<Tag<'a>>,
}

impl<'a> Template<'a> {
    /// `errors` gives what the YAML parser finds in a text. It is asked only where there are tags.
    pub fn of(document: &Document<'a>, errors: impl Fn(&str) -> Vec<Diagnostic>) -> Option<Self> {
        let text = document.text;
        if !DELIMITERS.iter().any(|(opener, _)| text.contains(opener)) {
            return None;
        }
        let template = Self { text, tags: tags(text) };
        if !template.tags.iter().any(|tag| tag.is_telling(text)) {
            return None;
        }
        let first_error = errors(text).into_iter().find(Diagnostic::is_error)?.range.start;
        let is_template = is_in_chart(document.path)
            || template.with_stand_ins("_: ").is_some_and(|masked| errors(&masked).is_empty())
            || template.has_bare_tag_near(first_error) && !template.was_plain(document, &errors);
        is_template.then_some(template)
    }

    /// Whether a tag starts a line or a value, within two lines of `offset`.
    fn has_bare_tag_near(&self, offset: usize) -> bool {
        self.tags.iter().any(|tag| {
            let between = offset.min(tag.range.end)..offset.max(tag.range.start);
            let lead = self.text[..tag.range.start].rsplit('\n').next().unwrap_or_default();
            let is_bare = lead.trim().is_empty()
                || (lead.ends_with(": ") || lead.ends_with("- "))
                    && !lead.contains(['"', '\'', '#']);
            let mut between = self.text.get(between).unwrap_or_default().lines();
            is_bare && between.nth(3).is_none()
        })
    }

    /// Whether an edit only broke valid YAML, whose tags are all inside its strings.
    fn was_plain(&self, document: &Document<'_>, errors: impl Fn(&str) -> Vec<Diagnostic>) -> bool {
        document
            .previous
            .is_some_and(|old| tags(old).len() >= self.tags.len() && errors(old).is_empty())
    }

    /// Its dialect, and each tag that lacks its other half.
    pub fn findings(&self) -> Vec<Diagnostic> {
        let is_erb = self.tags.iter().any(|tag| tag.opener == "<%" && tag.code.is_some());
        let mut found =
            vec![Diagnostic::dialect(if is_erb { "an ERB template" } else { "a template" })];
        let mut open = Vec::new();
        for tag in &self.tags {
            let unbalanced = |message: &str| Diagnostic::unbalanced(message, tag.range.clone());
            match tag.role() {
                _ if tag.code.is_none() => found.push(unbalanced("this tag is never closed")),
                Role::Opens => open.push(unbalanced("this tag has no `end`")),
                Role::Parts if open.is_empty() => found.push(unbalanced("this tag has no `if`")),
                Role::Closes if open.pop().is_none() => {
                    found.push(unbalanced("this `end` closes nothing"))
                }
                _ => {}
            }
        }
        found.extend(open);
        found
    }

    pub fn conditionals(&self) -> Vec<Vec<Range<usize>>> {
        let mut all = Conditionals::default();
        for tag in self.tags.iter().filter(|tag| tag.code.is_some()) {
            match tag.role() {
                Role::Opens => all.open(tag.range.clone()),
                Role::Parts => all.part(tag.range.clone()),
                Role::Closes => all.close(tag.range.clone()),
                Role::Silent | Role::Prints => all.lone(tag.range.clone()),
            }
        }
        all.finish()
    }

    /// The text for the grammar. A tag's lines become an entry with no key, which is part of the
    /// mapping around it, and no item itself.
    pub fn mask(&self) -> Option<String> {
        self.with_stand_ins(": ")
    }

    /// The text as plain YAML of the same shape. `key` leads the entry that stands for whole lines.
    ///
    /// ```text
    /// {{- if .Values.on }}                  becomes blank
    /// name: {{ .Release.Name }}-web         name: ___________________-web
    /// labels:                               labels:
    ///   {{- toYaml .Labels | nindent 2 }}     _: ______________________________
    /// ```
    fn with_stand_ins(&self, key: &str) -> Option<String> {
        let (text, mut mask) = (self.text, Mask::new(self.text));
        for tag in self.tags.iter().filter(|tag| tag.code.is_some()) {
            let line_start = text[..tag.range.start].rfind('\n').map_or(0, |at| at + 1);
            let lead = &text[line_start..tag.range.start];
            let first_line = text[tag.range.clone()].lines().next().unwrap_or_default();
            let ends_line = text[tag.range.end..]
                .trim_start_matches([' ', '\t', '\r'])
                .chars()
                .next()
                .is_none_or(|next| next == '\n');
            mask.blank(tag.range.clone());
            let mut stand_in = String::new();
            match tag.role() {
                Role::Prints if lead.trim().is_empty() && ends_line => {
                    // It prints whole lines, at the column that `indent 4` names.
                    let named = tag
                        .code
                        .and_then(|code| code.rsplit_once("indent ")?.1.trim().parse().ok());
                    let column: usize = named
                        .unwrap_or(lead.len())
                        .clamp(lead.len(), lead.len() + first_line.len().saturating_sub(4));
                    stand_in = " ".repeat(column - lead.len())
                        + if follows_element(&text[..line_start], column) { "- " } else { key };
                }
                Role::Prints => {}
                _ => continue,
            }
            let filled = format!("{stand_in:_<width$}", width = first_line.len());
            mask.write(tag.range.start..tag.range.start + first_line.len(), &filled);
        }
        mask.finish()
    }
}

/// Whether the nearest line of `above` that reaches `column` is an element of a sequence there, or a
/// key with no value yet, whose sequence may stand at its own column.
fn follows_element(above: &str, column: usize) -> bool {
    const FARTHEST: usize = 200;
    let lines = above
        .lines()
        .rev()
        .take(FARTHEST)
        .map(|line| (line.len() - line.trim_start().len(), line.trim_start()));
    let mut entries =
        lines.filter(|(_, line)| !line.is_empty() && !line.starts_with(['#', '{', '<']));
    entries.find(|(own, _)| *own <= column).is_some_and(|(own, line)| {
        own == column && (line.starts_with("- ") || line.trim_end().ends_with(':'))
    })
}

fn is_in_chart(path: &str) -> bool {
    path.split(['/', '\\']).rev().skip(1).any(|folder| folder == "templates")
}
