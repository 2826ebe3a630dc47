// What only hooks call. The manual lists the part of it, and of the other pieces, that is stable.

// What the vertex stage notes for the fragments.
const NOTE_MIRRORED_X = 1u;
const NOTE_MIRRORED_Y = 2u;
const NOTE_TRANSPOSED = 4u;
const NOTE_UNFILTERED = 8u;
// And for culling: the sprite hides nothing; and it is never taken for hidden either.
const NOTE_SEE_THROUGH = 16u;
const NOTE_UNSURE = 32u;

// The first word of an effect's row is zero while a sprite is without it, so a fraction there has its sign set.
fn effect_fraction(row: u32) -> f32 {
    return bitcast<f32>(extra_u32(row) & 0x7fffffffu);
}

// A `Color`, in the space that the target blends in.
fn extra_color(word: u32) -> vec4f {
    return from_srgb(unpack4x8unorm(extra_u32(word)));
}

fn effect_inverse(m: mat2x2f) -> mat2x2f {
    return mat2x2f(m[1].y, -m[0].y, -m[1].x, m[0].x) * (1.0 / determinant(m));
}

// A point through the two columns and the offset that start at a word.
fn effect_mapped(word: u32, point: vec2f) -> vec2f {
    return extra_vec2(word) * point.x + extra_vec2(word + 2u) * point.y + extra_vec2(word + 4u);
}

// The size of the pass, in pixels.
fn target_size() -> vec2f {
    return uniforms.batch.target_size;
}

// How a hook mixes a colour towards one of its own, which then takes no light.
fn paint(color: vec3f, ink: vec3f, weight: f32) -> vec3f {
    painted = mix(painted, ink, weight);
    return mix(color, ink, weight);
}

// The slot whose row of a column applies to a sprite: its own, unless that starts with zero, and else the nearest such
// row of a container.
fn owner_in(first_row: u32, second_row: u32, slot: u32) -> u32 {
    var owner = slot;
    while parent_link(owner) != 0u && extra_u32(first_row + owner * (second_row - first_row)) == 0u {
        owner = parent_link(owner) - 1u;
    }
    return owner;
}
