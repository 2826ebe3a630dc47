// Even a `discard` that never runs can cost a shader its early depth test, so most draws have none.
//
// `color` is ready for the target, and `fade` is how much of its alpha the tint and the opacity have left. Only the
// hooked path knows `slot`.
fn keep(color: vec4f, fade: f32, slot: u32) -> vec4f {
    return color;
}
