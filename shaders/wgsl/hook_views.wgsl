// Swaps a directional frame for the view that suits its sprite's heading and this camera.
//
// The table starts with how many frames it knows, and then for each of those, zero or the row where its views are. That
// row holds their count. Three follow for each view: its frame with a mirror flag, and its size over the first's.

const VIEW_IS_MIRRORED = 1u << 31u;

fn views_vertex(quad: ptr<function, Quad>) {
    if (*quad).frame >= extra_u32(views_column(0u)) {
        return;
    }
    let start = extra_u32(views_column(1u + (*quad).frame));
    if start == 0u {
        return;
    }
    let count = f32(extra_u32(views_column(start)));
    let heading = extra_f32(heading_column((*quad).slot));
    let turns = (heading_seen(*quad, heading) - radians(90.0)) / radians(360.0);
    let place = fract(turns + 0.5 / count) * count;
    let has_heading = all_finite(vec4f(heading));
    let view = select(0u, u32(place) % u32(count), has_heading);
    // Between two views, the shader that culls might round the other way.
    (*quad).notes |= select(0u, NOTE_UNSURE, has_heading && abs(place - round(place)) < 1e-3);

    let row = views_column(start + 1u + 3u * view);
    let scale = extra_vec2(row + 1u) * vec2f(select(1.0, -1.0, (extra_u32(row) & VIEW_IS_MIRRORED) != 0u), 1.0);
    let shown = extra_u32(row) & FRAME_INDEX_MASK;
    (*quad).frame = shown;
    set_axes(quad, mat2x2f((*quad).axes[0] * scale.x, (*quad).axes[1] * scale.y));
    (*quad).pivot = select((*quad).pivot, load_frame(shown).pivot, (*quad).has_frames_pivot);
    (*quad).region = select((*quad).region, load_frame(shown).trim, all((*quad).scroll == vec4f(0.0, 0.0, 1.0, 1.0)));
}
