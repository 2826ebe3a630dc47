// For a system whose billboards have styles of their own. Its sampler is linear, whatever their filters.

const OWN_CUTOFF = 1u;
const OWN_LIT = 2u;
const OWN_UNLIT = 4u;
const OWN_NEAREST = 8u;
const OWN_LINEAR = 16u;
const OWN_KEEPS_ALPHA = 32u;
const OWN_FACES_LIGHT = 64u;

fn style_of(slot: u32) -> Style {
    let flags = extra_u32(style_column(slot) + 1u);
    return Style(
        select(uniforms.batch.kept_alpha.x, extra_f32(style_column(slot)), (flags & OWN_CUTOFF) != 0u),
        (flags & OWN_LIT) != 0u || (LIT && (flags & OWN_UNLIT) == 0u),
        (flags & OWN_NEAREST) != 0u || (NEAREST && (flags & OWN_LINEAR) == 0u),
        (flags & OWN_KEEPS_ALPHA) != 0u,
        (flags & OWN_FACES_LIGHT) != 0u,
    );
}
