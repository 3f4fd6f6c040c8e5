//! A command in, an outcome out.
