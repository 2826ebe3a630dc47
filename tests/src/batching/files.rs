use std::{
    fs,
    time::{Duration, Instant},
};

use super::*;

const PATIENCE: Duration = Duration::from_secs(60);

#[test]
fn keys_are_paths_that_stay_inside_the_folder() -> Result {
    let root = tempfile::tempdir()?;
    let art = root.path().join("art");
    fs::create_dir_all(art.join("mobs"))?;
    solid([2, 2], GREEN).save_png(art.join("mobs/Bat.png"))?;
    solid([2, 2], MAGENTA).save_png(root.path().join("secret.png"))?;
    fs::write(art.join("cut.png"), &solid([2, 2], RED).encode_png()?[..30])?;

    let mut easel = Easel::new(gpu(), [5, 1], Textures::in_folder(&art));
    let secret = root.path().join("secret.png").display().to_string();
    let textures = [r"mobs\bat.png", "../secret.png", &secret, "cut.png", "none.png"].map(Texture::new);
    easel.colors(&textures);
    assert!(easel.textures().wait(PATIENCE));
    assert_eq!(easel.colors(&textures), [GREEN, WHITE, WHITE, WHITE, WHITE]);
    let errors: Vec<_> = easel.textures().errors().map(|(_, error)| error.to_string()).collect();
    assert!(errors[..2].iter().all(|error| error.contains("outside")), "{errors:?}");
    assert_eq!(errors[3..], ["there is no such file"]);
    Ok(())
}

#[test]
fn a_watched_file_is_reloaded_when_it_turns_up_or_changes() -> Result {
    let folder = tempfile::tempdir()?;
    let (mut easel, hero) =
        (Easel::new(gpu(), [1, 1], Textures::watching_folder(folder.path())), Texture::new("hero.png"));
    easel.colors([&hero]);
    assert!(easel.textures().wait(PATIENCE) && easel.textures().stats().failures == 1);

    for (side, color) in [(2, RED), (40, GREEN)] {
        solid([side, side], color).save_png(folder.path().join("hero.png"))?;
        let start = Instant::now();
        while easel.colors([&hero]) != [color] {
            assert!(start.elapsed() < PATIENCE, "{color:?} never came");
            std::thread::sleep(Duration::from_millis(20));
        }
    }
    assert!(easel.textures().stats().reloads >= 2);
    Ok(())
}
