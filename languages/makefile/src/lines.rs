//! Joins a text's continued lines, and says what each is to GNU make.

use std::ops::Range;

use crate::references::find;

const MODIFIERS: &[&str] = &["export", "override", "private", "unexport"];
#[rustfmt::skip]
const DIRECTIVES: &[&str] = &[
    "include", "-include", "sinclude", "vpath", "export", "unexport", "undefine", "override", "load",
    "-load",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Branch {
    If,
    Else,
    End,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Kind {
    Blank,
    Comment,
    Recipe,
    /// With its first colon, and the `;` that leads a recipe on its line.
    Rule {
        colon: usize,
        semicolon: Option<usize>,
    },
    /// With the `=` that ends its operator.
    Assignment {
        equals: usize,
    },
    /// With the name that it defines.
    Define(Range<usize>),
    /// Any line up to the matching `endef`.
    Definition,
    Endef,
    Conditional(Branch),
    Directive,
    /// It has no separator, but may expand to anything.
    Expansion,
    Unknown,
}

pub(crate) struct Line {
    pub kind: Kind,
    /// All of it, without its last line break.
    pub whole: Range<usize>,
    /// The same without its comment, and without blank space at its ends.
    pub code: Range<usize>,
    /// Whether it starts as a recipe's line does.
    pub has_prefix: bool,
}

impl Line {
    /// Whether it can only be a line of a recipe, and follows no rule.
    pub fn is_orphan(&self) -> bool {
        self.has_prefix && matches!(self.kind, Kind::Rule { .. } | Kind::Expansion | Kind::Unknown)
    }

    /// Its text up to the first line break.
    pub fn first<'a>(&self, text: &'a str) -> &'a str {
        text[self.whole.clone()].lines().next().unwrap_or_default()
    }
}

struct Reader<'a> {
    text: &'a str,
    prefix: char,
    in_rule: bool,
    /// Whether each open conditional started in a rule, as its other branches then do.
    conditionals: Vec<bool>,
    defines: usize,
}

pub(crate) fn lines(text: &str) -> Vec<Line> {
    let mut reader =
        Reader { text, prefix: '\t', in_rule: false, conditionals: Vec::new(), defines: 0 };
    let (mut lines, mut start, mut end) = (Vec::new(), 0, 0);
    for physical in text.split_inclusive('\n') {
        let bare = physical.trim_end_matches(['\r', '\n']);
        let bare_end = end + bare.len();
        end += physical.len();
        let backslashes = bare.len() - bare.trim_end_matches('\\').len();
        if backslashes % 2 == 0 || end == text.len() {
            lines.push(reader.read(start..bare_end));
            start = end;
        }
    }
    lines
}

pub(crate) fn trimmed(text: &str, range: Range<usize>) -> Range<usize> {
    let rest = text[range.clone()].trim_ascii_start();
    let start = range.end - rest.len();
    start..start + rest.trim_ascii_end().len()
}

/// The first word of `code`, and what follows it.
pub(crate) fn first_word(code: &str) -> (&str, &str) {
    let (word, rest) = code.split_at(code.find([' ', '\t', '\\', '(']).unwrap_or(code.len()));
    (word, rest.trim_ascii_start())
}

/// Whether `code` is a directive of BSD make or NMAKE, which has a mark before its word.
pub(crate) fn foreign_word(code: &str) -> Option<String> {
    #[rustfmt::skip]
    const WORDS: &[&str] = &[
        "if", "ifdef", "ifndef", "ifmake", "ifnmake", "elif", "elseif", "else", "endif", "for", "endfor",
        "include", "sinclude", "error", "warning", "message", "undef",
    ];
    let word = first_word(code.strip_prefix(['.', '!'])?.trim_ascii_start()).0.to_lowercase();
    WORDS.contains(&&*word).then_some(word)
}

impl Reader<'_> {
    fn read(&mut self, whole: Range<usize>) -> Line {
        let written = &self.text[whole.clone()];
        let has_prefix = written.starts_with(self.prefix);
        let is_recipe = has_prefix && self.in_rule && self.defines == 0;
        let comment = if is_recipe { None } else { find(written, b"#") };
        let code =
            trimmed(self.text, whole.start..comment.map_or(whole.end, |at| whole.start + at));
        let kind = if self.defines > 0 {
            self.in_definition(&code, has_prefix)
        } else if code.is_empty() {
            if comment.is_some() { Kind::Comment } else { Kind::Blank }
        } else if is_recipe {
            Kind::Recipe
        } else {
            self.statement(&code)
        };
        match kind {
            Kind::Blank | Kind::Comment | Kind::Recipe => {}
            Kind::Conditional(Branch::If) => self.conditionals.push(self.in_rule),
            Kind::Conditional(Branch::Else) => {
                self.in_rule |= self.conditionals.last() == Some(&true)
            }
            Kind::Conditional(Branch::End) => drop(self.conditionals.pop()),
            Kind::Rule { .. } => self.in_rule = true,
            _ => self.in_rule = false,
        }
        Line { kind, whole, code, has_prefix }
    }

    fn in_definition(&mut self, code: &Range<usize>, has_prefix: bool) -> Kind {
        match first_word(&self.text[code.clone()]).0 {
            "define" if !has_prefix => self.defines += 1,
            "endef" if !has_prefix => self.defines -= 1,
            _ => {}
        }
        if self.defines == 0 { Kind::Endef } else { Kind::Definition }
    }

    fn statement(&mut self, range: &Range<usize>) -> Kind {
        let code = &self.text[range.clone()];
        let (word, rest) = first_word(code);
        // A keyword can be a variable's name too.
        let is_keyword = !rest.trim_start_matches([':', '+', '?', '!']).starts_with('=');
        let foreign = foreign_word(code);
        match foreign.as_deref().unwrap_or(word) {
            _ if !is_keyword => {}
            "ifeq" | "ifneq" | "ifdef" | "ifndef" | "if" => return Kind::Conditional(Branch::If),
            "else" => return Kind::Conditional(Branch::Else),
            "endif" => return Kind::Conditional(Branch::End),
            "endef" => return Kind::Endef,
            "ifmake" | "ifnmake" | "for" if foreign.is_some() => {
                return Kind::Conditional(Branch::If);
            }
            "elif" | "elseif" if foreign.is_some() => return Kind::Conditional(Branch::Else),
            "endfor" if foreign.is_some() => return Kind::Conditional(Branch::End),
            _ if foreign.is_some() => return Kind::Directive,
            _ => {}
        }
        let mut bare = (word, rest);
        while MODIFIERS.contains(&bare.0) {
            bare = first_word(bare.1);
        }
        if is_keyword && bare.0 == "define" {
            self.defines = 1;
            let name = bare.1.trim_end_matches(['=', ':', '+', '?', '!']).trim_ascii_end();
            let start = range.end - bare.1.len();
            return Kind::Define(start..start + name.len());
        }
        let is_directive = is_keyword && DIRECTIVES.contains(&word);
        match separated(code, range.start) {
            Some(Kind::Assignment { equals }) => {
                if code.starts_with(".RECIPEPREFIX") {
                    let value = self.text[equals + 1..range.end].trim_ascii_start();
                    let is_computed = value.starts_with('$');
                    self.prefix =
                        if is_computed { ' ' } else { value.chars().next().unwrap_or('\t') };
                }
                Kind::Assignment { equals }
            }
            _ if is_directive => Kind::Directive,
            Some(rule) => rule,
            None if code.contains('$')
                || code.trim_matches(['\\', '\n', '\r', ' ', '\t']).is_empty() =>
            {
                Kind::Expansion
            }
            None => Kind::Unknown,
        }
    }
}

/// The rule or assignment that `code` is, which starts at `start`.
fn separated(code: &str, start: usize) -> Option<Kind> {
    let first = find(code, b":=")?;
    let rest = code[first..].trim_start_matches(':');
    let after = code.len() - rest.len();
    let next = find(rest, b"=;").map(|at| after + at);
    Some(match next {
        Some(at) if code[at..].starts_with('=') => Kind::Assignment { equals: start + at },
        _ => Kind::Rule { colon: start + first, semicolon: next.map(|at| start + at) },
    })
}
