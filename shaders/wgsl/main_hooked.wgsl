// The entry points of the hooked path, where each slot has one quad.

@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32, @builtin(instance_index) chunk: u32) -> Varyings {
    let quad = load_quad(vertex, chunk);
    return varyings_of(quad, select(quad.region.xy, quad.region.zw, corner_of(vertex)));
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) Output {
    return output_of(in, 1.0);
}
