//! How a tool is defined: an arguments type that implements [`Tool`].
//!
//! The type's doc comment is the tool's description, and each field's doc comment describes an
//! argument. The schema, the MCP entry and the subcommand all derive from it, through [`Entry`].

mod arguments;
#[cfg(feature = "graph")]
mod bare_reply;
mod constructors;
mod entry;
mod family;
mod intended_write;
mod other_names;
mod reply;
mod schema;

use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

pub use crate::error::ArgumentError;
pub(crate) use arguments::nearest;
#[cfg(feature = "graph")]
pub(crate) use bare_reply::bare_reply;
pub(crate) use constructors::constructors;
pub use entry::Entry;
pub use family::Family;
pub(crate) use intended_write::IntendedWrite;
pub(crate) use other_names::spellings_of;
pub use reply::{Format, Reply, Status};
pub(crate) use reply::{displayed_as_json, json};

use crate::{Error, Tenon};

/// A tool's arguments, and what the tool does with them.
pub trait Tool: DeserializeOwned + JsonSchema + 'static {
    /// The name over MCP, in snake case. The subcommand is the same in kebab case.
    const NAME: &'static str;
    /// What a call can do.
    const EFFECT: Effect;
    /// The family that lists it.
    const FAMILY: Family = Family::EDIT;
    /// How the subcommand takes the arguments.
    const SPELLING: Spelling;
    /// Whether a call that only reads can take long, so that later calls should not wait for it.
    const MAY_BE_LONG: bool = false;
    /// The most bytes in a reply's text.
    const REPLY_LIMIT: usize = 16_000;

    /// The typed result. `Display` gives the reply's text, in colour for `{:#}`, and `Serialize`
    /// gives its JSON object.
    type Output: Display + Serialize;

    /// Does the work, blocking until it is done.
    fn run(self, tenon: &Tenon, call: &Call) -> Result<Self::Output, Error>;

    /// Whether the tool is on offer just now.
    fn is_offered(_tenon: &Tenon) -> bool {
        true
    }

    /// Whether the tool is listed just now. One that is on offer can be called without that.
    fn is_listed(tenon: &Tenon) -> bool {
        Self::is_offered(tenon)
    }

    /// What a call with these arguments means to write, even if they cannot be read.
    #[doc(hidden)]
    fn intended_write(arguments: &Map<String, Value>) -> IntendedWrite {
        IntendedWrite::on_named_file(arguments)
    }

    /// Words a result. A family with its own result shape or error signal overrides this.
    fn reply(result: Result<Self::Output, Error>, format: Format) -> Reply {
        match result {
            Ok(output) => Reply::done(&output, format, Self::REPLY_LIMIT),
            Err(error) => Reply::failed(&error, Self::EFFECT, format, Self::REPLY_LIMIT),
        }
    }
}

/// What a call can do. It decides the tool's annotations, and how the server schedules it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effect {
    /// It writes nothing, so a read-only server offers it.
    Reads,
    /// It changes files.
    Writes,
    /// It runs a program. It starts after earlier calls, and later ones do not wait for it.
    Runs,
}

/// How a subcommand takes a tool's arguments. Any that is not named here is a `--kebab-case` flag.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Spelling {
    /// The arguments that go by position, in order.
    pub positional: &'static [&'static str],
    /// The arguments that can come from a file or stdin too.
    pub long_text: &'static [&'static str],
}

impl Spelling {
    /// These arguments go by position, and those can come from a file.
    pub const fn new(
        positional: &'static [&'static str],
        long_text: &'static [&'static str],
    ) -> Self {
        Self { positional, long_text }
    }
}

/// What a running call shares with its caller.
#[derive(Default)]
#[non_exhaustive]
pub struct Call {
    /// The caller sets this to stop the call. A call that stops changes nothing.
    pub cancelled: Arc<AtomicBool>,
    /// Hears how a long call is getting on.
    pub on_progress: Option<Box<dyn Fn(String) + Send + Sync>>,
    /// Who calls, where several share a server.
    pub(crate) client: Option<u64>,
    /// Lets later calls go ahead, where the caller keeps them in a queue.
    pub(crate) on_wait: Option<Box<dyn Fn() + Send + Sync>>,
}

impl Call {
    /// Tells the caller, if it listens, how the call is getting on.
    pub fn report_progress(&self, message: impl Into<String>) {
        if let Some(listener) = &self.on_progress {
            listener(message.into());
        }
    }

    /// What the engine calls while it waits for a language server, with no file locked.
    pub(crate) fn waiting(&self) -> impl Fn(String) {
        |message| {
            self.on_wait.iter().for_each(|step_aside| step_aside());
            self.report_progress(message);
        }
    }

    pub(crate) fn engine_run(&self, dry_run: bool) -> tenon_engine::Run {
        let mut run = tenon_engine::Run::default();
        (run.dry_run, run.cancelled) = (dry_run, Arc::clone(&self.cancelled));
        run.client = self.client;
        run
    }
}
