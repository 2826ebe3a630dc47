// Puts scattered changes in place in an array that is a texture: one point for each texel.

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) words: vec4u,
}

@vertex
fn vertex_main(@location(0) clip: vec2f, @location(1) words: vec4u) -> Point {
    return Point(vec4f(clip, 0.0, 1.0), words);
}

@fragment
fn fragment_main(point: Point) -> @location(0) vec4u {
    return point.words;
}
