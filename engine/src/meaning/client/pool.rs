//! The running servers: one for each project and family of languages, started on first use.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError, Weak};
use std::time::{Duration, Instant};

use super::commands::{Candidate, ServerOptions};
use super::session::Session;
use crate::meaning::fault::{Fault, Patience, ServerFault};
use crate::meaning::files::Files;
use crate::packs::Language;
use crate::read::RootedPath;

/// A server that has been ended this many times in a row is left alone for a while.
const MOST_FAILURES: usize = 3;
const REST: Duration = Duration::from_secs(60);
const WATCH_INTERVAL: Duration = Duration::from_millis(250);

/// A folder, and the names of the servers that may work on it.
type Key = (RootedPath, String);

/// What one server works on.
#[derive(Clone)]
pub(crate) struct Project {
    pub folder: RootedPath,
    pub language: Arc<Language>,
}

impl Project {
    /// `None` where the language has no server.
    pub fn of(files: &dyn Files, path: &RootedPath, language: &Arc<Language>) -> Option<Self> {
        let servers = &language.description().servers;
        let is_marked = |folder: &RootedPath| {
            let mut markers = servers.iter().flat_map(|server| &server.project_files);
            markers.any(|name| folder.absolute().join(name).is_file())
        };
        let above = path.absolute().ancestors().skip(1).take_while(|_| !servers.is_empty());
        let above: Vec<_> =
            above.map_while(|folder| files.roots().resolve_path(folder).ok()).collect();
        let folder = above.iter().rfind(|folder| is_marked(folder)).or(above.last())?;
        Some(Self { folder: folder.clone(), language: Arc::clone(language) })
    }

    /// Two projects with the same key have the same server.
    pub fn key(&self) -> Key {
        let names = self.language.description().servers.iter().map(|server| server.name.as_str());
        (self.folder.clone(), names.collect::<Vec<_>>().join(" or "))
    }
}

#[derive(Default)]
struct PooledServer {
    session: Option<Session>,
    /// The programs to try if this one does not get through its greeting.
    untried: VecDeque<Candidate>,
    last_use: Option<Instant>,
    /// How often in a row its server was ended, and the last such fault.
    failures: (usize, String),
    /// The server that was started last.
    name: String,
    is_watched: bool,
}

pub(crate) struct Servers {
    pub options: ServerOptions,
    slots: Mutex<HashMap<Key, Arc<Mutex<PooledServer>>>>,
}

impl Servers {
    pub fn new(options: ServerOptions) -> Self {
        Self { options, slots: Mutex::default() }
    }

    /// Runs `question` on the project's server, once that knows the disk as it is.
    pub fn ask<T>(
        &self,
        files: &dyn Files,
        project: &Project,
        patience: &Patience<'_>,
        question: impl FnOnce(&mut Session) -> Result<T, Fault>,
    ) -> Result<T, ServerFault> {
        let mut slots = self.slots.lock().unwrap_or_else(PoisonError::into_inner);
        let shared = Arc::clone(slots.entry(project.key()).or_default());
        drop(slots);
        let mut slot = lock(&shared, patience)
            .map_err(|fault| ServerFault { server: project.key().1, fault })?;
        let (count, cause) = &slot.failures;
        if *count >= MOST_FAILURES && slot.last_use.is_some_and(|at| at.elapsed() < REST) {
            let cause = format!("{cause}. After {count} such faults it rests for a minute");
            return Err(ServerFault { server: slot.name.clone(), fault: Fault::Ended(cause) });
        }
        let mut answer = slot.prepare(files, project, &self.options, patience).and_then(question);
        if let Some(session) = &slot.session
            && matches!(answer, Err(Fault::Late(_)))
        {
            // The request was sent a moment after the wait began.
            session.end_if_silent(self.options.request_time.mul_f32(0.9));
            answer = session.ending().map_or(answer, |cause| Err(Fault::Ended(cause)));
        }
        match &answer {
            Err(Fault::Ended(cause)) => {
                (slot.session, slot.failures) = (None, (slot.failures.0 + 1, cause.clone()))
            }
            Ok(_) => slot.failures = Default::default(),
            Err(_) => {}
        }
        slot.last_use = Some(Instant::now());
        if slot.session.is_some() && !slot.is_watched {
            let (slot_to_watch, options) = (Arc::downgrade(&shared), self.options.clone());
            slot.is_watched =
                std::thread::Builder::new().spawn(move || watch(&slot_to_watch, &options)).is_ok();
        }
        answer.map_err(|fault| ServerFault { server: slot.name.clone(), fault })
    }
}

impl PooledServer {
    fn prepare(
        &mut self,
        files: &dyn Files,
        project: &Project,
        options: &ServerOptions,
        patience: &Patience<'_>,
    ) -> Result<&mut Session, Fault> {
        loop {
            if self.session.is_none() {
                self.find_candidates(project, options)?;
                self.start_next(files, project)?;
            }
            let session = self.session.as_mut().ok_or(Fault::Unsupported)?;
            match session.finish_greeting(patience) {
                Err(Fault::Ended(_)) if !self.untried.is_empty() => {
                    self.start_next(files, project)?;
                    continue;
                }
                greeted => greeted?,
            }
            if let Some(cause) = session.ending() {
                return Err(Fault::Ended(cause));
            }
            session.close_if_crowded(files)?;
            session.catch_up(files)?;
            if !session.is_outdated {
                break;
            }
            self.session = None;
            patience.next_nap()?;
        }
        self.session.as_mut().ok_or(Fault::Unsupported)
    }

    fn find_candidates(&mut self, project: &Project, options: &ServerOptions) -> Result<(), Fault> {
        let servers = &project.language.description().servers;
        self.untried = options.candidates_among(servers).into();
        if !self.untried.is_empty() {
            return Ok(());
        }
        let wanted = servers
            .iter()
            .find(|server| options.commands.get(&server.name).is_some_and(|it| !it.is_empty()));
        let Some(server) = wanted.or(servers.iter().find(|server| !options.is_off(server))) else {
            self.name = project.key().1;
            return Err(Fault::TurnedOff);
        };
        self.name.clone_from(&server.name);
        Err(Fault::Missing(match options.commands.get(&server.name).and_then(|it| it.first()) {
            Some(program) => format!("the settings name `{program}`"),
            None => server.install.clone(),
        }))
    }

    fn start_next(&mut self, files: &dyn Files, project: &Project) -> Result<(), Fault> {
        self.session = None;
        while let Some(candidate) = self.untried.pop_front() {
            self.name.clone_from(&candidate.server.name);
            let started = Session::start(
                files,
                (&candidate.server, candidate.command()),
                (&project.folder, &project.language),
            );
            if started.is_ok() || self.untried.is_empty() {
                self.session = Some(started?);
                break;
            }
        }
        Ok(())
    }
}

fn lock<'a>(
    slot: &'a Mutex<PooledServer>,
    patience: &Patience<'_>,
) -> Result<MutexGuard<'a, PooledServer>, Fault> {
    loop {
        match slot.try_lock() {
            Ok(slot) => return Ok(slot),
            Err(TryLockError::Poisoned(poisoned)) => {
                // The server may have been left with texts that are not on disk.
                let mut guard = poisoned.into_inner();
                guard.session = None;
                slot.clear_poison();
                return Ok(guard);
            }
            Err(TryLockError::WouldBlock) => std::thread::sleep(patience.next_nap()? / 10),
        }
    }
}

/// Ends a slot's server once it hangs or has been idle for long. The next call names a hung one.
fn watch(slot: &Weak<Mutex<PooledServer>>, options: &ServerOptions) {
    loop {
        std::thread::sleep(WATCH_INTERVAL);
        let Some(slot) = slot.upgrade() else { return };
        let Ok(mut slot) = slot.try_lock() else { continue };
        if slot.last_use.is_some_and(|at| at.elapsed() >= options.idle_time) {
            slot.session = None;
        }
        let Some(session) = &slot.session else {
            slot.is_watched = false;
            return;
        };
        session.end_if_silent(options.request_time);
    }
}
