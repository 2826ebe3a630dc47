// The arrays of a source of quads. No other piece indexes them, so only this one knows what they are stored in.

// Bindings 0 to 2 are the atlas's. Binding 4 holds the positions, which the placement piece reads in `load_position`.
@group(0) @binding(3) var<uniform> uniforms: Uniforms;
@group(0) @binding(5) var<storage> looks: array<Look>;
@group(0) @binding(6) var<storage> extras: array<u32>;
@group(0) @binding(7) var<storage> draw_order: array<u32>;

fn load_look(slot: u32) -> Look {
    return looks[slot];
}

fn load_order(place: u32) -> u32 {
    return draw_order[place];
}

// The optional columns lie end to end in `extras`, since a stage gets only eight buffers.
fn extra_u32(word: u32) -> u32 {
    return extras[word];
}

fn extra_f32(word: u32) -> f32 {
    return bitcast<f32>(extra_u32(word));
}

fn extra_vec2(word: u32) -> vec2f {
    return vec2f(extra_f32(word), extra_f32(word + 1u));
}

fn extra_vec4(word: u32) -> vec4f {
    return vec4f(extra_vec2(word), extra_vec2(word + 2u));
}
