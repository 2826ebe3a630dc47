// Lays a picture over a viewport of its own size.

@group(0) @binding(0) var picture: texture_2d<f32>;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn vertex_main(@builtin(vertex_index) corner: u32) -> Corner {
    let uv = vec2f(vec2u(corner & 1u, corner >> 1u)) * 2.0;
    return Corner(vec4f(uv * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0), uv);
}

@fragment
fn fragment_main(in: Corner) -> @location(0) vec4f {
    return textureLoad(picture, vec2u(in.uv * vec2f(textureDimensions(picture))), 0);
}
