//! A deterministic simulation of Little Big Adventure 2 that matches the engine.
