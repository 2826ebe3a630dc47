// Hides a billboard while what it follows is hidden or gone.
fn followed_vertex(quad: ptr<function, Quad>) {
    (*quad).visible &= extra_u32(leaderless_column((*quad).slot)) == 0u;
}
