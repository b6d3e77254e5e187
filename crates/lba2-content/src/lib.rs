//! Little Big Adventure 2 games as projects of source files.
