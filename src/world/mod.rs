//! The only step loop.
