// One pass of a filter, which supplies `filtered`. It works in the view's pixels, whatever the size of its texels.

struct Uniforms {
    // The scale and the offset from the output's texels to the view's pixels.
    to_pixel: vec4f,
    inputs: array<Picture, 3>,
    values: array<vec4u, 72>,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;
@group(0) @binding(1) var picture_sampler: sampler;
@group(0) @binding(2) var first_texture: texture_2d<f32>;
@group(0) @binding(3) var second_texture: texture_2d<f32>;
@group(0) @binding(4) var third_texture: texture_2d<f32>;

fn first(pixel: vec2f) -> vec4f {
    return read_picture(first_texture, uniforms.inputs[0], pixel);
}

fn second(pixel: vec2f) -> vec4f {
    return read_picture(second_texture, uniforms.inputs[1], pixel);
}

fn third(pixel: vec2f) -> vec4f {
    return read_picture(third_texture, uniforms.inputs[2], pixel);
}

fn value(index: u32) -> vec4f {
    return bitcast<vec4f>(uniforms.values[index]);
}

// A point through the two columns of one value, and the offset that starts the next.
fn mapped(index: u32, point: vec2f) -> vec2f {
    return value(index).xy * point.x + value(index).zw * point.y + value(index + 1u).xy;
}

// Straight sRGB, which colour matrices and tables are made for.
fn to_artists(color: vec4f) -> vec4f {
    let straight = unpremultiply(color);
    return vec4f(select(straight.rgb, encode_srgb(straight.rgb), LINEAR_TARGET), straight.a);
}

// The way back. Light that covered nothing in the `original` still covers nothing.
fn from_artists(color: vec4f, original: vec4f) -> vec4f {
    let covered = coverage(original);
    let share = select(1.0, original.a / max(covered, 1e-6), covered > original.a);
    return premultiply(from_srgb(color)) * vec4f(1.0, 1.0, 1.0, share);
}

@vertex
fn vertex_main(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(corner & 1u, corner >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fragment_main(@builtin(position) texel: vec4f) -> @location(0) vec4f {
    // A layout has only the bindings that its shader names.
    _ = first(vec2f()) + second(vec2f()) + third(vec2f());
    name_textures();
    return filtered(texel.xy * uniforms.to_pixel.xy + uniforms.to_pixel.zw);
}
