//! The project commands.
