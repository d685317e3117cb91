//! Writes JSON in the manner of the JSON around it.

use std::collections::HashMap;
use std::fmt::Write;

use serde_json::Value;
use serde_json::value::RawValue;

use crate::stored::range_in;

/// How a file spells what it does not yet hold.
pub(crate) struct Layout<'a> {
    text: &'a str,
    /// The line break and one level of indentation, both empty where the file is one line.
    line_break: &'a str,
    unit: &'a str,
    escapes_non_ascii: bool,
}

impl<'a> Layout<'a> {
    pub fn of(text: &'a str) -> Self {
        let inside = text.trim_start().strip_prefix('{').unwrap_or_default();
        let lead = &inside[..inside.len() - inside.trim_start().len()];
        let (line_break, unit) = match lead.rsplit_once('\n') {
            Some((above, unit)) => (if above.ends_with('\r') { "\r\n" } else { "\n" }, unit),
            None => ("", ""),
        };
        let mut escapes =
            text.split("\\u").skip(1).filter_map(|it| u16::from_str_radix(it.get(..4)?, 16).ok());
        let escapes_non_ascii = text.is_ascii() && escapes.any(|unit| unit > 0x7f);
        Self { text, line_break, unit, escapes_non_ascii }
    }

    fn at_depth(&self, depth: usize) -> String {
        format!("{}{}", self.line_break, self.unit.repeat(depth))
    }

    pub fn string(&self, text: &str) -> String {
        let json = Value::from(text).to_string();
        if !self.escapes_non_ascii {
            return json;
        }
        json.encode_utf16().fold(String::new(), |mut all, unit| {
            _ = match u8::try_from(unit).ok().filter(u8::is_ascii) {
                Some(byte) => all.write_char(byte.into()),
                None => write!(all, "\\u{unit:04x}"),
            };
            all
        })
    }

    /// Brackets around `entries`, as a value that stands at `depth`.
    pub fn nested(&self, [opener, closer]: [char; 2], entries: &[String], depth: usize) -> String {
        if entries.is_empty() {
            return format!("{opener}{closer}");
        }
        let lead = self.at_depth(depth + 1);
        format!(
            "{opener}{lead}{}{}{closer}",
            entries.join(&format!(",{lead}")),
            self.at_depth(depth)
        )
    }

    pub fn field(&self, key: &str, json: &str) -> String {
        let gap = if self.text.contains("\"cells\": ") { " " } else { "" };
        format!("\"{key}\":{gap}{json}")
    }

    /// `entries` in the place of those of the list `old`, with the same space around and between.
    pub fn list_like(&self, old: &str, entries: &[String], depth: usize) -> String {
        let places: Vec<_> = elements(old).into_iter().map(|it| range_in(old, it)).collect();
        let (Some(first), Some(last), false) = (places.first(), places.last(), entries.is_empty())
        else {
            return self.nested(['[', ']'], entries, depth);
        };
        let usual = format!(",{}", &old[1..first.start]);
        let gaps: Vec<_> = places.windows(2).map(|pair| &old[pair[0].end..pair[1].start]).collect();
        let mut list = old[..first.start].to_owned();
        for (index, entry) in entries.iter().enumerate() {
            if let Some(before) = index.checked_sub(1) {
                list += gaps.get(before).or(gaps.last()).copied().unwrap_or(&usual);
            }
            list += entry;
        }
        list + &old[last.end..]
    }

    /// A cell's source in the place of the JSON `old`. A line that stays keeps its spelling.
    pub fn source_like(&self, old: &str, source: &str) -> String {
        const DEPTH: usize = 3;
        if !old.starts_with('[') {
            return self.string(source);
        }
        let decoded = |json| Some((serde_json::from_str::<String>(json).ok()?, json));
        let spellings: HashMap<_, _> = elements(old).into_iter().filter_map(decoded).collect();
        let spelt = |line: &str| {
            spellings.get(line).map_or_else(|| self.string(line), |&json| json.to_owned())
        };
        self.list_like(old, &source.split_inclusive('\n').map(spelt).collect::<Vec<_>>(), DEPTH)
    }
}

fn elements(list: &str) -> Vec<&str> {
    let all: Vec<&RawValue> = serde_json::from_str(list).unwrap_or_default();
    all.into_iter().map(RawValue::get).collect()
}
