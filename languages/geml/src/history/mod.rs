//! The `.gemlhistory` sidecar, as functions from text to text.
//!
//! A sidecar holds the newest version of a document in full (a *keyframe*), and for each revision
//! a patch that leads back to its parent. [`Sidecar`] reads one and [`record`] adds to one.

mod blocks;
mod diff;
mod error;
mod lines;
mod patch;
mod record;
mod sidecar;
mod spelling;
mod units;
mod versions;

pub use error::HistoryError;
pub use record::{Recorded, record, record_as};
pub use sidecar::{Revision, Sidecar};
pub use spelling::Spelling;
