//! Projects and games held in memory.

mod archive_rules;
mod cache;
mod effect_rules;
mod fixture;
mod manual;
mod rename;
mod replay;
mod scene_rules;
