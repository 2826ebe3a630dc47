fn lit(at: Fragment, color: vec4f) -> vec4f {
    return color;
}
