// The untrimmed picture's size in texels.
fn source_size(frame: Frame) -> vec2f {
    let stored = frame.rect.zw - frame.rect.xy;
    let upright = select(stored, stored.yx, (frame.flags & STORED_SWAPPED) != 0u);
    return max(upright, vec2f(1.0)) / max(frame.trim.zw - frame.trim.xy, vec2f(1e-6));
}

// Where a point of the picture lies in the texture, in texels.
fn locate(frame: Frame, point: vec2f) -> vec2f {
    return texel_of(frame, (point - frame.trim.xy) / max(frame.trim.zw - frame.trim.xy, vec2f(1e-6)));
}
