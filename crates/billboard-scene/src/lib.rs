//! Draws Spriggan's billboards, in a scene or in a host's pass.
