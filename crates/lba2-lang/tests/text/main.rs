//! The text forms, through their public functions.

mod laws;
