//! Nine-slice panels for Spriggan.
