fn lit(at: Fragment, color: vec4f) -> vec4f {
    return color;
}

fn last_stage(at: Fragment, color: vec4f) -> Output {
    return picked(color.a, at.slot + 1u, at.context.xyz);
}
