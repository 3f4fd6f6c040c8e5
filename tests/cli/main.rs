//! Drives the program as its users do. Each topic is a module.

mod chance;
mod language;
mod support;
mod usage;
