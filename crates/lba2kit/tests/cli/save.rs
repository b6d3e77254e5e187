//! The save commands.
