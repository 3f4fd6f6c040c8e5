//! Bytes to and from patterns, rules and pictures.

pub mod picture;
pub mod table;
