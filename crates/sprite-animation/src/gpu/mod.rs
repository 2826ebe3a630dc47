//! Loops that a shader plays.
//!
//! When a clip that loops for ever and reports nothing is cued, or a frame of it ends, its sprite joins the clock of all that play that clip
//! at that pace. Its timer and its playhead then stand still. They catch up when the program changes what it plays, and a copy
//! of them does when the program asks.

mod hook;
pub(crate) mod loops;
mod reel;

pub(crate) use self::hook::enable;
