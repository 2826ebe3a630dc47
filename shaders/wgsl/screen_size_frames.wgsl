// In multiples of its look's size.
fn screen_size_picture(slot: u32) -> vec2f {
    return screen_size_of_frame(slot);
}
