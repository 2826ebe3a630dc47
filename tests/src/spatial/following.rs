//! Nameplates and followers keep the order, the visibility and the end of what they follow.

use super::*;

/// Two that overlap in the middle, of which the first is the nearer to `deep_camera`.
fn plates() -> Result<Layer> {
    let mut plates = shapes([RED, GREEN].map(|color| Sprite::new(FrameId::SOLID).size([8.0; 2]).tint(color)));
    plates.set_anchor(0, Anchor::at([0.0, 0.0, 2.0]))?;
    plates.set_anchor(1, Anchor::at([0.0, 0.0, -2.0]))?;
    Ok(plates)
}

#[test]
fn nameplate_order() -> Result {
    let cameras = [(deep_camera(), 0, RED), (deep_camera().at([0.0, 0.0, -16.0]).looking_at([0.0; 3]), 1, GREEN)];
    let (mut hosted, mut hud) = (plates()?, plates()?);
    hosted.enable_hosting(Hosting::TEST)?;
    for (camera, nearer, color) in cameras {
        hud.project_anchors(&camera.viewpoint([SIDE; 2])?);
        assert_eq!([see(camera, hosted.in_scene()), draw([SIDE; 2], &mut hud)].map(|image| middle(&image)), [color; 2]);
        for layer in [&hosted, &hud] {
            assert_eq!(Picker::through(View::IDENTITY).pick([16.0, 16.0], layer)?.map(|hit| hit.index), Some(nearer));
        }
    }

    // Both prepare before either renders.
    let host = HostPass::new(
        gpu(),
        PassInfo::new([SIDE; 2], GAMMA).depth(DepthInfo::reversed(wgpu::TextureFormat::Depth32Float)),
    );
    let near =
        |camera: Camera| SceneView::new(Camera::orthographic(32.0, 0.0, 64.0).at(camera.position).looking_at([0.0; 3]));
    let mut views = cameras.map(|(camera, ..)| near(camera));
    for (view, (.., color)) in cameras.into_iter().enumerate() {
        let encoder = host
            .prepare(|frame| views.iter_mut().try_for_each(|view| view.prepare(frame, &host.info, hosted.in_scene())));
        assert_eq!(middle(&host.render(encoder, BLACK, |pass| views[view].render(pass))), color);
    }
    Ok(())
}

#[test]
fn attachment() -> Result {
    let (mut units, mut flags) = (squares([square([0.0; 3], 2.0, WHITE)]), squares([square([0.0; 3], 2.0, BLUE); 2]));
    let (mut mesh, mut plates) = (Some(wall([0.0, -8.0, 0.0], [2.0, 2.0], WHITE)), plates()?);
    plates.enable_hosting(Hosting::TEST)?;
    for (index, node) in [units.node(0)?, mesh.as_ref().ok_or("no mesh")?.node().clone()].into_iter().enumerate() {
        plates.set_anchor(index, Anchor::on(&node, [8.0, 0.0, 0.0]))?;
        flags.follow(index, &node, [-8.0, 0.0, 0.0])?;
    }
    for (step, shown) in [[1, 1], [0, 1], [1, 0], [0, 1], [0, 1], [0, 0]].into_iter().enumerate() {
        match step {
            1 => _ = units.edit(0)?.set_visible(false),
            2 => _ = units.edit(0)?.set_visible(true),
            3 => units.set_visible(false),
            4 => {
                units.set_visible(true);
                units.remove(0)?;
            }
            5 => mesh = None,
            _ => {}
        }
        mesh.iter_mut().for_each(|mesh| mesh.visible = step != 2);
        let image = see(flat_camera(), (plates.in_scene(), flags.in_scene(), units.in_scene(), &mut mesh));
        assert_eq!(
            [RED, GREEN, BLUE].map(|color| count(&image, color)),
            [64 * shown[0], 64 * shown[1], 4 * (shown[0] + shown[1])],
            "step {step}"
        );
        let hit = BillboardPicker::through(&flat_camera().viewpoint([SIDE; 2])?).pick([8.0, 16.0], &flags)?;
        assert_eq!(usize::from(hit.is_some()), shown[0], "step {step}");
    }
    flags.stop_following(0)?;
    assert_eq!(count(&see(flat_camera(), flags.in_scene()), BLUE), 4, "once it no longer follows");
    Ok(())
}

#[test]
fn a_still_projection_misses_no_change() -> Result {
    let (viewpoint, node) = (flat_camera().viewpoint([SIDE; 2])?, Node::new());
    let mut hud = shapes(vec![dot(0, RED); 200]);
    (0..200).try_for_each(|index| hud.set_anchor(index, Anchor::at([0.0; 3])))?;
    for (step, x) in [16.0, 16.0, 17.0, 20.0, 20.0, 21.0].into_iter().enumerate() {
        match step {
            2 => hud.set_anchor(150, Anchor::on(&node, [1.0, 0.0, 0.0]))?,
            3 => node.set_position([3.0, 0.0, 0.0]),
            4 => hud.columns_mut().positions[150] = Vec2::ZERO,
            5 => hud.set_view(View::at([1.0, 0.0])),
            _ => {}
        }
        draw([1, 1], &mut hud);
        hud.project_anchors(&viewpoint);
        assert_eq!(hud.get(150)?.position().x, x, "step {step}");
    }
    Ok(())
}

#[test]
fn a_plate_that_is_let_go_while_hidden_is_where_it_was_last_seen() -> Result {
    let (mut hud, leader, viewpoint) = (shapes([dot(0, RED)]), Node::new(), flat_camera().viewpoint([SIDE; 2])?);
    hud.set_anchor(0, Anchor::on(&leader, [4.0, 0.0, 0.0]))?;
    for visible in [true, false, false] {
        leader.set_visible(visible);
        hud.project_anchors(&viewpoint);
    }
    hud.set_anchor(0, None)?;
    assert_eq!(hud.get(0)?.position(), Vec2::new(20.0, 16.0));
    Ok(())
}

#[test]
fn the_gpu_picks_a_plate_only_where_nothing_hides_it() -> Result {
    let (mut plates, mut screen) = (plates()?, wall([4.0, 0.0, 4.0], [8.0, 8.0], WHITE));
    plates.enable_hosting(Hosting::TEST)?;
    let (viewpoint, mut picker) = (deep_camera().viewpoint([SIDE; 2])?, ScenePicker::new());
    let mut pick = |x: f32| picker.pick(gpu(), &viewpoint, [x, 15.5], (&mut screen, plates.in_scene()));
    let (open, hidden, beside) = (pick(14.5)?.ok_or("a miss")?, pick(17.5)?.ok_or("a miss")?, pick(10.5)?);
    assert!(
        (open.item, open.index, hidden.item, beside) == (1, Some(0), 0, None) && (open.point.z - 2.0).abs() < 1e-3,
        "{open:?}"
    );
    plates.bring_to_front(0)?;
    assert_eq!([open, hidden].map(|hit| plates.picked(&hit)), [Some(1), None]);
    Ok(())
}
