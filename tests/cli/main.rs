//! Drives the program as its users do. Each topic is a module.

mod support;
mod usage;
