//! A row for each character: four steps facing down, then left, up and right.

use std::f32::consts::FRAC_PI_2;

use spriggan::{Image, ImageError};

use super::props::with_shadow;
use crate::model::{Lens, Model};

const LENS: Lens = Lens { size: [24, 36], feet: [12.0, 32.0], pixels_per_metre: 16.0, looking_down: 0.3 };
const SKIN: u32 = 0xf8c8a0;
const DARK: u32 = 0x241c30;

pub(super) fn frames() -> Result<Vec<Image>, ImageError> {
    let cast: [fn(f32) -> Model; 6] = [hero, baker, farmer, elder, slime, hen];
    let poses =
        cast.into_iter().flat_map(|who| (0..16).map(move |pose| (who, pose / 4, [0.0, 1.0, 0.0, -1.0][pose % 4])));
    poses
        .map(|(who, facing, stride)| with_shadow(&who(stride).paint(&LENS, facing as f32 * FRAC_PI_2)?, LENS.feet, 6.5))
        .collect()
}

fn person(stride: f32, coat: u32, hair: u32) -> Model {
    let bob = -stride.abs() * 0.06;
    Model::default()
        .rod([0.0, 0.45, 0.0], [0.0, 0.65 + bob, 0.0], [0.25, 0.21], coat)
        .ball([0.0, 1.12 + bob, 0.03], 0.35, SKIN)
        .ball([0.0, 1.2 + bob, -0.06], 0.385, hair)
        .both(|model, side| {
            let swing = side * stride * 0.2;
            model
                .rod([side * 0.15, 1.06 + bob, 0.33], [side * 0.15, 1.13 + bob, 0.34], [0.045; 2], DARK)
                .rod([side * 0.11, 0.3, 0.0], [side * 0.12, 0.08 + swing.max(0.0) * 0.3, swing], [0.09; 2], 0x5c4038)
                .rod([side * 0.24, 0.7 + bob, 0.0], [side * 0.33, 0.5, -swing * 0.7], [0.08; 2], coat)
                .ball([side * 0.35, 0.42, -swing], 0.08, SKIN)
        })
}

fn hero(stride: f32) -> Model {
    let bob = -stride.abs() * 0.06;
    person(stride, 0x3870d0, 0xc86030)
        .rod([0.0, 0.8 + bob, 0.12], [0.0, 0.76 + bob, -0.16], [0.15; 2], 0xe04048)
        .rod([0.0, 0.7, -0.2], [stride * 0.06, 0.36, -0.28], [0.14, 0.17], 0xe04048)
        .rod([0.0, 1.5 + bob, 0.0], [0.1, 1.66 + bob, 0.14], [0.12, 0.04], 0xc86030)
}

fn baker(stride: f32) -> Model {
    let hat = 1.6 - stride.abs() * 0.06;
    person(stride, 0xf0e8e0, 0x583828).both(|model, side| model.ball([side * 0.13, hat, -0.04], 0.24, 0xffffff))
}

fn farmer(stride: f32) -> Model {
    let hat = 1.46 - stride.abs() * 0.06;
    (0..16).fold(person(stride, 0xc05880, 0x885028).ball([0.0, hat + 0.03, -0.08], 0.28, 0xf0c860), |model, spoke| {
        let (sin, cos) = (spoke as f32 * FRAC_PI_2 / 4.0).sin_cos();
        model.rod([0.0, hat, -0.06], [0.5 * cos, hat + 0.12 * sin, 0.42 * sin - 0.06], [0.07; 2], 0xf0c860)
    })
}

fn elder(stride: f32) -> Model {
    person(stride, 0x7850b8, 0xe0e0ec).rod([0.0, 0.86, 0.26], [0.0, 0.55, 0.3], [0.16, 0.06], 0xe0e0ec).rod(
        [0.5, 0.0, 0.15],
        [0.5, 1.2, 0.15],
        [0.045, 0.07],
        0x80563a,
    )
}

fn slime(stride: f32) -> Model {
    let (height, width) = (0.26 + stride * 0.09, 0.14 - stride * 0.07);
    Model::default().rod([-width, height, 0.0], [width, height, 0.0], [0.38; 2], 0xa868e0).both(|model, side| {
        model.rod([side * 0.16, height + 0.04, 0.36], [side * 0.16, height + 0.13, 0.34], [0.05; 2], DARK)
    })
}

fn hen(stride: f32) -> Model {
    let peck = stride * 0.05;
    Model::default()
        .rod([0.0, 0.3, 0.02], [0.0, 0.46, -0.26], [0.21, 0.07], 0xfff8ec)
        .ball([0.0, 0.58, 0.16 + peck], 0.14, 0xfff8ec)
        .ball([0.0, 0.75, 0.16 + peck], 0.07, 0xe84040)
        .ball([0.0, 0.56, 0.33 + peck], 0.05, 0xf8a830)
        .both(|model, side| {
            model.rod([side * 0.08, 0.15, 0.0], [side * 0.08, 0.0, side * peck * 2.0], [0.04; 2], 0xf8a830)
        })
}
