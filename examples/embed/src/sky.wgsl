struct Sky {
    height: f32,
    seconds: f32,
}

@group(0) @binding(0) var<uniform> sky: Sky;

// One triangle that covers the screen, at the far plane.
@vertex
fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(corner & 1u, corner >> 1u)) * 4.0 - 1.0, 1.0, 1.0);
}

// A ribbon with a sharp lower hem, which fades upwards in rays.
fn curtain(point: vec2f, level: f32, phase: f32) -> f32 {
    let hem = level + 0.07 * sin(point.x * 3.0 + phase) + 0.025 * sin(point.x * 7.3 - phase * 1.7);
    let above = hem - point.y;
    let rays = 0.8 + 0.2 * sin(point.x * 45.0 + 4.0 * sin(point.x * 11.0 + phase));
    return smoothstep(-0.03, 0.03, above) * exp(-max(above, 0.0) * 11.0 / rays) * rays;
}

@fragment
fn aurora(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let point = pixel.xy / sky.height;
    let night = mix(vec3f(0.003, 0.005, 0.03), vec3f(0.02, 0.07, 0.16), point.y);
    let green = vec3f(0.04, 0.75, 0.35) * curtain(point, 0.42, sky.seconds * 0.4);
    let violet = vec3f(0.25, 0.05, 0.45) * curtain(point, 0.24, 2.0 - sky.seconds * 0.3);
    return vec4f(night + green + violet, 1.0);
}
