use spriggan_engine_core::{
    Image, Vec2,
    glam::{DVec3, Mat3, Quat, Vec3},
};
use spriggan_scene_node::Node;
use spriggan_sprite_atlas::{Atlas, Filter, FrameId};
use spriggan_sprite_store::{Sprite, SpriteError};

use crate::{Billboard, Billboards, Mixing, Orientation, Style};

fn square(position: impl Into<DVec3>) -> Billboard {
    Sprite::new(FrameId::SOLID).size([1.0, 1.0]).at(position)
}

fn system_of(count: usize) -> Billboards {
    let mut system = Billboards::new(&Atlas::new());
    system.extend((0..count).map(|_| square(DVec3::ZERO))).unwrap();
    system
}

fn position(system: &Billboards, index: usize) -> [f64; 3] {
    system.get(index).unwrap().position().to_array()
}

#[test]
fn a_billboard_needs_a_size_or_a_scale() -> Result<(), Box<dyn std::error::Error>> {
    let atlas = Atlas::new();
    let frame = atlas.add_image(Image::from_rgba([32, 16], vec![255; 2048])?)?;
    let mut system = Billboards::new(&atlas);
    assert_eq!(system.add(Sprite::new(frame)), Err(SpriteError::NoSize));
    system.set_pixels_per_unit(8.0)?;
    let index = system.add(Sprite::new(frame).scale(0.5))?;
    assert_eq!((system.get(index)?.size(), system.get(index)?.scale()), (Vec2::new(2.0, 1.0), Vec2::splat(0.5)));
    Ok(())
}

#[test]
fn bad_settings_are_refused_and_change_nothing() {
    let mut system = system_of(1);
    system.set_orientation(Orientation::AxisLocked(Vec3::new(0.0, 3.0, 4.0))).unwrap();
    let refusals = [
        system.set_orientation(Orientation::AxisLocked(Vec3::splat(5e-5))),
        system.set_orientation(Orientation::AxisLocked(Vec3::NAN)),
        system.set_orientation(Orientation::Fixed(Quat::from_array([0.0; 4]))),
        system.set_cutoff(f32::INFINITY),
        system.set_depth_bias(f32::NAN),
        system.set_pixels_per_unit(0.0),
        system.set_origin(DVec3::NAN),
        system.set_style(0, Style::default().lit(true).cutoff(f32::NAN)),
        system.set_style(1, Orientation::ON_GROUND),
        system.follow(0, &Node::new(), DVec3::INFINITY),
    ];
    assert!(refusals.iter().all(Result::is_err), "{refusals:?}");
    assert_eq!(system.orientation(), Orientation::AxisLocked(Vec3::new(0.0, 0.6, 0.8)));
    assert_eq!((system.cutoff(), system.style(0)), (None, Ok(Style::default())));
}

#[test]
fn axis_lock_singularity() {
    let basis = |eye: Vec3, up: Vec3| {
        let back = eye.normalize();
        let right = up.cross(back).normalize();
        crate::ViewAxes::new(Mat3::from_cols(right, back.cross(right), back).transpose(), false)
            .basis(Orientation::UPRIGHT)
    };
    let from_above = [Vec3::ZERO, Vec3::X, Vec3::Z].map(|nudge| basis(Vec3::Y * 10.0 + nudge * 1e-6, Vec3::NEG_Z));
    let rolled = basis(Vec3::Z * 10.0, Vec3::X);
    for [right, down] in from_above.into_iter().chain([rolled]) {
        assert!(right.is_normalized() && down.is_normalized() && right.dot(down).abs() < 1e-6, "{right} {down}");
    }
    assert!(from_above.iter().all(|[right, _]| right.distance(from_above[0][0]) < 1e-3));
    assert!(rolled[0].z == 0.0 && rolled[1].z == 0.0, "a rolled camera still sees all of it");
}

#[test]
fn a_style_follows_its_billboard_and_costs_only_what_it_uses() {
    let mut system = system_of(3);
    system.set_style(2, Style::default()).unwrap();
    assert_eq!(Mixing::of(system.slots()), Mixing { orientation: false, shading: false });
    system.set_style(2, Orientation::UPRIGHT).unwrap();
    assert_eq!(Mixing::of(system.slots()), Mixing { orientation: true, shading: false });

    let style = Style::from(Orientation::Fixed(Quat::IDENTITY)).filter(Filter::Linear).lit(false).cutoff(0.25);
    system.set_style(2, style).unwrap();
    system.remove(0).unwrap();
    assert_eq!([system.style(0), system.style(1)], [Ok(style), Ok(Style::default())]);
}

#[test]
fn a_far_system_keeps_its_fractions() {
    let mut system = Billboards::new(&Atlas::new());
    system.add(square([5e6 + 0.125, -7e6, 0.0625])).unwrap();
    assert_eq!(position(&system, 0), [5e6 + 0.125, -7e6, 0.0625]);
    system.set_origin([5e6 + 64.0, -7e6, 8.0]).unwrap();
    assert_eq!(position(&system, 0), [5e6 + 0.125, -7e6, 0.0625]);
    assert_eq!(system.columns().positions, [Vec3::new(-63.875, 0.0, -7.9375)]);

    let mut followers = system_of(2);
    let ship = Node::at([5e6, 0.0, 0.0]);
    (0..2).for_each(|index| followers.follow(index, &ship, [0.0625, 0.0, 0.0]).unwrap());
    followers.update_following();
    assert_eq!(position(&followers, 1), [5e6 + 0.0625, 0.0, 0.0]);
}

#[test]
fn followers_chain_and_are_left_where_they_were() {
    let (mut system, ship) = (system_of(3), Node::new());
    let [first, second] = [1, 2].map(|index| system.node(index).unwrap());
    system.follow(0, &first, DVec3::Y).unwrap();
    system.follow(1, &second, DVec3::Y).unwrap();
    system.follow(2, &ship, DVec3::Y).unwrap();
    assert_eq!(system.follow(2, &first, DVec3::ZERO), Err(SpriteError::Cycle));

    ship.set_position([5.0, 0.0, 0.0]);
    system.update_following();
    assert_eq!([0, 1, 2].map(|index| position(&system, index)), [[5.0, 3.0, 0.0], [5.0, 2.0, 0.0], [5.0, 1.0, 0.0]]);

    system.remove(1).unwrap();
    ship.set_position([9.0, 0.0, 0.0]);
    system.update_following();
    assert_eq!([0, 1].map(|index| position(&system, index)), [[5.0, 3.0, 0.0], [9.0, 1.0, 0.0]]);

    assert_eq!([system.stop_following(1), system.stop_following(1)], [Ok(true), Ok(false)]);
    ship.set_position([0.0, 0.0, 0.0]);
    system.edit(1).unwrap().set_position([2.0, 2.0, 2.0]);
    system.update_following();
    assert_eq!((position(&system, 1), second.world_position()), ([2.0; 3], DVec3::splat(2.0)));
}
