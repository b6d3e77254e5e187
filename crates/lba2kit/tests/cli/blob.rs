//! The blob commands.
