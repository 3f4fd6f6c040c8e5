//! Runs rhai hooks in a sandbox.
