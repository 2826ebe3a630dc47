// What the composer writes from a store's hooks, for a store that has none.

const WASHED = false;

fn run_vertex_hooks(quad: ptr<function, Quad>) {}

fn run_pose_hooks(slot: u32, pose: Pose) -> Pose {
    return pose;
}

fn run_wash_hooks(slot: u32) -> mat2x3f {
    return mat2x3f();
}
