// In multiples of its look's size. A shape or a mesh is as large as its box, and an emitter has no size.
fn screen_size_picture(slot: u32) -> vec2f {
    if has_record(slot, RECORD_SHAPE) || has_record(slot, RECORD_MESH) {
        return extra_vec2(record_of(slot) + 4u);
    }
    return select(screen_size_of_frame(slot), vec2f(0.0), has_record(slot, RECORD_EMITTER));
}
