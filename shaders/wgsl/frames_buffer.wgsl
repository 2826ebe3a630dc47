@group(0) @binding(0) var<storage> frames: array<Frame>;

fn load_frame(index: u32) -> Frame {
    return frames[index];
}
