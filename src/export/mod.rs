//! Pictures and tables of a run, as bytes.

mod series;
