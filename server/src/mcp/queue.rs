//! The thread on which calls run, one at a time and in the order they were queued.

use std::io;
use std::sync::{Arc, Mutex, PoisonError, RwLock, mpsc};
use std::thread::Builder;
use std::time::Duration;

type Job = Box<dyn FnOnce(Turn) + Send>;

/// The thread ends when the last clone is dropped and its jobs are done.
#[derive(Clone)]
pub(super) struct Queue {
    jobs: mpsc::Sender<Job>,
    /// Each job shares this while it runs.
    running: Arc<RwLock<()>>,
}

/// A running job's hold on the jobs behind it.
pub(super) struct Turn(Arc<Mutex<Option<mpsc::Receiver<Job>>>>);

impl Queue {
    pub fn start() -> io::Result<Self> {
        let (jobs, queued) = mpsc::channel::<Job>();
        worker().spawn(move || work(queued))?;
        Ok(Self { jobs, running: Arc::default() })
    }

    /// A job that cannot run is dropped, which its caller sees as a closed reply channel.
    pub fn push(&self, job: impl FnOnce(Turn) + Send + 'static) {
        let running = Arc::clone(&self.running);
        let _ = self.jobs.send(Box::new(move |turn| {
            let _running = running.read();
            job(turn);
        }));
    }

    /// Starts a job in its turn, on a thread of its own, so that later ones do not wait for it.
    pub fn push_aside(&self, job: impl FnOnce() + Send + 'static) {
        // Any number may be waiting, so these take no large stack.
        self.push(|_| drop(Builder::new().spawn(job)));
    }

    /// Runs a job once the earlier ones have ended, those that passed their turn on too.
    pub fn push_last(&self, job: impl FnOnce() + Send + 'static) {
        let running = Arc::clone(&self.running);
        let _ = self.jobs.send(Box::new(move |_| {
            drop(running.write());
            job();
        }));
    }
}

impl Turn {
    /// Passes the turn on after `delay`, unless the result has been dropped by then.
    pub fn pass_on_after(self: Arc<Self>, delay: Duration) -> mpsc::Sender<()> {
        let (ending, ended) = mpsc::channel();
        _ = Builder::new().spawn(move || {
            if ended.recv_timeout(delay) == Err(mpsc::RecvTimeoutError::Timeout) {
                self.pass_on();
            }
        });
        ending
    }

    /// Lets the later jobs go ahead, on a new thread. If none can be had, they wait.
    pub fn pass_on(&self) {
        let mut held = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (hand, taken) = mpsc::channel();
        if held.is_some() && worker().spawn(move || taken.recv().map(work)).is_ok() {
            let _ = held.take().map(|queued| hand.send(queued));
        }
    }
}

/// Runs jobs, until there are no more or one passes its turn on.
fn work(mut queued: mpsc::Receiver<Job>) {
    while let Ok(job) = queued.recv() {
        let held = Arc::new(Mutex::new(Some(queued)));
        job(Turn(Arc::clone(&held)));
        let Some(rest) = held.lock().unwrap_or_else(PoisonError::into_inner).take() else { return };
        queued = rest;
    }
}

/// With this much stack the engine need not make its own for each call.
fn worker() -> Builder {
    Builder::new().name("tenon-calls".into()).stack_size(tenon_engine::STACK_SIZE)
}
