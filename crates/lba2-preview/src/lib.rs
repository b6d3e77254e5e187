//! Pictures and sound of Little Big Adventure 2 effects.
