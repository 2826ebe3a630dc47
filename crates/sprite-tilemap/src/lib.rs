//! Tile maps for Spriggan, with Tiled and LDtk readers.
