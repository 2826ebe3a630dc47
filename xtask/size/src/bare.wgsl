struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) tint: vec4f,
}

@group(0) @binding(0) var page: texture_2d<f32>;
@group(0) @binding(1) var nearest: sampler;

@vertex
fn place(
    @builtin(vertex_index) vertex: u32,
    @location(0) centre: vec2f,
    @location(1) side: f32,
    @location(2) turn: f32,
    @location(3) left_and_width: vec2f,
    @location(4) tint: vec4f,
) -> Corner {
    let corner = vec2f(f32(vertex & 1u), f32(vertex >> 1u));
    let at = centre + mat2x2f(cos(turn), sin(turn), -sin(turn), cos(turn)) * (corner - 0.5) * side;
    let uv = vec2f(left_and_width.x + corner.x * left_and_width.y, corner.y);
    return Corner(vec4f(at.x * 2.0 - 1.0, 1.0 - at.y * 2.0, 0.0, 1.0), uv, tint);
}

@fragment
fn shade(in: Corner) -> @location(0) vec4f {
    return textureSample(page, nearest, in.uv) * in.tint;
}
