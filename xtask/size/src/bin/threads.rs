//! The same world as `ecs`, built to use threads.

#[path = "ecs.rs"]
mod ecs;

fn main() -> spriggan_size::Result {
    ecs::main()
}
