// The uniforms of a source of quads, and its optional columns.

// Bindings 0 to 2 are the atlas's. Readers declare the arrays: the positions at 4, and the others from 5.
@group(0) @binding(3) var<uniform> uniforms: Uniforms;

fn extra_f32(word: u32) -> f32 {
    return bitcast<f32>(extra_u32(word));
}

fn extra_vec2(word: u32) -> vec2f {
    return vec2f(extra_f32(word), extra_f32(word + 1u));
}

fn extra_vec4(word: u32) -> vec4f {
    return vec4f(extra_vec2(word), extra_vec2(word + 2u));
}
