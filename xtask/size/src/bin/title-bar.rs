//! The same window as `window`, built with a title bar of its own for Wayland.

#[path = "window.rs"]
mod window;

fn main() -> spriggan_size::Result {
    window::main()
}
