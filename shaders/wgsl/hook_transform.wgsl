// A matrix of each sprite's own, after its rotation. It can shear, which a size and an angle cannot.
fn transform_vertex(quad: ptr<function, Quad>) {
    let columns = extra_vec4(transform_column((*quad).slot));
    (*quad).visible &= all_finite(columns);
    set_axes(quad, mat2x2f(columns.xy, columns.zw) * (*quad).axes);
}
