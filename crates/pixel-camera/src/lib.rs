//! A pixel-perfect camera for Spriggan.
