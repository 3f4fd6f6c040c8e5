//! An indexed-colour picture.
