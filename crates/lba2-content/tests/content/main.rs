//! Projects and games held in memory.

mod archive_rules;
mod effect_rules;
mod fixture;
mod manual;
mod rename;
mod scene_rules;
