//! The tools over MCP: [`serve_stdio`] or `HttpServer` for a whole server, or [`Handler`] to mount
//! in a host's own.
//!
//! ```
//! use std::sync::Arc;
//!
//! use tenon::mcp::Handler;
//! use tenon::mcp::rmcp::model::*;
//! use tenon::mcp::rmcp::service::RequestContext;
//! use tenon::mcp::rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
//!
//! /// A server with one tool of its own, and Tenon's.
//! struct Host {
//!     tenon: Handler,
//! }
//!
//! impl ServerHandler for Host {
//!     fn get_info(&self) -> ServerConfig {
//!         ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
//!     }
//!
//!     async fn list_tools(
//!         &self,
//!         _page: Option<PaginatedRequestParams>,
//!         _context: RequestContext<RoleServer>,
//!     ) -> Result<ListToolsResult, ErrorData> {
//!         let mut tools = self.tenon.tools();
//!         let no_arguments = object(serde_json::json!({"type": "object"}));
//!         tools.push(Tool::new("greet", "Say hello.", no_arguments));
//!         Ok(ListToolsResult::with_all_items(tools))
//!     }
//!
//!     async fn call_tool(
//!         &self,
//!         request: CallToolRequestParams,
//!         context: RequestContext<RoleServer>,
//!     ) -> Result<CallToolResponse, ErrorData> {
//!         match &*request.name {
//!             "greet" => Ok(CallToolResult::success(vec![ContentBlock::text("Hello.")]).into()),
//!             _ => self.tenon.call_tool(request, context).await,
//!         }
//!     }
//! }
//!
//! # use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # let folder = tempfile::tempdir()?;
//! # let (root, state) = (folder.path(), folder.path().join("state"));
//! # let (mut client, transport) = tokio::io::duplex(4096);
//! # client.write_all(br#"{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"a","version":"1"}}}
//! # {"jsonrpc":"2.0","method":"notifications/initialized"}
//! # {"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"edit","arguments":{"file_path":"a.txt","operation":"create","content":"Hi."}}}
//! # "#).await?;
//! let tenon = tenon::Tenon::builder().root(root).state_dir(state).build()?;
//! let server = Host { tenon: Handler::new(Arc::new(tenon))? }.serve(transport).await?;
//! # let mut replies = BufReader::new(client).lines();
//! # for _ in 0..2 { replies.next_line().await?; }
//! # assert_eq!(std::fs::read_to_string(root.join("a.txt"))?.trim_end(), "Hi.");
//! # Ok(())
//! # }
//! ```

#[cfg(feature = "http")]
mod client;
mod envelope;
mod handler;
#[cfg(feature = "http")]
mod http;
mod instructions;
mod lines;
mod outbox;
mod queue;
#[cfg(test)]
mod tests;
mod transport;

use std::io;
use std::sync::Arc;

use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;
use tokio::io::{AsyncRead, AsyncWrite};

pub use handler::Handler;
#[cfg(feature = "http")]
pub use http::HttpServer;
pub use rmcp;

use crate::Tenon;
use outbox::Outbox;
use transport::Connection;

/// Serves on stdin and stdout. It returns once stdin has closed and every call is answered.
/// The closing of stdin [stops runs](Tenon::stop_runs) for good.
pub fn serve_stdio(tenon: Arc<Tenon>) -> io::Result<()> {
    // One thread polls rmcp's tasks in the order they were spawned, so calls queue as they arrived.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let served = runtime.block_on(async {
        let (input, output) = rmcp::transport::stdio_pipes();
        serve(Handler::alone(Arc::clone(&tenon))?, input, output).await
    });
    // A run that the client cancelled has no reply to wait for, but may still be cleaning up.
    tenon.stop_runs();
    // A read of a terminal cannot be cancelled, so dropping the runtime might wait for ever.
    runtime.shutdown_background();
    served
}

async fn serve(
    handler: Handler,
    input: impl AsyncRead + Send + Unpin + 'static,
    output: impl AsyncWrite + Send + Unpin + 'static,
) -> io::Result<()> {
    let (outbox, writer) = Outbox::start(output);
    let closing = handler.clone();
    let transport = Connection::new(input, outbox, move || closing.close());
    let served = match handler.clone().serve(transport).await {
        Ok(service) => service.waiting().await.map(drop).map_err(io::Error::other),
        Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
        Err(error) => Err(io::Error::other(error)),
    };
    // A cancelled call has no reply to wait for, but may be in the middle of a commit.
    handler.finish().await;
    writer.await.map_err(io::Error::other)?;
    served
}
