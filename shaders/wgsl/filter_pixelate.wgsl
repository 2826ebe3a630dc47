// The first two values map a pixel into the grid of cells, and the next two map that back.
fn filtered(pixel: vec2f) -> vec4f {
    // The nudges keep an edge that falls on a round number from landing on both sides of it.
    let middle = mapped(2u, floor(mapped(0u, pixel + 1.0 / 512.0)) + 0.5);
    return first(floor(middle + 1.0 / 64.0) + 0.5);
}
