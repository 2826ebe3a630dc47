fn decode_srgb(gamma: vec3f) -> vec3f {
    return select(pow((gamma + 0.055) / 1.055, vec3f(2.4)), gamma / 12.92, gamma <= vec3f(0.04045));
}

fn encode_srgb(light: vec3f) -> vec3f {
    return select(1.055 * pow(light, vec3f(1.0 / 2.4)) - 0.055, light * 12.92, light <= vec3f(0.0031308));
}

// An artist's colour, in the space that the target blends in.
fn from_srgb(color: vec4f) -> vec4f {
    if LINEAR_TARGET {
        return vec4f(decode_srgb(color.rgb), color.a);
    }
    return color;
}

fn convert_alpha(color: vec4f, is_premultiplied: bool, wanted_premultiplied: bool) -> vec4f {
    if is_premultiplied == wanted_premultiplied {
        return color;
    }
    if wanted_premultiplied {
        return vec4f(color.rgb * color.a, color.a);
    }
    return vec4f(color.rgb / max(color.a, 1e-6), color.a);
}

// A filtered texel in the target's space. Only a host's texture or a render texture can be in the other one.
fn convert_texel(texel: vec4f, is_linear: bool, is_premultiplied: bool, wanted_premultiplied: bool) -> vec4f {
    if is_linear == LINEAR_TARGET {
        return convert_alpha(texel, is_premultiplied, wanted_premultiplied);
    }
    let straight = convert_alpha(texel, is_premultiplied, false);
    let converted = select(decode_srgb(straight.rgb), encode_srgb(straight.rgb), is_linear);
    return convert_alpha(vec4f(converted, straight.a), false, wanted_premultiplied);
}
