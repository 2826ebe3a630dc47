// An atlas, as any pipeline reads it. A reader declares binding 0, the frames, and a page piece binding 1.

const STORED_SWAPPED = 1u;
const STORED_MIRRORED_X = 2u;
const STORED_MIRRORED_Y = 4u;
const SOLID = 8u;
const TOP_LEVEL_SHIFT = 8u;

// Rectangles are (min.x, min.y, max.x, max.y) throughout.
struct Frame {
    // The part that was kept, in fractions of the untrimmed picture.
    trim: vec4f,
    // Where that lies in the texture, in texels.
    rect: vec4f,
    pivot: vec2f,
    layer: u32,
    flags: u32,
}

@group(0) @binding(2) var atlas_sampler: sampler;

// Where a point of the upright, trimmed picture lies in the texture, in texels.
fn texel_of(frame: Frame, point: vec2f) -> vec2f {
    let swapped = select(point, point.yx, (frame.flags & STORED_SWAPPED) != 0u);
    let mirrored = (vec2u(frame.flags) & vec2u(STORED_MIRRORED_X, STORED_MIRRORED_Y)) != vec2u(0u);
    return mix(frame.rect.xy, frame.rect.zw, select(swapped, 1.0 - swapped, mirrored));
}
