//! Tilemaps.
