//! The hqr commands.
