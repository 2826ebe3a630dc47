//! Tests that cross crates. Pixels come back from a real device, and are compared with arithmetic or with a picture
//! that something else drew. A missing adapter is a failure.
//!
//! The corpus and the reference images are not part of the repository. Set `SPRIGGAN_SHARED` to the folder that holds
//! `corpus/` and `reference-images/`, both to build and to run; without it, their tests are ignored.

#![cfg(test)]

mod allocations;
mod batching;
mod blending;
mod camera_rigs;
mod cameras;
mod cases;
mod color;
mod corpus;
mod costs;
mod counts;
mod culling;
mod custom_shaders;
mod directional;
mod downlevel;
mod editing;
mod effects;
mod entities;
mod extensions;
mod failed_frames;
mod faults;
mod geometry;
mod gpu_clips;
mod gpu_positions;
mod groups;
mod hosts;
mod layers;
mod lights;
mod markers;
mod meshes;
mod mipmaps;
mod multisampling;
mod ordering;
mod ownership;
mod packing;
mod pages;
mod pairs;
mod panels;
mod particles;
mod pixel_art;
mod precision;
mod random_edits;
mod random_sprites;
mod sampling;
mod scene_files;
mod seams;
mod shapes;
mod snapping;
mod spatial;
mod streaming;
mod support;
mod survival;
mod text;
mod texture_arrays;
mod textures;
mod through_textures;
mod tiles;
