//! Spriggan's immediate-mode batcher: any sprites with any textures, each frame.
