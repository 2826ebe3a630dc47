//! What the schema cannot say of a sprite.

use super::{Json, Report, Spot};
use crate::{Code, pictures::Pictures, refusal::suggestion};

pub(super) fn check(sprite: &Spot<'_, '_>, pictures: &mut Pictures<'_, '_>, report: &mut Report<'_>) {
    let (frames, animations) = (sprite.key("frames"), sprite.key("animations"));
    for frame in frames.items() {
        let views = frame.key("views");
        if let Json::List(list) = views.value
            && !matches!(list.len(), 1 | 4 | 8 | 16)
        {
            let count = list.len();
            let message = format_args!("a frame has 1, 4, 8 or 16 views, not {count}");
            report.refuse(Code::SpriteRotationCountInvalid, &views, message);
        }
        views
            .items()
            .filter(|view| matches!(view.value, Json::Object(_)))
            .for_each(|view| check_view(&view, pictures, report));
    }

    let [frame_numbers, animation_numbers] = [&frames, &animations].map(|list| report.numbers_by_name(list));
    let mut check_name = |name: &Spot<'_, '_>, is_frame| {
        let (kind, list, numbers) =
            if is_frame { ("frame", &frames, &frame_numbers) } else { ("animation", &animations, &animation_numbers) };
        if let Some(text) = name.text().filter(|text| !numbers.contains_key(text)) {
            let message = format_args!("the sprite has no {kind} {text:?}{}", suggestion(text, list.names()));
            report.refuse(Code::SpriteFrameMissing, name, message);
        }
    };
    animations.items().for_each(|animation| animation.key("frames").items().for_each(|name| check_name(&name, true)));
    check_name(&sprite.key("animation"), false);

    if sprite.key("billboard").text() != Some("flat") {
        for key in ["sortLayer", "order"].map(|key| sprite.key(key)) {
            if key.value.number().is_some_and(|value| value != 0.0) {
                report.warn(&key, "only a flat sprite has this, so it is left out");
            }
        }
    }
}

fn check_view(view: &Spot<'_, '_>, pictures: &mut Pictures<'_, '_>, report: &mut Report<'_>) {
    let [image, sheet, frame] = ["image", "sheet", "frame"].map(|key| view.key(key));
    let fault = match ([&image, &sheet, &frame].map(|key| !matches!(key.value, Json::Null)), image.text(), sheet.text())
    {
        ([true, false, false], Some(path), _) => {
            let fault = pictures.loose(path).err();
            pictures.take_warnings().iter().for_each(|warning| report.warn(&image, warning));
            fault.map(|fault| (&image, fault))
        }
        ([false, true, true], _, Some(path)) => match pictures.sheet(path, |warning| report.warn(&sheet, warning)) {
            Err(fault) => Some((&sheet, fault)),
            Ok(_) => frame.text().and_then(|name| pictures.of_sheet(path, name).err()).map(|fault| (&frame, fault)),
        },
        ([true, false, false] | [false, true, true], ..) => None,
        _ => return report.invalid(view, "a view has either an `image`, or a `sheet` and a `frame`"),
    };
    fault.into_iter().for_each(|(at, fault)| report.refuse(Code::SpriteImageMissing, at, fault));
}
