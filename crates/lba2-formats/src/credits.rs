//! The end credits in `lba2.hqr`.
