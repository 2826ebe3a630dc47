// A part of a texture that stands for part of a view. It is premultiplied, and its outermost texels go on for ever.
struct Picture {
    // The scale and the offset from the view's pixels to the texture's coordinates.
    map: vec4f,
    // The centres of its first and last texels, past which lie other pictures.
    bounds: vec4f,
}

fn read_picture(texture: texture_2d<f32>, picture: Picture, pixel: vec2f) -> vec4f {
    let uv = clamp(pixel * picture.map.xy + picture.map.zw, picture.bounds.xy, picture.bounds.zw);
    return textureSampleLevel(texture, picture_sampler, uv, 0.0);
}

// The alpha that a colour's straight form has. It is more than its own where light was added beyond what that covers.
fn coverage(color: vec4f) -> f32 {
    return max(color.a, saturate(max(color.r, max(color.g, color.b))));
}

fn unpremultiply(color: vec4f) -> vec4f {
    let alpha = coverage(color);
    return vec4f(color.rgb / max(alpha, 1e-6), alpha);
}

fn premultiply(color: vec4f) -> vec4f {
    return vec4f(color.rgb * color.a, color.a);
}
