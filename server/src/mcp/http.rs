//! The tools over streamable HTTP, for several clients at once.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{Method, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use rmcp::transport::streamable_http_server::session::local::LocalSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use subtle::ConstantTimeEq;

use super::Handler;
use crate::loopback::Loopback;
use crate::{REQUEST_LIMIT_MIB, Tenon};

const PATH: &str = "/mcp";
/// An agent may wait long for its user, and not every client starts a new session by itself.
const IDLE_SESSION: Duration = Duration::from_secs(24 * 60 * 60);

/// An MCP server on `127.0.0.1`, behind a bearer token.
pub struct HttpServer {
    loopback: Loopback,
    token: String,
}

impl HttpServer {
    /// Listens. Port 0 takes any free one, and with no `token` a random one is made.
    pub fn bind(port: u16, token: Option<String>) -> io::Result<Self> {
        let token = token.unwrap_or_else(|| uuid::Uuid::new_v4().simple().to_string());
        if token.is_empty() || !token.bytes().all(|byte| byte.is_ascii_graphic()) {
            let cause = "a token is made of printable ASCII characters, with no space";
            return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
        }
        Ok(Self { loopback: Loopback::bind(port)?, token })
    }

    /// The address for a client.
    pub fn url(&self) -> String {
        self.loopback.url(PATH)
    }

    /// What each request carries, as `Authorization: Bearer TOKEN`.
    pub fn token(&self) -> &str {
        &self.token
    }

    /// Answers requests until the process ends. It returns only if it cannot start.
    pub fn serve(&self, tenon: Arc<Tenon>) -> io::Result<()> {
        // All clients share its one queue, so calls apply in the order that they arrived.
        let handler = Handler::alone(tenon)?;
        let mut sessions = LocalSessionManager::default();
        sessions.session_config.keep_alive = Some(IDLE_SESSION);
        // A client drops the connection of a stream once it has its reply, and would seem another.
        let config = StreamableHttpServerConfig::default()
            .with_json_response(true)
            .with_max_request_body_bytes(REQUEST_LIMIT_MIB << 20);
        let service =
            StreamableHttpService::new(move || Ok(handler.clone()), sessions.into(), config);
        let token: Arc<str> = self.token.as_str().into();
        let routes =
            Router::new().route_service(PATH, service).layer(middleware::from_fn(confirm_end));
        self.loopback.serve(routes.layer(middleware::from_fn_with_state(token, require_token)))
    }
}

/// rmcp answers the end of a session with 202, which the official clients take for a failure.
async fn confirm_end(request: Request, next: Next) -> Response {
    let is_end = request.method() == Method::DELETE;
    let mut response = next.run(request).await;
    if is_end && response.status() == StatusCode::ACCEPTED {
        *response.status_mut() = StatusCode::NO_CONTENT;
    }
    response
}

async fn require_token(State(token): State<Arc<str>>, request: Request, next: Next) -> Response {
    let given = request.headers().get(header::AUTHORIZATION).and_then(|it| it.to_str().ok());
    let is_known = given.and_then(|it| it.split_once(' ')).is_some_and(|(scheme, given)| {
        scheme.eq_ignore_ascii_case("Bearer")
            && given.trim().as_bytes().ct_eq(token.as_bytes()).into()
    });
    if is_known {
        return next.run(request).await;
    }
    let why = "send `Authorization: Bearer TOKEN`, with TENON_HTTP_TOKEN or the token that the server printed";
    (StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, "Bearer")], why).into_response()
}
