//! A small 3D scene for Spriggan: cameras, lights, fog and plain meshes.
