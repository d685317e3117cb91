//! Tells apart the clients that share an HTTP server.

use std::hash::{DefaultHasher, Hash, Hasher};

use axum::extract::ConnectInfo;
use axum::http::request::Parts;
use rmcp::RoleServer;
use rmcp::service::RequestContext;
use rmcp::transport::common::http_header::HEADER_SESSION_ID;

use crate::loopback::Connection;

/// Who sent a request over HTTP: its session. A revision with no sessions has only the connection,
/// and the name that the client gives, to go by.
pub(super) fn client_of(context: &RequestContext<RoleServer>) -> Option<u64> {
    let (request, mut client) = (context.extensions.get::<Parts>()?, DefaultHasher::new());
    match request.headers.get(HEADER_SESSION_ID) {
        Some(session) => session.hash(&mut client),
        None => {
            request.extensions.get::<ConnectInfo<Connection>>().map(|it| &it.0).hash(&mut client);
            context.meta.client_info().map(|it| (it.name, it.version)).hash(&mut client);
        }
    }
    Some(client.finish())
}
