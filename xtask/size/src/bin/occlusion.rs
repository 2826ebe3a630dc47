//! The same layer as `cull`, built to leave out hidden sprites too.

#[path = "cull.rs"]
mod cull;

fn main() -> spriggan_size::Result {
    cull::main()
}
