//! Bitmap fonts that hold distances.

use super::*;

fn field_font(atlas: &Atlas, record: &str, page: &Image) -> Result<Font, TextError> {
    let UVec2 { x: width, y: height } = page.size();
    let file = format!(
        "info size={height}\ncommon lineHeight={height}\npage id=0 file=a\ndistanceField {record}\n\
         char id=79 x=0 y=0 width={width} height={height} xoffset=0 yoffset=0 xadvance={width}"
    );
    Font::read_bitmap(atlas, file.as_bytes(), &mut Files::from_fn(|_| Ok::<_, &str>(page.clone())))
}

#[test]
fn coverage_is_the_median_times_the_range_on_the_screen() -> Result {
    type Texel = fn(u8) -> Color;
    let kinds: [(&str, Texel); 5] = [
        ("msdf", |level| Color::rgb(250, level, 3)),
        ("mtsdf", |level| Color::rgba(3, 250, level, 9)),
        ("sdf", grey),
        ("sdf", |level| Color { a: level, ..WHITE }),
        ("psdf", |level| Color::rgba(level, level, level, level)),
    ];
    for ((kind, texel), sampling) in kinds.into_iter().zip([Sampling::LINEAR, Sampling::NEAREST].into_iter().cycle()) {
        // These are about 0.469, 0.5 and 0.5625, which give a quarter, a half and all.
        for (level, format) in [120, 128, 144].into_iter().flat_map(|level| [(level, GAMMA), (level, LINEAR)]) {
            let atlas = Atlas::with_sampling(sampling);
            let font = field_font(&atlas, &format!("fieldType={kind} distanceRange=4"), &solid([4, 4], texel(level)))?;
            let image = draw_over(
                CLEAR,
                format,
                [8, 8],
                &mut showing_label(&atlas, [0.0; 2], Label::new(&font, "O").size(8.0)),
            );
            let expected = ((f32::from(level) / 255.0 - 0.5) * 8.0 + 0.5).min(1.0);
            // Only the last kind loses a step or two of its colour to being multiplied by its alpha.
            assert_near(f32::from(pixel(&image, 4, 4).a), expected * 255.0, if kind == "psdf" { 16.0 } else { 2.0 });
        }
    }
    Ok(())
}

#[test]
fn a_disc_stays_round_and_takes_an_outline_as_far_as_its_range_goes() -> Result {
    let field = paint([32, 32], |x, y| {
        grey((255.0 * (0.5 + (8.0 - (Vec2::new(x as f32, y as f32) - 15.5).length()) / 12.0)).round() as u8)
    });
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    let font = field_font(&atlas, "fieldType=sdf distanceRange=12", &field)?;
    for (width, drawn) in [(12.0, 12.0), (90.0, 22.0)] {
        let label = Label::new(&font, "O").size(128.0).color(GREEN).outline(width, RED);
        assert_pixels(&draw([128, 128], &mut showing_label(&atlas, [0.0; 2], label)), 0, width, |x, y| {
            let distance = (Vec2::new(x as f32, y as f32) - 63.5).length() - 32.0;
            let is_clear = distance.abs() > 1.0 && (distance - drawn).abs() > 1.0;
            is_clear.then_some(if distance < 0.0 {
                GREEN
            } else if distance < drawn {
                RED
            } else {
                BLACK
            })
        });
    }
    Ok(())
}

#[test]
fn a_field_that_makes_no_sense_is_refused() {
    for (record, cause) in [
        ("fieldType=heat distanceRange=4", "heat"),
        ("fieldType=sdf", "distanceRange"),
        ("fieldType=sdf distanceRange=0", "zero"),
    ] {
        let message = field_font(&Atlas::new(), record, &solid([2, 2], WHITE)).unwrap_err().to_string();
        assert!(message.contains("line 4") && message.contains(cause), "{message}");
    }
}
