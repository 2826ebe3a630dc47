// It halves too. Each of the four is tested alone, so that a small spark does not flicker as it moves among them.
fn filtered(pixel: vec2f) -> vec4f {
    let sum = excess(pixel + vec2f(-0.5, -0.5)) + excess(pixel + vec2f(0.5, -0.5)) + excess(pixel + vec2f(-0.5, 0.5))
        + excess(pixel + vec2f(0.5, 0.5));
    return vec4f(sum / 4.0, 0.0);
}

// As much of a colour as its brightest channel is above the threshold.
fn excess(pixel: vec2f) -> vec3f {
    let color = first(pixel).rgb;
    let brightest = max(color.r, max(color.g, color.b));
    return color * (max(brightest - value(0u).x, 0.0) / max(brightest, 1e-6));
}
