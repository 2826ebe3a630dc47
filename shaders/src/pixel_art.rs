//! The pieces for text and pixel art.
