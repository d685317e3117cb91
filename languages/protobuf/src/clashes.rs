//! Finds the fields that take a number or a name which their message has already given out.

use std::collections::{HashMap, HashSet};

use prost_types::{DescriptorProto, FileDescriptorProto};
use tenon_sdk::Diagnostic;

// The steps of a location's path, which are the numbers of the descriptors' own fields.
const FILE_MESSAGES: i32 = 4;
const MESSAGE_FIELDS: i32 = 2;
const NESTED_MESSAGES: i32 = 3;

struct Clash {
    path: Vec<i32>,
    code: &'static str,
    message: String,
}

/// The errors of `file`, which was parsed from `text`.
pub(crate) fn find(file: &FileDescriptorProto, text: &str) -> Vec<Diagnostic> {
    let mut clashes = Vec::new();
    for (message, index) in file.message_type.iter().zip(0..) {
        search(message, &[FILE_MESSAGES, index], &mut clashes);
    }
    if clashes.is_empty() {
        return Vec::new();
    }
    let locations = file.source_code_info.iter().flat_map(|info| &info.location);
    let spans: HashMap<_, _> = locations.map(|it| (&it.path, &it.span)).collect();
    let lines: Vec<_> =
        [0].into_iter().chain(text.match_indices('\n').map(|it| it.0 + 1)).collect();
    let start = |clash: &Clash| {
        let line = *lines.get(usize::try_from(*spans.get(&clash.path)?.first()?).ok()?)?;
        Some(text.len() - text[line..].trim_start().len())
    };
    let located = |clash: Clash| {
        let start = start(&clash).unwrap_or_default();
        Diagnostic::rule(clash.code, clash.message, start..start)
    };
    clashes.into_iter().map(located).collect()
}

/// The parser has already bounded how deeply messages nest.
fn search(message: &DescriptorProto, path: &[i32], clashes: &mut Vec<Clash>) {
    let (mut numbers, mut names, owner) = (HashSet::new(), HashSet::new(), message.name());
    for (field, index) in message.field.iter().zip(0..) {
        let (name, number) = (field.name(), field.number());
        let mut reserved = message.reserved_range.iter();
        let (code, message) = if !numbers.insert(number) {
            ("duplicate-field", format!("`{owner}` has two fields with the number {number}"))
        } else if !names.insert(name) {
            ("duplicate-field", format!("`{owner}` has two fields called `{name}`"))
        } else if reserved.any(|range| (range.start()..range.end()).contains(&number)) {
            ("reserved-field", format!("`{owner}` reserves the number {number}"))
        } else if message.reserved_name.iter().any(|reserved| reserved == name) {
            ("reserved-field", format!("`{owner}` reserves the name `{name}`"))
        } else {
            continue;
        };
        clashes.push(Clash { path: [path, &[MESSAGE_FIELDS, index]].concat(), code, message });
    }
    for (nested, index) in message.nested_type.iter().zip(0..) {
        search(nested, &[path, &[NESTED_MESSAGES, index]].concat(), clashes);
    }
}
