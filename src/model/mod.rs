//! A compiled file.
