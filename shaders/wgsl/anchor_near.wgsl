fn from_eye(quad: Quad) -> vec3f {
    return quad.position - uniforms.view.system.eye;
}
