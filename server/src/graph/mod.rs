//! The code graph.

pub mod scip;
