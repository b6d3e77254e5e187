//! An indexed-colour renderer that matches the Little Big Adventure 2 engine.
