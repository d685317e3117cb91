//! Gets a formatter's version of a whole text.

use std::io;
use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use tenon_sdk::{Document, Formatted};

use super::{Formatter, Formatters};
use crate::packs::{Language, STACK_SIZE};
use crate::process::{self, Ending, Limits};
use crate::report::QUOTED_BYTES;
use crate::structure::Source;
use crate::text;

const TIME_LIMIT: Duration = Duration::from_secs(10);

pub(super) enum FormatterError {
    /// It says nothing about the text.
    CannotRun(String),
    /// It ran, and could not format this text.
    OnText(String),
}

fn too_slow() -> FormatterError {
    FormatterError::CannotRun(format!("it did not finish within {} seconds", TIME_LIMIT.as_secs()))
}

pub(super) struct Runner<'a> {
    formatter: &'a Formatter,
    language: &'a Arc<Language>,
    cancelled: &'a AtomicBool,
}

impl<'a> Runner<'a> {
    pub fn for_source(
        formatters: &'a Formatters,
        source: &'a Source,
        cancelled: &'a AtomicBool,
    ) -> Option<Self> {
        let language = source.language()?;
        let formatter = formatters.by_language.get(language.name())?;
        let exists = *formatter != Formatter::BuiltIn || language.description().formatter.is_some();
        (exists && !text::is_blank(source.text())).then_some(Self {
            formatter,
            language,
            cancelled,
        })
    }

    pub fn name(&self) -> String {
        match self.formatter {
            Formatter::BuiltIn => self.language.description().formatter.clone().unwrap_or_default(),
            Formatter::Command { program, .. } => program.clone(),
        }
    }

    /// Formats `source`, which is `old` or an edit of it.
    pub fn run(&self, source: &Source, old: &Source) -> Result<String, FormatterError> {
        let document = source.document(self.language);
        let formatted = match self.formatter {
            Formatter::BuiltIn => self.ask_pack(source, old)?,
            Formatter::Command { program, args } => {
                let args = args.iter().map(|arg| arg.replace("{path}", document.path));
                Formatted::Command(std::iter::once(program.clone()).chain(args).collect())
            }
        };
        let output = match formatted {
            Formatted::Text(text) => text,
            Formatted::Command(words) => {
                self.pipe(&words, Path::new(document.path), document.text)?
            }
            Formatted::Failed(cause) => return Err(FormatterError::OnText(cause)),
            _ => {
                return Err(FormatterError::CannotRun(
                    "its pack's answer is unknown to this version".into(),
                ));
            }
        };
        let letters = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).count();
        if text::is_blank(&output) {
            Err(FormatterError::OnText("it printed nothing".into()))
        } else if 2 * letters(&output) < letters(document.text) {
            // A status line, or output cut short, can be valid code.
            Err(FormatterError::CannotRun("its output lacks much of the text".into()))
        } else {
            Ok(output)
        }
    }

    /// A call into a pack cannot be stopped, so one that takes too long is left to its thread.
    fn ask_pack(&self, source: &Source, old: &Source) -> Result<Formatted, FormatterError> {
        let language = Arc::clone(self.language);
        let path = source.document(self.language).path.to_owned();
        let command = &language.description().formatter_command;
        if !command.is_empty() {
            return Ok(Formatted::Command(
                command.iter().map(|word| word.replace("{path}", &path)).collect(),
            ));
        }
        let [text, previous] = [source, old].map(|source| Arc::clone(source.shared_text()));
        let (sender, answer) = mpsc::channel();
        let format = move || {
            let mut document = Document::new(language.name(), &path, &text);
            document.previous = Some(&previous);
            drop(sender.send(language.call(|pack| pack.format(&document))));
        };
        let thread = std::thread::Builder::new().stack_size(STACK_SIZE).spawn(format);
        let thread =
            thread.map_err(|error| FormatterError::CannotRun(format!("it cannot run: {error}")))?;
        let answer = answer.recv_timeout(TIME_LIMIT).map_err(|_| too_slow())?;
        // Its stack is free before the next one is made.
        drop(thread.join());
        answer.map_err(|fault| FormatterError::CannotRun(fault.to_string()))
    }

    fn pipe(&self, words: &[String], file: &Path, text: &str) -> Result<String, FormatterError> {
        let Some((program, args)) = words.split_first() else {
            return Err(FormatterError::CannotRun("its command is empty".into()));
        };
        let mut command = Command::new(program);
        command.args(args);
        // A new file's folder may not be there yet.
        if let Some(folder) = file.ancestors().skip(1).find(|folder| folder.is_dir()) {
            command.current_dir(folder);
        }
        // Formatting can spread a minified file out, but not by this much.
        let limits = Limits { time: TIME_LIMIT, output: 16 * text.len() + (1 << 20) };
        let keep_going = |stdout: &process::Captured| {
            stdout.dropped == 0 && !self.cancelled.load(Ordering::Relaxed)
        };
        let finished = process::run(command, text.into(), limits, keep_going).map_err(|error| {
            FormatterError::CannotRun(match error.kind() {
                io::ErrorKind::NotFound => format!("`{program}` is not installed"),
                _ => format!("`{program}` cannot run: {error}"),
            })
        })?;
        match finished.ending {
            _ if finished.stdout.dropped > 0 => {
                Err(FormatterError::CannotRun("it printed far more than the file".into()))
            }
            Ending::TimedOut => Err(too_slow()),
            Ending::Stopped => Err(FormatterError::CannotRun("the call was cancelled".into())),
            Ending::Exited(status) if status.success() => {
                String::from_utf8(finished.stdout.into_bytes())
                    .map_err(|_| FormatterError::OnText("its output is not UTF-8".into()))
            }
            Ending::Exited(status) => {
                let complaint = String::from_utf8_lossy(&finished.stderr.head);
                let complaint =
                    complaint.split_whitespace().take(QUOTED_BYTES).collect::<Vec<_>>().join(" ");
                Err(FormatterError::OnText(if complaint.is_empty() {
                    status.to_string()
                } else {
                    text::clip(&complaint, 0, 3 * QUOTED_BYTES)
                }))
            }
        }
    }
}
