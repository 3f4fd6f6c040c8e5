//! Text to a tree. The only user of pest.

pub mod tree;
