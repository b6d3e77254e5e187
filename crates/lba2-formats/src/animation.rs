//! The key frames of `anim.hqr`.
