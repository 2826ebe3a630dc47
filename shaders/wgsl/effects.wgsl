// What the effects share. Each has a column whose rows start with a word that is zero while a sprite is without it.

// What the vertex stage notes for the fragments.
const NOTE_MIRRORED_X = 1u;
const NOTE_MIRRORED_Y = 2u;
const NOTE_TRANSPOSED = 4u;
const NOTE_UNFILTERED = 8u;

// A fraction in that word carries this in its sign, so that zero is a fraction too.
fn effect_fraction(row: u32) -> f32 {
    return bitcast<f32>(extras[row] & 0x7fffffffu);
}

fn effect_color(word: u32) -> vec4f {
    return from_srgb(unpack4x8unorm(extras[word]));
}

// The slot whose row applies to a sprite: its own, or else that of the nearest container that has one.
fn effect_owner(first_row: u32, second_row: u32, slot: u32) -> u32 {
    var owner = slot;
    while parent_link(owner) != 0u && extras[first_row + owner * (second_row - first_row)] == 0u {
        owner = parent_link(owner) - 1u;
    }
    return owner;
}

fn effect_inverse(m: mat2x2f) -> mat2x2f {
    return mat2x2f(m[1].y, -m[0].y, -m[1].x, m[0].x) * (1.0 / determinant(m));
}

// A point through the two columns and the offset that start at a word.
fn effect_mapped(word: u32, point: vec2f) -> vec2f {
    return extra_vec2(word) * point.x + extra_vec2(word + 2u) * point.y + extra_vec2(word + 4u);
}
