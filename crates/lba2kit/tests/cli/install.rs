//! The install commands.
