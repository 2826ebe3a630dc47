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

// Here and below, `wanted` is whether the result is to be premultiplied.
fn convert_alpha(color: vec4f, is_premultiplied: bool, wanted: bool) -> vec4f {
    if is_premultiplied == wanted {
        return color;
    }
    if wanted {
        return vec4f(color.rgb * color.a, color.a);
    }
    return vec4f(color.rgb / max(color.a, 1e-6), color.a);
}

fn convert_space(color: vec3f, is_linear: bool) -> vec3f {
    if is_linear == LINEAR_TARGET {
        return color;
    }
    return select(decode_srgb(color), encode_srgb(color), is_linear);
}

// A filtered texel in the target's space. Only a host's texture or a render texture can be in the other one.
fn convert_texel(texel: vec4f, is_linear: bool, is_premultiplied: bool, wanted: bool) -> vec4f {
    if !is_premultiplied {
        return convert_alpha(vec4f(convert_space(texel.rgb, is_linear), texel.a), false, wanted);
    }
    if is_linear == LINEAR_TARGET && wanted {
        return texel;
    }
    // What was drawn by adding is light beyond what the alpha covers.
    let covered = min(texel.rgb, vec3f(texel.a));
    let light = convert_space(texel.rgb, is_linear) - convert_space(covered, is_linear);
    let straight = convert_space(covered / max(texel.a, 1e-6), is_linear);
    return vec4f(straight * select(1.0, texel.a, wanted) + light, texel.a);
}

// The same with straight alpha, which is raised where it could not otherwise hold such light.
fn straight_texel(texel: vec4f, is_linear: bool, is_premultiplied: bool) -> vec4f {
    let color = convert_texel(texel, is_linear, is_premultiplied, is_premultiplied);
    let brightest = select(0.0, saturate(max(color.r, max(color.g, color.b))), is_premultiplied);
    return convert_alpha(vec4f(color.rgb, max(color.a, brightest)), is_premultiplied, false);
}
