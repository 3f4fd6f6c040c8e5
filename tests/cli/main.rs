//! Drives the program as its users do. Each topic is a module.

mod chance;
mod inputs;
mod language;
mod support;
mod usage;
