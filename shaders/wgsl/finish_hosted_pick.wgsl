// A hosted layer in the pick pass. It is flat, so it answers with its depth and not with a distance.

fn first_stage(at: ptr<function, Fragment>) {}

fn lit(at: Fragment, color: vec4f) -> vec4f {
    return color;
}

alias Output = vec4u;

fn last_stage(at: Fragment, color: vec4f) -> Output {
    if color.a < uniforms.view.pick_alpha {
        discard;
    }
    return vec4u(uniforms.view.pick_id, at.slot + 1u, bitcast<u32>(at.depth), 1u);
}
