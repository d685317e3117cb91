//! Turns an input into a file and an edit that is likely to find its target.
//!
//! An input is ten bytes of choices, then the fields: the file, the content and a spare anchor.

use std::ops::Range;

use tenon_engine::structure::{Unparsable, qualified_name};
use tenon_engine::{Edit, ItemName, Operation, Packs, Part, Source, Target};

pub const CHOICES: usize = 10;
const FILES: [&str; 6] = ["a.txt", "a.json", "a.py", "a.rs", "a.md", "a.geml"];

pub struct Case {
    pub source: Source,
    pub edit: Edit,
}

impl Case {
    pub fn read(bytes: &[u8], packs: &Packs) -> Option<Self> {
        let (choices, fields) = bytes.split_first_chunk::<CHOICES>()?;
        let [file, operation, aim, high, low, length, slip, part, which, filling] =
            choices.map(usize::from);
        let [text, content, spare] = crate::input::fields(fields);
        let path = FILES[file % FILES.len()];
        let text = if file & 0x80 == 0 { text } else { text.replace('\n', "\r\n") };
        let language = packs.for_file(path.as_ref(), "").cloned();
        let source = Source::new(path, text, language);
        if let Err(Unparsable::PastLimit { .. }) = source.items() {
            return None;
        }
        let (text, position) = (source.text(), high << 8 | low);

        let item = (aim % 8 < 3).then(|| {
            let items = source.items().unwrap();
            items.get(position % items.len().max(1)).map(|item| (qualified_name(items, item), item))
        });
        let item = item.flatten();
        let scope = item.as_ref().map_or(0..text.len(), |(_, item)| item.whole.clone());
        let quoted = &text[cut(text, scope, position, length)];
        let anchor = match aim % 8 {
            0 | 1 => None,
            3 => Some(spare.clone()),
            _ => Some(misquoted(quoted, slip)),
        };
        let content = match filling % 6 {
            0 => String::new(),
            1 => text[cut(text, 0..text.len(), filling * 31 + slip, part)].to_owned(),
            2 => {
                let model = anchor.as_deref().unwrap_or(quoted);
                let (before, after) = model.split_at(model.floor_char_boundary(part));
                [before, &content, after].concat()
            }
            _ => content,
        };
        let mut target = Target::default();
        target.anchor = anchor;
        if let Some((name, _)) = item {
            target.item = Some(ItemName::parse(if aim % 16 == 0 { &spare } else { &name }));
            target.part = [Part::Whole, Part::Head, Part::Body][part % 3];
        }
        target.occurrence = (which % 4 == 1).then_some(which / 4 % 4);
        target.all = which % 4 == 2;
        let operation =
            [Operation::Replace, Operation::InsertBefore, Operation::InsertAfter][operation % 3];
        Some(Self { source, edit: Edit::new(path, operation, target, Some(content)) })
    }
}

/// A piece of `scope`: some characters, or with a large `length`, some lines.
fn cut(text: &str, scope: Range<usize>, position: usize, length: usize) -> Range<usize> {
    let start = text.floor_char_boundary(scope.start + position % scope.len().max(1));
    if length < 0x60 {
        return start..text.ceil_char_boundary(start + length);
    }
    let start = tenon_engine::internal::text::line_start(text, start);
    let lines = text[start..].split_inclusive('\n').take(1 + length % 4);
    start..start + lines.map(str::len).sum::<usize>()
}

/// The ways in which a sender gets a quotation wrong.
fn misquoted(quoted: &str, slip: usize) -> String {
    let lines = quoted.split_inclusive('\n');
    match slip % 16 {
        0 => quoted.trim_ascii().to_owned(),
        1 => quoted.replace("    ", "\t"),
        2 => quoted.replace("    ", "  ").replace('\t', "    "),
        3 => lines.map(|line| line.trim_start_matches([' ', '\t'])).collect(),
        4 => lines.map(|line| format!("  {line}")).collect(),
        5 => quoted.split_ascii_whitespace().collect::<Vec<_>>().join(" "),
        6 => quoted.replace("\r\n", "\n"),
        7 => quoted.replace('"', "”").replace('\'', "’"),
        8 => lines.zip(9..).map(|(line, number)| format!("{number:4}\t{line}")).collect(),
        9 => format!("\n{quoted}\n"),
        10 => quoted.replacen(char::is_alphanumeric, "é", 1),
        _ => quoted.to_owned(),
    }
}
