// The blend modes of W3C Compositing 1 that no blend state can do. `blended` is appended, and calls one of them with the
// straight colours of the backdrop and the source.

fn finish(color: vec4f, shown: f32, pixel: vec2f) -> vec4f {
    let backdrop = read_picture(backdrop_texture, batch.backdrop, pixel);
    let straight = saturate(unpremultiply(color));
    let alpha = straight.a * shown;
    let mixed = blended(saturate(backdrop.rgb / max(backdrop.a, 1e-6)), straight.rgb);
    return vec4f(mix(straight.rgb, mixed, backdrop.a), 1.0) * alpha + backdrop * (1.0 - alpha);
}

fn hard_light(b: vec3f, s: vec3f) -> vec3f {
    return select(1.0 - 2.0 * (1.0 - b) * (1.0 - s), 2.0 * b * s, s <= vec3f(0.5));
}

fn soft_light(b: vec3f, s: vec3f) -> vec3f {
    let lifted = select(sqrt(b), ((16.0 * b - 12.0) * b + 4.0) * b, b <= vec3f(0.25));
    return b + (2.0 * s - 1.0) * select(lifted - b, b * (1.0 - b), s <= vec3f(0.5));
}

// Black stays black. The margin allows for a backdrop that division has left a hair from it.
fn dodge(b: vec3f, s: vec3f) -> vec3f {
    return select(saturate(b / max(1.0 - s, vec3f(1e-6))), vec3f(0.0), b < vec3f(1e-5));
}

fn luminosity(color: vec3f) -> f32 {
    return dot(color, vec3f(0.3, 0.59, 0.11));
}

fn lowest(color: vec3f) -> f32 {
    return min(color.r, min(color.g, color.b));
}

fn highest(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

// It moves towards grey as far as it must to stay in range.
fn with_luminosity(color: vec3f, source: vec3f) -> vec3f {
    let grey = luminosity(source);
    let chroma = color - luminosity(color);
    let room = vec2f(grey, 1.0 - grey) / max(vec2f(-lowest(chroma), highest(chroma)), vec2f(1e-6));
    return grey + chroma * min(1.0, min(room.x, room.y));
}

fn with_saturation(color: vec3f, source: vec3f) -> vec3f {
    let range = highest(color) - lowest(color);
    return (color - lowest(color)) * select(0.0, (highest(source) - lowest(source)) / max(range, 1e-5), range > 1e-5);
}
