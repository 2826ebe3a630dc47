//! The hook of directional clips.
