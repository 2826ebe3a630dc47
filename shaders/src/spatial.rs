//! The pieces of the 3D scene.
