//! The cast. Each is the same on both sides, but for its stride, since half of its views are mirrored.

use crate::model::Model;

const STEEL: u32 = 0xb8c4d8;
const DARK: u32 = 0x241c30;
const GOLD: u32 = 0xe8b84a;
const BONE: u32 = 0xe8e0c4;
const IRON: u32 = 0x565468;

pub(crate) fn knight(stride: f32) -> Model {
    Model::default()
        .rod([0.0, 0.68, 0.0], [0.0, 0.98, 0.0], [0.22, 0.25], 0x3868c8)
        .rod([0.0, 0.8, 0.22], [0.0, 1.02, 0.24], [0.035; 2], GOLD)
        .rod([-0.09, 0.95, 0.23], [0.09, 0.95, 0.23], [0.035; 2], GOLD)
        .rod([0.0, 1.34, 0.0], [0.0, 1.42, 0.0], [0.23; 2], STEEL)
        .rod([-0.11, 1.39, 0.18], [0.11, 1.39, 0.18], [0.05; 2], DARK)
        .rod([0.0, 1.27, 0.21], [0.0, 1.39, 0.2], [0.035; 2], DARK)
        .rod([0.0, 1.7, 0.04], [0.0, 1.62, -0.26], [0.07, 0.1], 0xd83c48)
        .rod([0.0, 1.62, -0.26], [0.0, 1.36, -0.36], [0.1, 0.03], 0xd83c48)
        .both(|model, side| {
            let (swing, foot) = (side * stride * 0.22, 0.07 + (side * stride).max(0.0) * 0.04);
            model
                .rod([side * 0.08, 1.05, -0.16], [side * 0.13, 0.42, -0.26], [0.12; 2], 0xb02c40)
                .rod([side * 0.12, 0.55, 0.0], [side * 0.13, 0.14, swing], [0.1, 0.075], STEEL)
                .rod([side * 0.13, foot, swing], [side * 0.14, foot, swing + 0.12], [0.08; 2], IRON)
                .ball([side * 0.29, 1.08, 0.0], 0.135, STEEL)
                .rod([side * 0.32, 1.0, 0.0], [side * 0.37, 0.7, -swing], [0.075; 2], IRON)
                .ball([side * 0.37, 0.66, -swing], 0.085, STEEL)
        })
}

pub(crate) fn skeleton(stride: f32) -> Model {
    let ribs = (0..3).fold(Model::default(), |model, rib| {
        let (height, width) = (1.1 - rib as f32 * 0.11, 0.17 - rib as f32 * 0.03);
        model.both(|model, side| model.rod([0.0, height, 0.09], [side * width, height, -0.02], [0.035; 2], BONE))
    });
    ribs.rod([0.0, 0.7, -0.02], [0.0, 1.3, -0.02], [0.04; 2], BONE)
        .rod([-0.08, 0.68, 0.0], [0.08, 0.68, 0.0], [0.085; 2], 0x7a5038)
        .ball([0.0, 1.46, 0.0], 0.21, BONE)
        .rod([-0.04, 1.29, 0.1], [0.04, 1.29, 0.1], [0.075; 2], BONE)
        .ball([0.0, 1.37, 0.185], 0.028, DARK)
        .both(|model, side| {
            let swing = side * stride * 0.24;
            model
                .ball([side * 0.085, 1.47, 0.15], 0.065, DARK)
                .ball([side * 0.085, 1.47, 0.195], 0.028, 0xff5038)
                .rod([side * 0.1, 0.64, 0.0], [side * 0.13, 0.36, swing * 0.6 + 0.05], [0.035, 0.05], BONE)
                .rod([side * 0.13, 0.36, swing * 0.6 + 0.05], [side * 0.12, 0.05, swing], [0.035; 2], BONE)
                .rod([side * 0.12, 0.04, swing], [side * 0.14, 0.04, swing + 0.14], [0.045; 2], BONE)
                .rod([side * 0.23, 1.13, 0.0], [side * 0.3, 0.9, 0.04 - swing * 0.3], [0.055, 0.035], BONE)
                .rod([side * 0.3, 0.9, 0.04 - swing * 0.3], [side * 0.28, 0.86, 0.3 - swing * 0.4], [0.03, 0.05], BONE)
        })
}

pub(crate) fn wizard() -> Model {
    let brim = (0..16).fold(Model::default(), |model, spoke| {
        let (sin, cos) = (spoke as f32 * std::f32::consts::TAU / 16.0).sin_cos();
        model.rod([0.0, 1.47, 0.0], [0.3 * cos, 1.45, 0.3 * sin], [0.055; 2], 0x6838a8)
    });
    brim.rod([0.0, 0.1, 0.0], [0.0, 1.0, 0.0], [0.34, 0.19], 0x7848c0)
        .ball([0.0, 1.27, 0.02], 0.18, 0xf0b890)
        .ball([0.0, 1.26, 0.2], 0.045, 0xe89880)
        .rod([0.0, 1.3, -0.05], [0.0, 1.12, -0.1], [0.17, 0.13], 0xe8e8f0)
        .rod([0.0, 1.1, 0.15], [0.0, 0.72, 0.27], [0.12, 0.03], 0xe8e8f0)
        .rod([0.0, 1.56, -0.02], [0.0, 1.98, -0.14], [0.17, 0.025], 0x6838a8)
        .ball([0.0, 0.72, 0.44], 0.1, 0x70f0e0)
        .both(|model, side| {
            model
                .ball([side * 0.075, 1.32, 0.17], 0.028, DARK)
                .rod([side * 0.2, 1.0, 0.0], [side * 0.22, 0.72, 0.24], [0.08, 0.11], 0x6838a8)
                .ball([side * 0.13, 0.7, 0.38], 0.055, 0xf0b890)
        })
}

pub(crate) fn ghost() -> Model {
    Model::default()
        .rod([0.0, 0.7, 0.0], [0.0, 1.15, 0.0], [0.33, 0.3], 0xc8f4f0)
        .rod([0.0, 0.65, -0.02], [0.0, 0.12, -0.4], [0.3, 0.03], 0xc8f4f0)
        .rod([0.0, 0.94, 0.27], [0.0, 1.0, 0.27], [0.06; 2], DARK)
        .both(|model, side| {
            let face = model.rod([side * 0.12, 1.16, 0.24], [side * 0.12, 1.21, 0.235], [0.06; 2], DARK);
            face.rod([side * 0.28, 0.9, 0.05], [side * 0.44, 0.92, 0.3], [0.11, 0.05], 0xc8f4f0)
        })
}

pub(crate) fn barrel() -> Model {
    let lid = Model::default().rod([0.0, 0.2, 0.0], [0.0, 0.56, 0.0], [0.27; 2], 0x6a4428);
    ring(14, lid, |model, [x, z], [next_x, next_z], stave| {
        let wood = [0xa06838, 0x8c5830][stave % 2];
        let bent = model.rod([0.26 * x, 0.05, 0.26 * z], [0.31 * x, 0.43, 0.31 * z], [0.065; 2], wood);
        let staved = bent.rod([0.31 * x, 0.43, 0.31 * z], [0.26 * x, 0.8, 0.26 * z], [0.065; 2], wood);
        [0.2, 0.66].into_iter().fold(staved, |model, y| {
            model.rod([0.335 * x, y, 0.335 * z], [0.335 * next_x, y, 0.335 * next_z], [0.035; 2], IRON)
        })
    })
}

pub(crate) fn brazier() -> Model {
    let stem =
        Model::default().rod([0.0, 0.1, 0.0], [0.0, 0.75, 0.0], [0.05; 2], IRON).ball([0.0, 0.86, 0.0], 0.16, 0xff7828);
    ring(8, stem, |model, [x, z], [next_x, next_z], _| {
        model
            .rod([0.0, 0.22, 0.0], [0.22 * x, 0.03, 0.22 * z], [0.035; 2], IRON)
            .rod([0.0, 0.66, 0.0], [0.26 * x, 0.92, 0.26 * z], [0.05, 0.035], IRON)
            .rod([0.26 * x, 0.92, 0.26 * z], [0.26 * next_x, 0.92, 0.26 * next_z], [0.035; 2], GOLD)
    })
}

pub(crate) fn crystal() -> Model {
    let spire = Model::default().rod([0.0, 0.1, 0.0], [0.0, 0.75, 0.0], [0.09, 0.2], 0x68e8f0);
    let spire = spire.rod([0.0, 0.75, 0.0], [0.0, 1.3, 0.0], [0.2, 0.01], 0x68e8f0);
    ring(5, spire, |model, [x, z], _, _| {
        let middle = [0.27 * x, 0.35, 0.27 * z];
        model.rod([0.1 * x, 0.05, 0.1 * z], middle, [0.06, 0.11], 0x48a8e8).rod(
            middle,
            [0.42 * x, 0.62, 0.42 * z],
            [0.11, 0.01],
            0x48a8e8,
        )
    })
}

/// Gives `add` each of `count` directions round the ground, the next, and its number.
fn ring(count: usize, start: Model, add: impl Fn(Model, [f32; 2], [f32; 2], usize) -> Model) -> Model {
    let direction = |number: usize| (number as f32 * std::f32::consts::TAU / count as f32).sin_cos().into();
    (0..count).fold(start, |model, number| add(model, direction(number), direction(number + 1), number))
}
