//! A tool with its types erased, for callers that speak JSON.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use serde_json::{Map, Value};

use super::schema::{Described, describe};
use super::{Call, Effect, Family, Format, IntendedWrite, Reply, Spelling, Tool, arguments};
use crate::{Error, Tenon};

/// One tool, as the MCP server and the command line see it.
#[derive(Clone)]
pub struct Entry {
    /// See [`Tool::NAME`].
    pub name: &'static str,
    /// See [`Tool::EFFECT`].
    pub effect: Effect,
    /// See [`Tool::FAMILY`].
    pub family: Family,
    /// See [`Tool::SPELLING`].
    pub spelling: Spelling,
    pub(crate) may_be_long: bool,
    pub(crate) is_listed: fn(&Tenon) -> bool,
    describe: fn() -> Described,
    described: OnceLock<Described>,
    call: fn(&Entry, &Tenon, Map<String, Value>, &Call, Format) -> Reply,
}

impl Entry {
    /// The entry for `T`. Its schema is made on first use.
    pub fn of<T: Tool>() -> Self {
        Self {
            name: T::NAME,
            effect: T::EFFECT,
            family: T::FAMILY,
            spelling: T::SPELLING,
            may_be_long: T::MAY_BE_LONG,
            is_listed: T::is_listed,
            describe: describe::<T>,
            described: OnceLock::new(),
            call: call_with_json::<T>,
        }
    }

    /// What the tool does, for an agent or a person.
    pub fn description(&self) -> &str {
        &self.described.get_or_init(self.describe).description
    }

    /// The JSON Schema of the arguments, in the subset that every client reads.
    pub fn schema(&self) -> &Arc<Map<String, Value>> {
        &self.described.get_or_init(self.describe).schema
    }

    /// Calls the tool. Bad arguments, a refusal and a panic each become a reply.
    pub fn call(
        &self,
        tenon: &Tenon,
        arguments: Map<String, Value>,
        call: &Call,
        format: Format,
    ) -> Reply {
        let mut reply = (self.call)(self, tenon, arguments, call, format);
        // JSON has no place for a remark, and other families may reply with a file's own text.
        if self.family == Family::EDIT && !reply.text.starts_with('{') {
            for warning in tenon.warnings_not_in(&reply.text) {
                reply.text += &format!("\n{warning}");
            }
        }
        reply
    }
}

impl Family {
    /// The families that these tools make up, in the order that they first appear.
    pub fn names(tools: &[Entry]) -> Vec<&'static str> {
        let mut names = Vec::new();
        for name in tools.iter().filter_map(|entry| entry.family.name()) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    /// Checks that each of the `chosen` families has one of these tools.
    pub fn check(chosen: &[String], tools: &[Entry]) -> Result<(), Error> {
        let known = Self::names(tools);
        match chosen.iter().find(|name| !known.contains(&name.as_str())) {
            Some(name) => Err(Error::UnknownFamily { name: name.clone(), known }),
            None => Ok(()),
        }
    }
}

fn call_with_json<T: Tool>(
    entry: &Entry,
    tenon: &Tenon,
    arguments: Map<String, Value>,
    call: &Call,
    format: Format,
) -> Reply {
    let run = || {
        if let Some(family) = tenon.unchosen_family(entry) {
            return Err(Error::OtherFamily { tool: T::NAME, family });
        }
        let writes = T::EFFECT == Effect::Writes && !tenon.read_only;
        let intended_write =
            if writes { T::intended_write(&arguments) } else { IntendedWrite::default() };
        let result = arguments::read::<T>(arguments, entry.schema())
            .map_err(Error::from)
            .and_then(|arguments| tenon.call_with(arguments, call));
        // The engine has recorded its own refusals.
        if result.as_ref().is_err_and(|error| !matches!(error, Error::Refused(_))) {
            let IntendedWrite { paths, content } = intended_write;
            tenon.editor().record_refusal(&paths, content, call.client);
        }
        result
    };
    catch_unwind(AssertUnwindSafe(|| T::reply(run(), format)))
        .unwrap_or_else(|panic| T::reply(Err(Error::Internal(panic_message(&*panic))), format))
}

fn panic_message(panic: &(dyn Any + Send)) -> String {
    let literal = panic.downcast_ref::<&str>().copied();
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    literal.or(formatted).unwrap_or("a panic with no message").to_owned()
}
