fn basis_of(slot: u32) -> mat2x3f {
    return uniforms.view.system.basis;
}
