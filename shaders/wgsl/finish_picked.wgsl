fn last_stage(at: Fragment, color: vec4f) -> Output {
    return picked(color.a, at.slot + 1u, at.context.xyz);
}
