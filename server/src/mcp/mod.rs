//! The tools over MCP: [`serve_stdio`] for a whole server, or [`Handler`] to mount in a host's own.

mod envelope;
mod handler;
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

use crate::Tenon;

/// Serves on stdin and stdout. It returns once stdin has closed and every call is answered.
pub fn serve_stdio(tenon: Arc<Tenon>) -> io::Result<()> {
    // One thread polls rmcp's tasks in the order they were spawned, so calls queue as they arrived.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let served = runtime.block_on(async {
        let (input, output) = rmcp::transport::stdio_pipes();
        serve(Handler::new(tenon)?, input, output).await
    });
    // A read of a terminal cannot be cancelled, so dropping the runtime might wait for ever.
    runtime.shutdown_background();
    served
}

async fn serve(
    handler: Handler,
    input: impl AsyncRead + Send + Unpin + 'static,
    output: impl AsyncWrite + Send + Unpin + 'static,
) -> io::Result<()> {
    let (transport, writer) = transport::connect(input, output);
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
