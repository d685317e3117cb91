//! Gives a new file the line endings, last line break and encoding that `.editorconfig` asks for.

use crate::change::FileChange;
use crate::read::{Contents, EditorConfig};
use crate::report::Note;

pub(crate) fn follow_editorconfig(file: &mut FileChange) {
    let is_new = file.basis().is_none() && file.moved_from().is_none();
    let Some(given) = file.new_text().filter(|text| is_new && !text.is_empty()) else { return };
    let (config, mut followed) = (EditorConfig::of(file.path()), Vec::new());
    let mut text = given.to_owned();
    if config.get("insert_final_newline").is_some_and(|it| it == "true") && !text.ends_with('\n') {
        text += if text.contains("\r\n") { "\r\n" } else { "\n" };
        followed.push("insert_final_newline");
    }
    // The system reads the line that names a script's interpreter, and allows no CR or BOM there.
    let is_script = text.starts_with("#!");
    // Content with a carriage return has chosen its own endings.
    let has_plain_breaks = !is_script && text.contains('\n') && !text.contains('\r');
    if has_plain_breaks && config.get("end_of_line").is_some_and(|it| it == "crlf") {
        text = text.replace('\n', "\r\n");
        followed.push("end_of_line");
    }
    let charset = config.get("charset").filter(|_| !text.starts_with('\u{feff}'));
    // The commit encodes this one, as it does for a file that has only ASCII so far.
    let is_transcoded = !text.is_ascii() && charset.as_deref() == Some("latin1");
    if !followed.is_empty() {
        file.set_text(Some(text));
    }
    if let Some(model) = charset.filter(|_| !is_script).and_then(|it| Contents::marked(&it)) {
        file.set_model(model);
        followed.push("charset");
    }
    followed.extend(is_transcoded.then_some("charset"));
    if !followed.is_empty() {
        file.notes.push(Note::FollowedEditorConfig(followed.join(", ")));
    }
}
