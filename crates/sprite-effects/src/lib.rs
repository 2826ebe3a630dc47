//! Flash, dissolve, squash, palette swap, outline and silhouette for Spriggan's sprites.
