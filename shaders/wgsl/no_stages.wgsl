// A context's own part in the hooked path: before the frame is read, before the wash, and after everything else.

fn first_stage(at: ptr<function, Fragment>) {}

fn lit(at: Fragment, color: vec4f) -> vec4f {
    return color;
}

alias Output = vec4f;

fn last_stage(at: Fragment, color: vec4f) -> vec4f {
    return for_blend(color);
}
