//! Drives the program as its users do. Each topic is a module.

mod chance;
mod files;
mod inputs;
mod language;
mod outputs;
mod pictures;
mod replay;
mod run;
mod support;
mod usage;
