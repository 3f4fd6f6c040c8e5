//! Drives the program as its users do. Each topic is a module.

mod chance;
mod compare;
mod files;
mod grading;
mod inputs;
mod language;
mod outputs;
mod pictures;
mod replay;
mod run;
mod support;
mod sweep;
mod usage;
mod warnings;
