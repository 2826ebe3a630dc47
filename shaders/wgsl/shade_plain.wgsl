// The path that most sprites take. All that can be is worked out per vertex, so a fragment is a clamp, a sample and a
// multiply.

// Small quads are limited by what each vertex hands the rasteriser, not by arithmetic, so the flat values are packed:
// ten words take a quarter longer to draw than these six.
struct Varyings {
    @builtin(position) clip: vec4f,
    // With a nearest filter, it is measured from the frame's first texel, which keeps it exact on a large page.
    @location(0) texel: vec2f,
    // Two 16-bit values a word: the frame's first texel, the one past its last, and the tint. A solid fill ends at 0.
    @location(1) @interpolate(flat) bounds_and_tint: vec4u,
    // Drivers drop this unless the atlas is an array.
    @location(2) @interpolate(flat) layer: u32,
    // And this unless a hook washes.
    @location(3) @interpolate(flat) lift: vec3f,
}

// A store that scrolls takes the other path.
fn apply_scroll(quad: ptr<function, Quad>) {}

@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32, @builtin(instance_index) chunk: u32) -> Varyings {
    let quad = load_quad(vertex, chunk);
    let frame = load_frame(quad.frame);
    let corner = corner_of(vertex);
    let rect = vec4u(frame.rect);
    let bounds = select(rect.xz | (rect.yw << vec2u(16u)), vec2u(0u), (frame.flags & SOLID) != 0u);
    var tint = convert_alpha(quad.tint, false, PREMULTIPLIED_OUTPUT) * uniforms.batch.fade;

    var out: Varyings;
    if WASHED {
        let wash = run_wash_hooks(quad.slot);
        tint *= vec4f(wash[0], 1.0);
        out.lift = wash[1] * select(1.0, quad.tint.a, PREMULTIPLIED_OUTPUT) * uniforms.batch.fade.rgb;
    }
    out.clip = place(quad, select(quad.region.xy, quad.region.zw, corner)).clip;
    out.texel = texel_of(frame, vec2f(corner)) - select(vec2f(0.0), frame.rect.xy, NEAREST_FILTER);
    out.bounds_and_tint = vec4u(bounds, pack2x16unorm(tint.rg), pack2x16unorm(tint.ba));
    out.layer = frame.layer;
    return out;
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
    let words = in.bounds_and_tint;
    let bounds = vec4f((words.xxyy >> vec4u(0u, 16u, 0u, 16u)) & vec4u(0xffffu));
    var at = in.texel;
    if NEAREST_FILTER {
        at = floor(at + (dpdx(at) + dpdy(at)) * NUDGE) + 0.5 + bounds.xy;
    }
    if CLAMP_TO_FRAME {
        // Between the outermost texel centres, the filter cannot reach a neighbour.
        at = min(max(at, bounds.xy + 0.5), bounds.zw - 0.5);
    }
    let sampled = read_page(at * uniforms.batch.texel_size, in.layer, 0.0);
    let texel = convert_texel(sampled, LINEAR_TEXELS, PREMULTIPLIED_TEXELS, PREMULTIPLIED_OUTPUT);
    let tint = vec4f(unpack2x16unorm(words.z), unpack2x16unorm(words.w));
    let shown = select(texel, vec4f(1.0), words.y == 0u);
    var color = shown * tint;
    if WASHED {
        color += vec4f(in.lift * select(1.0, shown.a, PREMULTIPLIED_OUTPUT), 0.0);
    }
    return for_blend(keep(color, tint.a, 0u));
}
