// A context's own part in the hooked path: before the frame is read, and after everything else.

fn first_stage(at: ptr<function, Fragment>) {}

alias Output = vec4f;

fn last_stage(at: Fragment, color: vec4f) -> vec4f {
    return color;
}
