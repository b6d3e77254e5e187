//! Holomap.
