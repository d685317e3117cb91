//! Gets a formatter's version of a whole text.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use tenon_sdk::{Document, Formatted, ProjectFormatter};

use super::{Formatter, Formatters, project};
use crate::packs::{Language, STACK_SIZE};
use crate::process::{self, Ending, Limits};
use crate::report::{Note, QUOTED_BYTES};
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

/// Where the formatter's version comes from.
enum Way<'a> {
    Pack,
    /// The operator's own program, and its arguments.
    Command(&'a String, &'a [String]),
    Project(&'a ProjectFormatter),
    /// Nowhere, for this reason.
    Withheld(String),
}

pub(super) struct Runner<'a> {
    pub name: String,
    way: Way<'a>,
    language: &'a Arc<Language>,
    file: &'a Path,
    project_programs: bool,
    cancelled: &'a AtomicBool,
}

impl<'a> Runner<'a> {
    pub fn for_source(
        formatters: &'a Formatters,
        source: &'a Source,
        cancelled: &'a AtomicBool,
    ) -> Option<Self> {
        let language = source.language().filter(|_| !text::is_blank(source.text()))?;
        let (description, file) =
            (language.description(), Path::new(source.document(language).path));
        let (others, project_programs) =
            (&description.project_formatters, formatters.project_programs);
        let own = || Some((description.formatter.clone()?, Way::Pack));
        let other = |it: &'a ProjectFormatter, settings: &str| {
            let way = match project::settings_with_code(it, file).filter(|_| !project_programs) {
                _ if description.formatter.as_ref() == Some(&it.name) => Way::Pack,
                _ if it.command.is_empty() => Way::Withheld(format!(
                    "{settings} sets the project up for it, and it runs only as a `command` under [formatting]"
                )),
                Some(settings) => Way::Withheld(format!(
                    "with {settings} it may run the project's code, which takes `project-programs = true` under [formatting]"
                )),
                None => Way::Project(it),
            };
            Some((it.name.clone(), way))
        };
        let (name, way) = match formatters.by_language.get(language.name())? {
            Formatter::Command { program, args } => (program.clone(), Way::Command(program, args)),
            Formatter::BuiltIn => {
                project::chosen(others, file).map_or_else(own, |(it, by)| other(it, by))?
            }
            Formatter::Named(name) => others
                .iter()
                .find(|it| it.name == *name)
                .map_or_else(own, |it| other(it, "a setting"))?,
        };
        Some(Self { name, way, language, file, project_programs, cancelled })
    }

    fn own_program(&self, program: &str) -> Option<(PathBuf, &'a str)> {
        let folders = &self.language.description().program_folders;
        project::own_program(program, folders, self.file)
            .filter(|_| !matches!(self.way, Way::Command(..)))
    }

    /// A remark on the project's own copy of the formatter, if that was passed over.
    pub fn unused_program(&self) -> Option<Note> {
        let (own, folder) = self.own_program(&self.name).filter(|_| !self.project_programs)?;
        let ran = process::on_path(&self.name).first() == Some(&own);
        (!ran).then(|| Note::FormatterInProject(format!("{folder}/{}", self.name)))
    }

    /// Formats `source`, which is `old` or an edit of it.
    pub fn run(&self, source: &Source, old: &Source) -> Result<String, FormatterError> {
        let document = source.document(self.language);
        let formatted = match &self.way {
            Way::Pack => self.ask_pack(source, old)?,
            Way::Command(program, args) => Formatted::Command(
                [program.to_string()].into_iter().chain(with_path(args, document.path)).collect(),
            ),
            Way::Project(formatter) => {
                Formatted::Command(with_path(&formatter.command, document.path).collect())
            }
            Way::Withheld(cause) => return Err(FormatterError::CannotRun(cause.clone())),
        };
        let output = match formatted {
            Formatted::Text(text) => text,
            Formatted::Command(words) => self.pipe(&words, document.text)?,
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
            return Ok(Formatted::Command(with_path(command, &path).collect()));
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

    fn pipe(&self, words: &[String], text: &str) -> Result<String, FormatterError> {
        let Some((program, args)) = words.split_first() else {
            return Err(FormatterError::CannotRun("its command is empty".into()));
        };
        let not_installed = || FormatterError::CannotRun(format!("`{program}` is not installed"));
        let mut command = match self.own_program(program).filter(|_| self.project_programs) {
            Some((own, _)) => Command::new(own),
            None if program.contains(std::path::is_separator) => Command::new(program),
            None => Command::new(process::on_path(program).first().ok_or_else(not_installed)?),
        };
        command.args(args);
        let beside = match self.way {
            Way::Project(formatter) => formatter.runs_beside.as_ref(),
            _ => None,
        };
        // A new file's folder may not be there yet.
        let nearest = || self.file.ancestors().skip(1).find(|folder| folder.is_dir());
        if let Some(folder) =
            beside.and_then(|name| project::folder_with(name, self.file)).or_else(nearest)
        {
            command.current_dir(folder);
        }
        // Formatting can spread a minified file out, but not by this much.
        let limits = Limits { time: TIME_LIMIT, output: 16 * text.len() + (1 << 20) };
        let keep_going = |stdout: &process::Captured| {
            stdout.dropped == 0 && !self.cancelled.load(Ordering::Relaxed)
        };
        let finished =
            process::run(command, text.into(), limits, keep_going).map_err(|error| match error
                .kind()
            {
                io::ErrorKind::NotFound => not_installed(),
                _ => FormatterError::CannotRun(format!("`{program}` cannot run: {error}")),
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

/// The words of a command, with `{path}` filled in.
fn with_path(words: &[String], path: &str) -> impl Iterator<Item = String> {
    words.iter().map(move |word| word.replace("{path}", path))
}
