//! The names of the videos.
