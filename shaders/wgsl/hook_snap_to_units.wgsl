// The corner is what is rounded, since the middle of an odd size lies between two units.
fn snap_to_units_vertex(quad: ptr<function, Quad>) {
    let to_corner = (*quad).axes * (*quad).pivot;
    (*quad).position = floor((*quad).position - to_corner + 0.5) + to_corner;
}
