//! Changing a game in place, and putting it back.
