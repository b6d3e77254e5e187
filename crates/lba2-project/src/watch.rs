//! Following changes to a project.
