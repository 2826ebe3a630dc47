//! Draws a hecs world with Spriggan.
