//! The same clip as `animation`, built to play loops in a shader.

#[path = "animation.rs"]
mod animation;

fn main() -> spriggan_size::Result {
    animation::main()
}
