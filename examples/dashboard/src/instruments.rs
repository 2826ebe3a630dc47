use std::f32::consts::{PI, TAU};

use spriggan::{Result, prelude::*};

const MINT: Color = Color::hex(0x4fe0b5);
const AMBER: Color = Color::hex(0xffc24b);
const CORAL: Color = Color::hex(0xff6b7a);
const SKY: Color = Color::hex(0x5aa9ff);
const TRACK: Color = Color::hex(0x2c3a54);
const PALE: Color = Color::hex(0xdce6f8);

/// A dial runs clockwise from its lower left to its lower right.
const DIAL_START: f32 = 0.75 * PI;
const DIAL_SWEEP: f32 = 1.5 * PI;
const CHART: Vec2 = Vec2::new(496.0, 170.0);

/// The sprites that change.
pub(crate) struct Instruments {
    /// The arc and the needle of each.
    dials: Vec<(Handle, Handle, Color)>,
    /// The area under the soundings, and their line.
    chart: [Handle; 2],
    route: Handle,
    sweep: Handle,
}

impl Instruments {
    pub(crate) fn new(layer: &mut Layer) -> Result<Self> {
        let font = Font::builtin(layer.atlas())?;
        let card = |layer: &mut Layer, rect: Rect, title: &str| -> Result {
            let face = Gradient::linear(
                [0.0, -rect.size().y / 2.0],
                [0.0, rect.size().y / 2.0],
                [0x1e2940, 0x161e30].map(Color::hex),
            );
            layer.add_shape(rect.center(), &Shape::rect(rect.size()).rounded(16.0).fill(face).stroke(1.0, TRACK))?;
            layer
                .spawn_label(rect.min + Vec2::new(18.0, 14.0), Label::new(&font, title).color(Color::hex(0x8fa2c4)))?;
            Ok(())
        };

        let mut dials = Vec::new();
        for (left, title, color) in [(24.0, "SPEED", MINT), (210.0, "FUEL", AMBER), (396.0, "HEAT", CORAL)] {
            card(layer, Rect::new([left, 24.0], [172.0, 216.0]), title)?;
            dials.push(dial(layer, Vec2::new(left + 86.0, 146.0), color)?);
        }

        card(layer, Rect::new([24.0, 254.0], [544.0, 262.0]), "DEPTH")?;
        let origin = Vec2::new(48.0, 492.0);
        for row in 0..5 {
            let rule = Shape::line([0.0, 0.0], [CHART.x, 0.0]).stroke(1.0, TRACK).dashes([3.0, 5.0]);
            layer.add_shape(origin - Vec2::Y * (row as f32 * 44.0 + 0.5), &rule)?;
        }
        let chart = [layer.spawn_shape(origin, &Shape::circle(0.0))?, layer.spawn_shape(origin, &Shape::circle(0.0))?];

        card(layer, Rect::new([582.0, 24.0], [354.0, 492.0]), "COURSE")?;
        let middle = Vec2::new(759.0, 282.0);
        let sea = Gradient::radial([0.0, 0.0], 160.0, [0x1c4668, 0x122640].map(Color::hex));
        layer.add_shape(middle, &Shape::circle(160.0).fill(sea).stroke(3.0, TRACK))?;
        for radius in [40.0, 80.0, 120.0] {
            layer.add_shape(middle, &Shape::circle(radius).hairline(SKY.with_alpha(0.25)))?;
        }
        layer.add_shape(middle + Vec2::new(-58.0, -62.0), &island(1.0))?;
        let islet = layer.add_shape(middle + Vec2::new(74.0, 72.0), &island(0.6))?;
        layer.edit(islet)?.set_rotation(2.4);
        let route = layer.spawn_shape(middle, &Shape::circle(0.0))?;
        for end in [[-96.0, 92.0], [92.0, -88.0]] {
            layer.add_shape(
                middle + Vec2::from(end),
                &Shape::circle(7.0).fill(AMBER).stroke(3.0, Color::hex(0x122640)),
            )?;
        }
        let beam = Gradient::linear([0.0, 0.0], [0.0, -70.0], [MINT.with_alpha(0.4), Color::TRANSPARENT]);
        let sweep = layer.spawn_shape(middle, &Shape::arc(158.0, -0.9..0.0).fill(beam))?;
        for (x, color) in [(-100.0, MINT), (0.0, AMBER), (100.0, SKY)] {
            layer.add_shape(
                [middle.x + x, 482.0],
                &Shape::capsule([-26.0, 0.0], [26.0, 0.0], 10.0).fill(color.with_alpha(0.2)).stroke(1.5, color),
            )?;
        }
        Ok(Self { dials, chart, route, sweep })
    }

    pub(crate) fn show(&self, layer: &mut Layer, seconds: f32) -> Result {
        for (number, &(arc, needle, color)) in self.dials.iter().enumerate() {
            let end = DIAL_START + DIAL_SWEEP * (0.55 + 0.35 * (seconds * 0.6 + number as f32 * 1.9).sin());
            layer.set_shape(arc, &Shape::arc(58.0, DIAL_START..end).stroke(10.0, color).cap(Cap::Round))?;
            layer.edit(needle)?.set_rotation(end);
        }

        let soundings = (0..=124).map(|step| {
            let along = step as f32 / 14.0 + seconds;
            Vec2::new(
                step as f32 * 4.0,
                -CHART.y * (0.55 + 0.27 * along.sin() + 0.12 * (along * 2.7).sin() + 0.05 * (along * 6.1).sin()),
            )
        });
        let under = Gradient::linear([0.0, -CHART.y], [0.0, 0.0], [SKY.with_alpha(0.55), Color::TRANSPARENT]);
        layer.set_shape(
            self.chart[0],
            &Shape::polygon(soundings.clone().chain([Vec2::X * CHART.x, Vec2::ZERO])).fill(under),
        )?;
        layer
            .set_shape(self.chart[1], &Shape::polyline(soundings).stroke(3.0, SKY).join(Join::Round).cap(Cap::Round))?;

        let course = Path2d::new().move_to([-96.0, 92.0]).cubic_to([-70.0, -10.0], [120.0, 70.0], [92.0, -88.0]);
        let dots = Shape::path(course).stroke(4.0, AMBER).cap(Cap::Round).dashes([0.0, 10.0]);
        layer.set_shape(self.route, &dots.dash_offset(-seconds * 14.0))?;
        layer.edit(self.sweep)?.set_rotation(seconds * TAU / 6.0);
        Ok(())
    }
}

fn dial(layer: &mut Layer, center: Vec2, color: Color) -> Result<(Handle, Handle, Color)> {
    let track = Shape::arc(58.0, DIAL_START..DIAL_START + DIAL_SWEEP).stroke(10.0, TRACK).cap(Cap::Round);
    layer.add_shape(center, &track)?;
    for tick in 0..=20 {
        let (way, length) =
            (Vec2::from_angle(DIAL_START + DIAL_SWEEP * tick as f32 / 20.0), if tick % 5 == 0 { 8.0 } else { 3.0 });
        layer.add_shape(center, &Shape::line(way * 46.0, way * (46.0 - length)).stroke(1.2, PALE.with_alpha(0.6)))?;
    }
    let arc = layer.spawn_shape(center, &track)?;
    let needle = layer.spawn_shape(center, &Shape::polygon([[-9.0, -3.5], [40.0, 0.0], [-9.0, 3.5]]).fill(PALE))?;
    layer.add_shape(center, &Shape::circle(6.0).fill(Color::hex(0x161e30)).stroke(2.5, color))?;
    Ok((arc, needle, color))
}

/// With a lagoon, which is a hole.
fn island(scale: f32) -> Shape {
    let at = |x: f32, y: f32| Vec2::new(x, y) * scale;
    let coast = Path2d::new()
        .move_to(at(-56.0, 8.0))
        .cubic_to(at(-62.0, -34.0), at(-14.0, -26.0), at(4.0, -46.0))
        .cubic_to(at(24.0, -66.0), at(70.0, -40.0), at(52.0, -6.0))
        .cubic_to(at(42.0, 14.0), at(22.0, 12.0), at(8.0, 34.0))
        .cubic_to(at(-10.0, 58.0), at(-52.0, 42.0), at(-56.0, 8.0))
        .close()
        .move_to(at(6.0, -14.0))
        .cubic_to(at(16.0, -42.0), at(48.0, -26.0), at(28.0, -10.0))
        .quad_to(at(4.0, 4.0), at(6.0, -14.0))
        .close();
    let land = Gradient::radial(at(-20.0, 10.0), 80.0 * scale, [0x4aa878, 0x286050].map(Color::hex));
    Shape::path(coast).fill(land).stroke(2.0, Color::hex(0xd8d0a0)).join(Join::Round)
}
