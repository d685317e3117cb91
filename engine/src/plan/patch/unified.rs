//! Reads a unified diff, plain or git's. A hunk ends where the next header starts, whatever its
//! counts say. They only settle what a line is that could be either.

use super::hunk::{Hunk, Sign};
use super::{FilePatch, malformed, names};
use crate::refusal::Refusal;

struct Reader<'a> {
    lines: &'a [&'a str],
    at: usize,
}

pub(super) fn parse(lines: &[&str]) -> Result<Vec<FilePatch>, Refusal> {
    let (mut reader, mut files) = (Reader { lines, at: 0 }, Vec::new());
    while let Some(line) = reader.line(0) {
        let refuse = |cause| Err(malformed(reader.at, cause));
        if line.starts_with("diff --git ") || reader.is_at_names() {
            files.push(reader.file()?);
        } else if line.starts_with("diff --cc ") || line.starts_with("diff --combined ") {
            return refuse("the combined diff of a merge cannot be applied");
        } else if line.starts_with("@@") {
            return refuse("this hunk has no file. Put `--- a/PATH` and `+++ b/PATH` above it");
        } else if line.starts_with("Only in ") || line.starts_with("Binary files ") {
            return refuse(
                "it names a file that differs, and does not say how. Remove this line, or use `git diff`",
            );
        } else {
            reader.at += 1;
        }
    }
    Ok(files)
}

impl<'a> Reader<'a> {
    fn line(&self, ahead: usize) -> Option<&'a str> {
        self.lines.get(self.at + ahead).copied()
    }

    fn starts(&self, ahead: usize, prefix: &str) -> bool {
        self.line(ahead).is_some_and(|line| line.starts_with(prefix))
    }

    fn is_at_names(&self) -> bool {
        self.starts(0, "--- ") && self.starts(1, "+++ ")
    }

    fn file(&mut self) -> Result<FilePatch, Refusal> {
        let (start, mut file) = (self.at, FilePatch::default());
        let git_names = self.line(0).and_then(|line| line.strip_prefix("diff --git "));
        let mut says_more = false;
        if let Some(both) = git_names {
            file.old = names::of_git_header(both);
            file.new.clone_from(&file.old);
            self.at += 1;
            while self.line(0).is_some_and(|line| self.git_header(line, &mut file, &mut says_more))
            {
                self.at += 1;
            }
        }
        if self.is_at_names() {
            let [old, new] = [0, 1]
                .map(|ahead| self.line(ahead).and_then(|line| names::of_file_header(&line[4..])));
            names::add_printed(&mut file, old, new, says_more);
            self.at += 2;
        }
        if file.old.is_none() && file.new.is_none() {
            return Err(malformed(start, "the file's name cannot be told"));
        }
        while self.starts(0, "@@") {
            file.hunks.push(self.hunk(file.old.is_none())?);
        }
        if file
            .hunks
            .iter()
            .flat_map(|hunk| &hunk.lines)
            .any(|line| line.text[..].starts_with("Subproject commit "))
            && file.hunks.iter().all(|hunk| hunk.lines.len() <= 2)
        {
            return Err(file.refusal(
                "it is a submodule, which only git can change. Leave it out of the patch.",
            ));
        }
        if file.hunks.is_empty()
            && (!says_more
                || self
                    .line(0)
                    .is_some_and(|line| line.starts_with(['+', '-']) && !self.is_at_signature()))
        {
            return Err(malformed(self.at, "expected a hunk, which starts with `@@`"));
        }
        Ok(file)
    }

    /// Takes one of git's extended headers. `says_more` is set by one that needs no hunk.
    fn git_header(&self, line: &str, file: &mut FilePatch, says_more: &mut bool) -> bool {
        let (key, value) = line.rsplit_once(' ').unwrap_or((line, ""));
        let name = |prefixes: [&str; 2]| {
            prefixes.iter().find_map(|it| line.strip_prefix(it)).map(names::unquoted)
        };
        if let Some(old) = name(["rename from ", "copy from "]) {
            (file.old, file.is_copy) = (Some(old), line.starts_with("copy"));
        } else if let Some(new) = name(["rename to ", "copy to "]) {
            file.new = Some(new);
        } else if line.starts_with("Binary files ") || line == "GIT binary patch" {
            file.is_binary = true;
        } else if matches!(key, "new mode" | "new file mode" | "deleted file mode") {
            file.is_symlink = value == "120000";
            file.is_executable = value.strip_prefix("100").map(|bits| bits.starts_with('7'));
            file.old.take_if(|_| key == "new file mode");
            file.new.take_if(|_| key == "deleted file mode");
        } else {
            file.is_symlink |= line.starts_with("index ") && value == "120000";
            return ["index ", "old mode ", "similarity index ", "dissimilarity index "]
                .iter()
                .any(|it| line.starts_with(it));
        }
        *says_more = true;
        true
    }

    /// The `-- ` above git's version, at the end of a mail.
    fn is_at_signature(&self) -> bool {
        self.line(0) == Some("-- ")
            && self.line(1).is_some_and(|next| next.starts_with(|c: char| c.is_ascii_digit()))
    }

    fn hunk(&mut self, is_new: bool) -> Result<Hunk, Refusal> {
        let (start, mut hunk) = (self.at, Hunk::default());
        hunk.add_header(self.line(0).unwrap_or_default());
        self.at += 1;
        let (mut old, mut new, mut empty) = (0, 0, 0);
        while let Some(line) = self.line(0) {
            // `-- a` may be removed and `++ b` added, as a hunk's last lines.
            let is_header = self.is_at_names()
                && self.starts(2, "@@")
                && hunk.counts != Some((old + 1, new + 1));
            if is_header || self.is_at_signature() || !hunk.add_line(line) {
                break;
            }
            let sign = hunk.lines.last().map(|last| last.sign).filter(|_| !line.starts_with('\\'));
            if is_new && !line.is_empty() && sign.is_some_and(|sign| sign != Sign::Added) {
                return Err(malformed(self.at, "each line of a new file starts with `+`"));
            }
            old += usize::from(matches!(sign, Some(Sign::Context | Sign::Removed)));
            new += usize::from(matches!(sign, Some(Sign::Context | Sign::Added)));
            (empty, self.at) = (if line.is_empty() { empty + 1 } else { 0 }, self.at + 1);
        }
        let is_counted =
            (0..=empty).any(|surplus| hunk.counts == Some((old - surplus, new - surplus)));
        self.check_what_follows(is_counted)?;
        hunk.finish(empty, start)?;
        Ok(hunk)
    }

    /// Text after a hunk may be a remark, or a line of it that lacks its sign. Passing over the
    /// second would apply half a hunk.
    fn check_what_follows(&self, is_counted: bool) -> Result<(), Refusal> {
        let starts_another = |reader: &Reader<'_>| {
            reader.is_at_names() || ["@@", "diff ", "Index: "].iter().any(|it| reader.starts(0, it))
        };
        let starts_message = self.is_at_signature()
            || is_counted && (self.starts(0, "From ") || self.starts(0, "commit "));
        if self.line(0).is_none() || starts_another(self) || starts_message || self.starts(0, "```")
        {
            return Ok(());
        }
        let later = (self.at..self.lines.len()).map(|at| Reader { lines: self.lines, at });
        let mut remark = later.take_while(|reader| !starts_another(reader));
        if is_counted && !remark.any(|reader| reader.starts(0, "+") || reader.starts(0, "-")) {
            return Ok(());
        }
        Err(malformed(self.at, "each line of a hunk starts with a space, `-` or `+`"))
    }
}
