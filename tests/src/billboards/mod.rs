//! Billboards.
