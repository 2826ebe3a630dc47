// The path that most sprites take. All that can be is worked out per vertex, so a fragment is a clamp, a sample and a
// multiply.

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    // The outermost texel centres, which keep the filter off the neighbours. A solid fill has negative ones.
    @location(1) @interpolate(flat) uv_bounds: vec4f,
    @location(2) @interpolate(flat) tint: vec4f,
    @location(3) @interpolate(flat) layer: u32,
}

@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32, @builtin(instance_index) chunk: u32) -> Varyings {
    let quad = load_quad(vertex, chunk);
    let frame = frames[quad.frame];
    let corner = corner_of(vertex);
    let texel_size = uniforms.batch.texel_size;

    var out: Varyings;
    out.clip = place(quad, select(quad.region.xy, quad.region.zw, corner)).clip;
    out.uv = texel_of(frame, vec2f(corner)) * texel_size;
    out.uv_bounds = vec4f(0.0, 0.0, 1.0, 1.0);
    if CLAMP_TO_FRAME {
        out.uv_bounds = (frame.rect + vec4f(0.5, 0.5, -0.5, -0.5)) * texel_size.xyxy;
    }
    out.uv_bounds.x = select(out.uv_bounds.x, -1.0, (frame.flags & SOLID) != 0u);
    out.tint = convert_alpha(quad.tint, false, PREMULTIPLIED_OUTPUT) * uniforms.batch.fade;
    out.layer = frame.layer;
    return out;
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
    let sampled = read_page(min(max(in.uv, in.uv_bounds.xy), in.uv_bounds.zw), in.layer, 0.0);
    let texel = convert_texel(sampled, LINEAR_TEXELS, PREMULTIPLIED_TEXELS, PREMULTIPLIED_OUTPUT);
    let color = select(texel, vec4f(1.0), in.uv_bounds.x < 0.0) * in.tint;
    test_alpha(color.a);
    return color;
}
