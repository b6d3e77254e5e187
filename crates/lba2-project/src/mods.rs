//! Mod files on disk.
