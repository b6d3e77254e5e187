//! The HQR archives of Little Big Adventure 2 and their LZ codecs.
