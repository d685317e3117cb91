//! Reads a SCIP index, and says where the name at a place in a file is defined.

#[cfg(test)]
mod tests;
mod wire;

use std::collections::{HashMap, HashSet};

use prost::Message;

/// Why some bytes are no usable index.
#[derive(Debug, thiserror::Error)]
pub enum ScipError {
    /// They are not SCIP's protobuf.
    #[error("not a SCIP index: {0}")]
    Malformed(String),
    /// They decode, but name no file.
    #[error("the SCIP index holds no documents")]
    Empty,
}

/// What a name refers to.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Target {
    /// Something in an indexed file. It need not be a function: a variable can be called too.
    Defined {
        /// The file, relative to the index's root, with `/` between folders.
        path: String,
        /// The line of the definition's name, from 1. Of several overloads, the last.
        line: u32,
        /// The path and line of all that implements or overrides it, at any depth, in order.
        implementations: Vec<(String, u32)>,
    },
    /// Something that the index does not define, or a parameter, by a short readable name.
    External(String),
}

/// A SCIP index, arranged for looking up names by place.
#[derive(Debug, Default)]
pub struct ScipIndex {
    files: HashMap<String, File>,
    symbols: Vec<Symbol>,
}

#[derive(Debug)]
struct File {
    encoding: Encoding,
    /// Sorted by line.
    names: Vec<Name>,
}

#[derive(Debug)]
struct Name {
    line: u32,
    columns: std::ops::Range<u32>,
    symbol: usize,
}

#[derive(Debug, Default)]
struct Symbol {
    text: String,
    definitions: Vec<(String, u32)>,
    implemented_by: Vec<usize>,
}

/// The unit in which a file's columns are counted.
#[derive(Debug, Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16,
    Utf32,
}

impl Encoding {
    /// Where a document does not say, its indexer counts as the language that it is written in.
    fn new(declared: i32, indexer: &str) -> Self {
        match (declared, indexer) {
            (1, _) | (0, "rust-analyzer" | "scip-go" | "scip-clang" | "scip-ruby") => Self::Utf8,
            (3, _) => Self::Utf32,
            _ => Self::Utf16,
        }
    }

    fn width(self, text: &str) -> usize {
        match self {
            Self::Utf8 => text.len(),
            Self::Utf16 => text.encode_utf16().count(),
            Self::Utf32 => text.chars().count(),
        }
    }
}

impl ScipIndex {
    /// Decodes the contents of an `index.scip`.
    pub fn parse(bytes: &[u8]) -> Result<Self, ScipError> {
        let decoded =
            wire::Index::decode(bytes).map_err(|error| ScipError::Malformed(error.to_string()))?;
        if decoded.documents.is_empty() {
            return Err(ScipError::Empty);
        }
        let indexer = decoded.metadata.and_then(|metadata| metadata.tool_info);
        let indexer = indexer.unwrap_or_default().name;
        let mut index = Self::default();
        let mut globals = HashMap::new();
        for document in decoded.documents {
            index.add(document, &indexer, &mut globals);
        }
        for file in index.files.values_mut() {
            file.names.sort_by_key(|name| name.line);
        }
        Ok(index)
    }

    fn add(
        &mut self,
        document: wire::Document,
        indexer: &str,
        globals: &mut HashMap<String, usize>,
    ) {
        let path = document.relative_path.replace('\\', "/");
        let path = path.trim_start_matches("./");
        // `local 1` is another symbol in each document.
        let mut locals = HashMap::new();
        let mut intern = |symbols: &mut Vec<Symbol>, text: String| {
            let scope = if text.starts_with("local ") { &mut locals } else { &mut *globals };
            *scope.entry(text).or_insert_with_key(|text| {
                symbols.push(Symbol { text: text.clone(), ..Symbol::default() });
                symbols.len() - 1
            })
        };
        let file = self.files.entry(path.to_owned()).or_insert(File {
            encoding: Encoding::new(document.position_encoding, indexer),
            names: Vec::new(),
        });
        for occurrence in document.occurrences {
            // An occurrence without a symbol is only there for highlighting.
            let span = occurrence.span().filter(|_| !occurrence.symbol.is_empty());
            let Some((line, start, end)) = span else { continue };
            let line = line + 1;
            let symbol = intern(&mut self.symbols, occurrence.symbol);
            if occurrence.symbol_roles & wire::DEFINITION != 0 {
                self.symbols[symbol].definitions.push((path.to_owned(), line));
            }
            file.names.push(Name { line, columns: start..end, symbol });
        }
        for information in document.symbols {
            let symbol = intern(&mut self.symbols, information.symbol);
            for relationship in information.relationships {
                if relationship.is_implementation {
                    let base = intern(&mut self.symbols, relationship.symbol);
                    self.symbols[base].implemented_by.push(symbol);
                }
            }
        }
    }

    /// Whether the index holds this file, given relative to its root with `/` between folders.
    pub fn covers(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }

    /// What the name at `byte_column` (from 0) of `line_text`, which is `line` (from 1) of `path`,
    /// refers to. `None` if the index has no name there.
    pub fn target(
        &self,
        path: &str,
        line: u32,
        line_text: &str,
        byte_column: u32,
    ) -> Option<Target> {
        let file = self.files.get(path)?;
        let before = line_text.get(..usize::try_from(byte_column).ok()?)?;
        let column = u32::try_from(file.encoding.width(before)).ok()?;
        let first = file.names.partition_point(|name| name.line < line);
        let (symbol, definition) = file.names[first..]
            .iter()
            .take_while(|name| name.line == line)
            .filter(|name| name.columns.contains(&column))
            .map(|name| (name, self.definition(name.symbol, path)))
            .min_by_key(|(name, definition)| (name.columns.len(), definition.is_none()))
            .map(|(name, definition)| (name.symbol, definition))?;
        let text = &self.symbols[symbol].text;
        Some(match definition {
            Some((path, line)) => Target::Defined {
                path: path.clone(),
                line: *line,
                implementations: self.implementations(symbol, path),
            },
            // An undefined local, such as an import that the indexer could not follow, says nothing.
            None if text.starts_with("local ") => return None,
            None => Target::External(short_name(text)),
        })
    }

    /// Overloads share a symbol and end in the one with a body. Where an indexer gives one symbol
    /// to definitions in several files, the file `near` is the likeliest.
    fn definition(&self, symbol: usize, near: &str) -> Option<&(String, u32)> {
        let Symbol { text, definitions, .. } = &self.symbols[symbol];
        // A parameter shares its function's line, so a call of it would pass for recursion.
        if text.ends_with(')') {
            return None;
        }
        definitions.iter().max_by_key(|(path, line)| (path == near, path, line))
    }

    fn implementations(&self, base: usize, near: &str) -> Vec<(String, u32)> {
        let mut seen = HashSet::from([base]);
        let mut pending = vec![base];
        let mut found = Vec::new();
        while let Some(next) = pending.pop() {
            for &symbol in &self.symbols[next].implemented_by {
                if seen.insert(symbol) {
                    pending.push(symbol);
                    found.extend(self.definition(symbol, near).cloned());
                }
            }
        }
        found.sort();
        found.dedup();
        found
    }
}

/// The last two names of a symbol, without its package and namespaces: `Array.push` for
/// ``scip-typescript npm typescript 5.3 lib/`lib.d.ts`/Array#push().``
fn short_name(symbol: &str) -> String {
    let descriptors = symbol.splitn(5, ' ').last().unwrap_or(symbol);
    let mut names = Vec::new();
    let mut name = String::new();
    let mut quoted = false;
    let mut characters = descriptors.chars();
    while let Some(character) = characters.next() {
        match character {
            '`' => quoted = !quoted,
            _ if quoted => name.push(character),
            '/' => name.clear(),
            // A method's brackets hold only a number that tells overloads apart.
            '(' if !name.is_empty() => _ = characters.find(|&next| next == ')'),
            '#' | '.' | ':' | '!' | '(' | ')' | '[' | ']' => {
                names.extend((!name.is_empty()).then(|| std::mem::take(&mut name)));
            }
            _ => name.push(character),
        }
    }
    if names.is_empty() {
        return descriptors.trim_end_matches('/').replace('`', "");
    }
    names[names.len().saturating_sub(2)..].join(".")
}
