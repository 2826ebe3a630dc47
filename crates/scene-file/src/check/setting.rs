//! What the schema cannot say of the camera, the lights and the fog.

use spriggan_scene::Light;

use super::{Report, Spot};
use crate::format::{CameraData, FogData, LightData};

pub(super) fn check(root: &Spot<'_, '_>, report: &mut Report<'_>) {
    report.check_color(&root.key("meta").key("render").key("background"));
    check_camera(&root.key("camera"), report);
    check_lights(&root.key("lights"), report);

    let fog = root.key("fog");
    report.check_color(&fog.key("color"));
    if let Some(FogData::Linear { start, end, .. }) = fog.value.typed()
        && end - start < f32::MIN_POSITIVE
    {
        report.invalid(&fog.key("end"), format_args!("this must be above `start`, which is {start}"));
    }
}

fn check_camera(at: &Spot<'_, '_>, report: &mut Report<'_>) {
    let Some(camera) = at.value.typed() else { return };
    let (near, far, position, target) = match camera {
        CameraData::Perspective { near, far, position, target, .. } => (near as f32, far, position, target),
        CameraData::Orthographic { near, far, position, target, .. } => (near, far, position, target),
    };
    if far <= near {
        report.invalid(&at.key("far"), format_args!("this is {far}, and must be above `near`, which is {near}"));
    }
    if target == Some(position) {
        report.invalid(&at.key("target"), "this must not be the camera's own position");
    }
}

fn check_lights(lights: &Spot<'_, '_>, report: &mut Report<'_>) {
    let (mut all_around, mut aimed) = (0, 0);
    for light in lights.items() {
        ["color", "sky", "ground"].into_iter().for_each(|key| report.check_color(&light.key(key)));
        if matches!(light.value.typed(), Some(LightData::Directional { direction, .. }) if direction == [0.0; 3]) {
            report.invalid(&light.key("direction"), "this must not be zero");
        }
        match light.key("type").text() {
            Some("ambient" | "hemisphere") if all_around > 0 => {
                report.invalid(&light, "a scene has at most one ambient or hemisphere light");
            }
            Some("ambient" | "hemisphere") => all_around += 1,
            Some("directional" | "point") => aimed += 1,
            _ => {}
        }
    }
    if aimed > Light::MAX_COUNT {
        let most = Light::MAX_COUNT;
        report.invalid(lights, format_args!("there are {aimed} directional and point lights, and may be {most}"));
    }
}
