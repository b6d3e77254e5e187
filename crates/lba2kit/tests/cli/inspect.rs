//! The inspect commands.
