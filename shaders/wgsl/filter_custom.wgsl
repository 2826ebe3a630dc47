// Runs a custom filter. The first two values map a pixel to the group's units, the third is the view's corner and size, the
// fourth the scale and the time, and the parameters follow.

// It is zero. Reading the values through it keeps any shader from branching on a uniform alone.
var<private> no_offset: u32;

fn param_word(index: u32) -> u32 {
    return uniforms.values[4u + index / 4u + no_offset][index % 4u];
}

fn filter_sample(uv: vec2f) -> vec4f {
    return first(value(2u).xy + uv * value(2u).zw);
}

fn filtered(pixel: vec2f) -> vec4f {
    no_offset = u32(pixel.x < -1e30);
    let view = value(2u + no_offset);
    var in: FilterFragment;
    in.color = first(pixel);
    in.pixel = pixel - view.xy;
    in.size = view.zw;
    in.uv = in.pixel / in.size;
    in.position = mapped(0u, pixel);
    in.scale = value(3u + no_offset).x;
    in.time = value(3u + no_offset).y;
    let color = run_program(in);
    // A float texture would keep what a plain one clamps.
    return clamp(color, vec4f(0.0), vec4f(6e4, 6e4, 6e4, 1.0));
}
