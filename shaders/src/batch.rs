//! The pieces of the batcher.
