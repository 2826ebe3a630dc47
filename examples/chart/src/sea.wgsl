// `height` in places.rs is the same sum.
fn height(start: vec2f) -> f32 {
    var point = start / 130.0;
    var sum = -0.22;
    var weight = 0.5;
    for (var octave = 0; octave < 9; octave++) {
        sum += weight * sin(point.x + 1.1 * sin(point.y)) * cos(0.9 * point.y + 0.7);
        point = vec2f(1.3 * point.x - 1.2 * point.y + 1.7, 1.2 * point.x + 1.3 * point.y + 0.4);
        weight *= 0.56;
    }
    return sum;
}

// One where a value is within so many pixels of zero.
fn stroke(value: f32, per_pixel: f32, pixels: f32) -> f32 {
    return saturate(pixels + 0.5 - abs(value) / per_pixel);
}

fn fragment(in: SpriteFragment) -> vec4f {
    let level = height(in.position);
    let slope = max(length(vec2f(dpdx(level), dpdy(level))), 1e-7);
    let band = floor(level * 10.0) / 10.0;
    let sea = mix(vec3f(0.62, 0.80, 0.80), vec3f(0.33, 0.55, 0.64), saturate(-band * 1.5 - 0.15));
    let land = mix(vec3f(0.95, 0.90, 0.74), vec3f(0.72, 0.74, 0.50), saturate(band * 2.2));
    var color = mix(sea, land, saturate(level / slope + 0.5));
    color *= 1.0 - 0.08 * stroke(level - round(level * 10.0) / 10.0, slope, 0.4);
    color = mix(color, vec3f(0.27, 0.30, 0.30), 0.8 * stroke(level, slope, 0.5));
    return from_srgb(vec4f(color, 1.0));
}
