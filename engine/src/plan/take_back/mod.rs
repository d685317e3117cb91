//! Takes one change back, inside the items in which it was made, and keeps the changes since.
//!
//! 1. [`hunk`] compares the texts on each side of the change, item by item. Each hunk has a *home*:
//!    the innermost item that holds it.
//! 2. [`follow`] moves the hunks through every later version that the journal holds. At each step
//!    [`pairing`] says what became of the home, [`scope`] aligns the lines of that item alone, and
//!    [`carry`] finds the hunk among them.
//! 3. The hunks that reach the present text are the splices. Any doubt on the way is a [`Conflict`].
//!
//! ```text
//! left by the change      later                   result
//! [dev]                   [test]                  [test]
//! debug = true            debug = true            debug = true
//!                         [dev]                   [dev]
//!                         debug = true            debug = false
//! ```
//!
//! The journal's stored patches only rebuild the versions. They are found by comparing bytes, and
//! here one would say that `dev` became `test`, and that a new `[dev]` came below.

mod carry;
mod conflict;
mod context;
mod distant;
mod edges;
mod follow;
mod hunk;
mod item;
#[cfg(test)]
mod model;
mod outline;
mod pairing;
mod reliance;
mod scope;
mod sequence;
mod spacing;
#[cfg(test)]
mod tests;
mod trail;
mod words;

pub(crate) use conflict::Conflict;
pub(crate) use follow::{Version, take_back};
pub(crate) use item::with_item_restored;
pub(crate) use pairing::Step;
pub(crate) use trail::{Altered, Trail};
