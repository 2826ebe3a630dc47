//! Spriggan's billboard systems, as plain data.
