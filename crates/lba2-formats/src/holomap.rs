//! The places and views of `holomap.hqr`.
