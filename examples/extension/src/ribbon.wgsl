struct Ribbon {
    origin: vec2f,
    // To clip space.
    x_axis: vec2f,
    y_axis: vec2f,
    translation: vec2f,
    tint: u32,
    frame: u32,
    last_point: u32,
    width: f32,
    opacity: f32,
}

@group(1) @binding(0) var<uniform> ribbon: Ribbon;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) point: vec2f,
}

@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32) -> Varyings {
    // Two triangles join each point to the next.
    let corner = array(0u, 1u, 2u, 2u, 1u, 3u)[vertex % 6u];
    let index = vertex / 6u + corner / 2u;
    let side = f32(corner % 2u);

    let along = points(min(index + 1u, ribbon.last_point)) - points(max(index, 1u) - 1u);
    let across = vec2f(-along.y, along.x) / max(length(along), 1e-6);
    let position = (points(index) - ribbon.origin) + across * ribbon.width * (side - 0.5);
    let clip = ribbon.x_axis * position.x + ribbon.y_axis * position.y + ribbon.translation;
    return Varyings(vec4f(clip, 0.0, 1.0), vec2f(f32(index) / f32(ribbon.last_point), side));
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
    let tint = from_srgb(unpack4x8unorm(ribbon.tint));
    return atlas_color(ribbon.frame, saturate(in.point)) * vec4f(tint.rgb, 1.0) * tint.a * ribbon.opacity;
}
