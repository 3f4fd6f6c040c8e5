//! Steps one block of cells, given its halo.
