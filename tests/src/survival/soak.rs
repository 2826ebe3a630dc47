use std::collections::VecDeque;

use super::*;

#[test]
fn five_thousand_frames_of_coming_and_going_leak_nothing() -> Result {
    let (gpu, target, mut game) = (settled_gpu(), RenderTexture::new([8, 8]), Game::new()?);
    game.scene.set_samples(1);
    (0..400).try_for_each(|x| game.map.set([x, 0], Tile::new(0)).map(drop))?;
    let (mut guests, mut visiting) = (VecDeque::new(), VecDeque::new());
    let mut usage_after = |frames: std::ops::Range<u32>| -> Result<_> {
        for number in frames {
            let enemy = game.world.spawn(Sprite::new(game.frame))?;
            game.world.edit(enemy)?.flash(Flash::WHITE)?.dissolve(Dissolve::default().then(Completion::Remove))?;
            guests.push_back(
                game.world.spawn_label([0.0; 2], Label::new(&game.font, "abc".repeat(number as usize % 4)))?,
            );
            guests.drain(..guests.len().saturating_sub(8)).try_for_each(|guest| game.world.remove(guest).map(drop))?;
            game.trees.add(Sprite::new(game.frame).size([1.0; 2]))?;
            game.trees.remove(0)?;
            game.world.advance(Duration::from_millis(50));
            game.map.show(&mut game.world, VIEW.grown((number % 10) as f32 * 40.0))?;
            game.render(&gpu, &target)?;

            // A layer with an atlas of its own.
            visiting.push_back(showing(&distinct([1 + number % 5, 4])));
            visiting.drain(..visiting.len().saturating_sub(2));
            gpu.render(&target, |frame| frame.draw(&mut game.renderer, visiting.make_contiguous()))?;
            // wgpu keeps an encoder for each frame that was ever in flight at once, which would depend on timing.
            gpu.wait()?;
        }
        let memory = gpu.memory();
        Ok([heap::live_bytes() as i64, memory.buffer_bytes as i64, memory.texture_bytes as i64, memory.objects as i64])
    };
    let (early, late) = (usage_after(0..500)?, usage_after(500..5000)?);
    assert!(late.iter().zip(&early).all(|(late, early)| late <= early), "{early:?} grew to {late:?}");
    Ok(())
}
