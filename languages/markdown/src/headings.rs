//! Finds the headings that divide a document, with pulldown-cmark.

use std::ops::Range;

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag};

pub(crate) struct Heading {
    pub level: HeadingLevel,
    /// Its words without their markup, on one line.
    pub name: String,
    /// Its lines, with the underline of a setext heading.
    pub range: Range<usize>,
}

/// The headings that lie in no other block.
pub(crate) fn headings(text: &str) -> Vec<Heading> {
    // The parser's own front matter may start anywhere, which hides a heading after a `---` rule,
    // and its heading attributes take the `{id}` from `GET /users/{id}`. Both stay off.
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES | Options::ENABLE_STRIKETHROUGH;
    let start = front_matter_end(text).unwrap_or(0);
    let mut headings = Vec::new();
    let mut open: Option<Heading> = None;
    let mut depth = 0_usize;
    for (event, range) in Parser::new_ext(&text[start..], options).into_offset_iter() {
        match (event, &mut open) {
            (Event::Start(Tag::Heading { level, .. }), _) if depth == 0 => {
                let range = start + range.start..start + range.end;
                open = Some(Heading { level, name: String::new(), range });
                depth = 1;
            }
            (Event::Start(_), _) => depth += 1,
            (Event::End(_), _) if depth > 1 => depth -= 1,
            (Event::End(_), _) => {
                depth = 0;
                headings.extend(open.take().map(|it| Heading { name: tidied(&it.name), ..it }));
            }
            (Event::Text(words) | Event::Code(words), Some(heading)) => heading.name += &words,
            (Event::SoftBreak | Event::HardBreak, Some(heading)) => heading.name.push(' '),
            _ => {}
        }
    }
    headings
}

/// Drops a final `{#id}`, and leaves one space between words.
fn tidied(name: &str) -> String {
    let without_id = name.trim_end().strip_suffix('}').and_then(|rest| rest.rsplit_once("{#"));
    let words = without_id.map(|(words, _)| words).filter(|words| !words.trim().is_empty());
    words.unwrap_or(name).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The end of the YAML or TOML block that opens the text, if one does.
fn front_matter_end(text: &str) -> Option<usize> {
    let mut lines = text.split_inclusive('\n').peekable();
    let first = lines.next()?;
    let closers: &[&str] = match first.trim_ascii_end() {
        // Above a blank line, `---` is a rule.
        "---" if !lines.peek()?.trim_ascii().is_empty() => &["---", "..."],
        "+++" => &["+++"],
        _ => return None,
    };
    let mut end = first.len();
    lines.find_map(|line| {
        end += line.len();
        closers.contains(&line.trim_ascii_end()).then_some(end)
    })
}
