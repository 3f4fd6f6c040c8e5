//! Compiled actions.
