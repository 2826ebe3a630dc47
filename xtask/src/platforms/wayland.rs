//! Weston, which like GNOME draws no title bars. It runs in a window of Xvfb, so that `xdotool` can press its keys and its
//! screen can be read from a file.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use crate::{
    Result, apt,
    cargo::{Executables, Workspace, cargo},
    machine,
    process::CommandExt,
    test,
};

const SIZE: [usize; 2] = [1280, 800];
const SOCKET: &str = "spriggan";
const PATIENCE: Duration = Duration::from_secs(60);

const GRASS: u32 = 0x62a84a;
const FARMERS_COAT: u32 = 0xc05880;
const PANELS_CORNER: u32 = 0xffd868;

pub(super) fn run(_: &Workspace) -> Result {
    apt::ensure(&["libwayland-client0", "weston"], "A window is to be opened on Wayland.")?;
    machine::ensure_virtual_display()?;
    let tests = test::build()?;
    let village = Executables::build(
        cargo().arg("build").args(test::EVERYTHING).args(["--bin", "village"]).args(machine::PROBE_ARGS),
    )?;
    let desktop = Desktop::start()?;
    desktop.client(tests.path("spriggan_engine_window")?).args(["--ignored", "tests::wayland"]).run()?;
    let _village = Running(desktop.client(village.path("village")?).spawn()?);
    play_village(&desktop)
}

/// The window has a title, a click on nobody closes the dialogue, a key walks, and a click on the farmer opens it again.
fn play_village(desktop: &Desktop) -> Result {
    let [left, top] = desktop.wait("the village at noon", |screen| {
        // That stops the clock where the art has its own colours.
        desktop.act("key 1").ok()?;
        screen.find(PANELS_CORNER).and(Some(screen.corner_of(GRASS)?)).filter(|_| screen.count(GRASS) > 100_000)
    })?;
    desktop.wait("the title", |screen| {
        // Rows that even a bare frame would cover.
        let middle = (top.checked_sub(22)?..top - 8).flat_map(|y| (400..560).map(move |x| [left + x, y]));
        let bar = screen.at([left + 300, top - 18]);
        (middle.filter(|&place| screen.at(place) != bar).count() > 50).then_some(())
    })?;
    let has_dialogue = |screen: &Screen| screen.at([left + 85, top + 433]) == PANELS_CORNER;
    desktop.wait("the dialogue", |screen| has_dialogue(screen).then_some(()))?;
    // Weston follows the pointer by its steps, from a start of its own. In the corner, the two come together.
    desktop.act(&format!("mousemove {} {} sleep 0.2 mousemove 0 0 sleep 0.2", SIZE[0] - 1, SIZE[1] - 1))?;
    desktop.act(&format!("mousemove {} {} click 1", left + 480, top + 20))?;
    desktop.wait("the dialogue to close", |screen| (!has_dialogue(screen)).then_some(()))?;

    // The farmer strays by less than this, so it is the camera that has followed the hero.
    let [start, _] = desktop.wait("the farmer", |screen| screen.find(FARMERS_COAT))?;
    desktop.act("keydown Left")?;
    desktop.wait("the hero to walk", |screen| screen.find(FARMERS_COAT).filter(|[x, _]| *x > start + 120))?;
    desktop.act("keyup Left")?;
    desktop.wait("the farmer to speak", |screen| {
        let [x, y] = screen.find(FARMERS_COAT)?;
        desktop.act(&format!("mousemove {} {y} click 1", x + 2)).ok()?;
        has_dialogue(screen).then_some(())
    })?;
    println!("village ... ok");
    Ok(())
}

/// A program that is ended when this is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        // Asked first, so that a server takes its socket and lock file with it.
        _ = Command::new("kill").arg(self.0.id().to_string()).status();
        _ = self.0.wait();
    }
}

struct Desktop {
    _weston: Running,
    _xvfb: Running,
    display: String,
    /// For Wayland's socket, whose path must be short, and for Xvfb's screen.
    folder: tempfile::TempDir,
}

impl Desktop {
    fn start() -> Result<Self> {
        let (folder, [width, height]) = (tempfile::tempdir()?, SIZE);
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-screen", "0", &format!("{width}x{height}x24"), "-fbdir"]).arg(folder.path());
        let mut xvfb = Running(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?);
        let mut number = String::new();
        BufReader::new(xvfb.0.stdout.as_mut().ok_or("Xvfb has no output")?).read_line(&mut number)?;
        let display = format!(":{}", number.trim());

        // With no panel, a stray click can start nothing.
        fs::write(folder.path().join("weston.ini"), "[shell]\npanel-position=none\n")?;
        let weston = Command::new("weston")
            .args(["--backend=x11-backend.so", "--use-pixman", "--idle-time=0", "--socket", SOCKET])
            .args([format!("--width={width}"), format!("--height={height}")])
            .env("DISPLAY", &display)
            .env("XDG_CONFIG_HOME", folder.path())
            .env("XDG_RUNTIME_DIR", folder.path())
            .stderr(Stdio::null())
            .spawn()?;
        let desktop = Self { _weston: Running(weston), _xvfb: xvfb, display, folder };
        desktop.wait("Weston", |screen| (screen.at([width / 2, height / 2]) != 0).then_some(()))?;
        Ok(desktop)
    }

    fn client(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.env_remove("DISPLAY").env("WAYLAND_DISPLAY", SOCKET).env("XDG_RUNTIME_DIR", self.folder.path());
        command
    }

    fn act(&self, actions: &str) -> Result {
        Command::new("xdotool").args(actions.split(' ')).env("DISPLAY", &self.display).run()
    }

    fn screen_file(&self) -> PathBuf {
        self.folder.path().join("Xvfb_screen0")
    }

    fn wait<T>(&self, what: &str, look: impl Fn(&Screen) -> Option<T>) -> Result<T> {
        let start = Instant::now();
        while start.elapsed() < PATIENCE {
            if let Some(found) = look(&Screen::read(&self.screen_file())?) {
                return Ok(found);
            }
            thread::sleep(Duration::from_millis(100));
        }
        Err(format!("waited in vain for {what}").into())
    }
}

/// Pixels as 0xRRGGBB, row by row.
struct Screen(Vec<u32>);

impl Screen {
    /// The file ends with the pixels.
    fn read(file: &Path) -> Result<Self> {
        let bytes = fs::read(file)?;
        let start = bytes.len().checked_sub(4 * SIZE[0] * SIZE[1]).ok_or("Xvfb's screen is too small")?;
        Ok(Self(bytes[start..].as_chunks().0.iter().map(|&pixel| u32::from_le_bytes(pixel) & 0xff_ffff).collect()))
    }

    fn at(&self, [x, y]: [usize; 2]) -> u32 {
        self.0.get(y * SIZE[0] + x).copied().unwrap_or_default()
    }

    fn places(&self, color: u32) -> impl Iterator<Item = [usize; 2]> {
        let found = self.0.iter().enumerate().filter(move |(_, pixel)| **pixel == color);
        found.map(|(index, _)| [index % SIZE[0], index / SIZE[0]])
    }

    fn count(&self, color: u32) -> usize {
        self.places(color).count()
    }

    /// The leftmost pixel of a colour.
    fn find(&self, color: u32) -> Option<[usize; 2]> {
        self.places(color).min()
    }

    /// The top left of the box around every pixel of a colour.
    fn corner_of(&self, color: u32) -> Option<[usize; 2]> {
        Some([self.find(color)?[0], self.places(color).next()?[1]])
    }
}
