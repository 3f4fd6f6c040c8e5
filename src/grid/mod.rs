//! The shared engine: the stores, and the choice among them.
