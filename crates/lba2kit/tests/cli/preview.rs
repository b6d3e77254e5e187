//! The preview commands.
