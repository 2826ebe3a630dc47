// The values are the colour; the view's middle and half its size; and where the darkening starts and is whole.
fn filtered(pixel: vec2f) -> vec4f {
    let color = first(pixel);
    let ink = from_srgb(value(0u));
    // It is 1 in the corners.
    let distance = length((pixel - value(1u).xy) / value(1u).zw) * 0.70710678;
    return vec4f(mix(color.rgb, ink.rgb * color.a, ink.a * smoothstep(value(2u).x, value(2u).y, distance)), color.a);
}
