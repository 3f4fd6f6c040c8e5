//! A tree to a model.
