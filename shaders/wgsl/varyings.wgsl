// The start of the hooked path's `Varyings`. The hooks add theirs, from location 5, and close it.
struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) point: vec2f,
    @location(1) context: vec4f,
    @location(2) @interpolate(flat) region: vec4f,
    // Drivers drop this unless the store scrolls.
    @location(3) @interpolate(flat) scroll: vec4f,
    // The slot, the frame under the notes, and the tint as four 16-bit values.
    @location(4) @interpolate(flat) words: vec4u,
