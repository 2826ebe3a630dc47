// The same, for the hooked path. It follows `varyings.wgsl`, whose struct it closes.
}

const FRAGMENT_HOOKS = false;
const HOOK_FADES = false;

fn run_corner_hooks(quad: Quad, out: ptr<function, Varyings>) {}

fn start_fragment_hooks(in: Varyings) {}

fn run_pixel_hooks(at: Fragment, texel: vec4f) -> vec4f {
    return texel;
}
