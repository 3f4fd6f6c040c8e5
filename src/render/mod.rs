//! A world to a frame.
