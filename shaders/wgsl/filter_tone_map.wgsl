// The value is the exposure, and then a weight for each curve, of which one is 1.
fn filtered(pixel: vec2f) -> vec4f {
    let original = first(pixel);
    let color = to_artists(original);
    let light = decode_srgb(color.rgb) * value(0u).x;
    let mapped = neutral(light) * value(0u).y + light / (1.0 + light) * value(0u).z + filmic(light) * value(0u).w;
    return from_artists(vec4f(encode_srgb(saturate(mapped)), color.a), original);
}

// It leaves alone what is below the shoulder. Above that, the brightest channel nears 1, and the others follow it to white.
fn neutral(light: vec3f) -> vec3f {
    const SHOULDER = 0.76;
    let peak = max(max(light.r, SHOULDER), max(light.g, light.b));
    let room = 1.0 - SHOULDER;
    let lowered = 1.0 - room * room / (peak + room - SHOULDER);
    return mix(vec3f(lowered), light * (lowered / peak), 1.0 / (0.15 * (peak - lowered) + 1.0));
}

// Krzysztof Narkowicz's fit of the ACES curve.
fn filmic(light: vec3f) -> vec3f {
    return light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14);
}
