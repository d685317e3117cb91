//! A host that serves tools of its own beside Tenon's, over HTTP. It prints its address and token.
//!
//! These are the three tools that MCP's conformance suite calls on any server.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;
use tenon::mcp::HttpServer;
use tenon::tool::{Call, Effect, Spelling, Tool};
use tenon::{Error, Tenon};

/// Says something.
#[derive(Deserialize, JsonSchema)]
struct Speak {}

impl Tool for Speak {
    const NAME: &str = "test_simple_text";
    const EFFECT: Effect = Effect::Reads;
    const SPELLING: Spelling = Spelling::new(&[], &[]);
    type Output = &'static str;

    fn run(self, _: &Tenon, _: &Call) -> Result<Self::Output, Error> {
        Ok("Hello.")
    }
}

/// Fails.
#[derive(Deserialize, JsonSchema)]
struct Fail {}

impl Tool for Fail {
    const NAME: &str = "test_error_handling";
    const EFFECT: Effect = Effect::Reads;
    const SPELLING: Spelling = Spelling::new(&[], &[]);
    type Output = &'static str;

    fn run(self, _: &Tenon, _: &Call) -> Result<Self::Output, Error> {
        Err(Error::Failed("this tool always fails".to_owned()))
    }
}

/// Reports three steps.
#[derive(Deserialize, JsonSchema)]
struct Count {}

impl Tool for Count {
    const NAME: &str = "test_tool_with_progress";
    const EFFECT: Effect = Effect::Reads;
    const SPELLING: Spelling = Spelling::new(&[], &[]);
    type Output = &'static str;

    fn run(self, _: &Tenon, call: &Call) -> Result<Self::Output, Error> {
        ["One", "Two", "Three"].into_iter().for_each(|step| call.report_progress(step));
        Ok("Done.")
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let tenon = Tenon::builder().read_only(true).tool::<Speak>().tool::<Fail>().tool::<Count>();
    let server = HttpServer::bind(0, None)?;
    println!("{}\nAuthorization: Bearer {}", server.url(), server.token());
    Ok(server.serve(Arc::new(tenon.build()?))?)
}
