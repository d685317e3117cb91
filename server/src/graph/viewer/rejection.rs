//! Why a request of the page is not answered.

use axum::http::StatusCode;

use crate::Error;

/// A status, and the reason for a person to read.
pub(super) struct Rejection(pub StatusCode, pub String);

impl From<Error> for Rejection {
    fn from(error: Error) -> Self {
        Self(StatusCode::INTERNAL_SERVER_ERROR, format!("The graph cannot be read: {error}"))
    }
}

pub(super) fn not_found(why: &str) -> Rejection {
    Rejection(StatusCode::NOT_FOUND, why.to_owned())
}
