//! Palettes and the colour tables that shade and blend them.
