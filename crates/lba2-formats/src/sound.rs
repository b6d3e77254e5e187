//! Sound samples.
