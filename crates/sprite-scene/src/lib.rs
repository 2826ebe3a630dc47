//! Spriggan's 2D layers in a 3D scene: depth and world anchors.
