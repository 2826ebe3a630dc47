//! `cargo xtask size-check`: a program pays only for what it uses.
//!
//! Each check returns its faults as sentences, so that one run reports them all.

mod arrows;
mod ceilings;
mod cycles;
mod picture;
mod programs;
mod purity;

use std::process::Command;

pub(crate) use self::purity::PURE_2D_CRATES;
use self::{
    ceilings::{BARE, PURE_2D, Sizes},
    programs::{NO_PIECES, Programs},
};
use crate::{Result, cargo::Workspace, machine, process::CommandExt, web};

pub(crate) fn run(args: &[String]) -> Result {
    let is_strict = match args {
        [] => machine::is_set("CI"),
        [flag] if flag == "--strict" => true,
        _ => return Err("size-check takes only --strict".into()),
    };
    let workspace = Workspace::read()?;
    let left_out = announce(out_of_reach(&workspace), is_strict)?;
    let (folder, mut gzipped) = (workspace.target_directory.join("site-size"), Sizes::new());
    for (name, build) in web::CANVASES.into_iter().filter(|(name, _)| !left_out.contains(name)) {
        gzipped.insert(name.into(), web::canvas_bytes(&workspace, &folder, build)?);
    }
    let programs = Programs::build(&workspace, &left_out)?;

    let sizes = programs.stripped_sizes()?;
    println!("{}{}", ceilings::table(&sizes), ceilings::web_table(&gzipped));

    let mut faults =
        [ceilings::faults(&sizes, &left_out), arrows::faults(&workspace), cycles::faults(&workspace)?].concat();
    faults.extend(ceilings::web_faults(&gzipped));
    machine::ensure_adapter_for(programs.path(BARE)?)?;
    let draw = |name| machine::hush_mesa(&mut Command::new(programs.path(name)?)).read_bytes();
    for program in [PURE_2D, "handle", "streaming"] {
        faults
            .extend(picture::faults(&draw(BARE)?, &draw(program)?).iter().map(|fault| format!("`{program}`: {fault}")));
    }
    faults.extend(draw(NO_PIECES).err().map(|error| format!("a mesh is not refused without `pieces`: {error}")));
    for diet in &purity::DIETS {
        let (crates, path) = (programs.crates(diet.program)?, programs.path(diet.program)?);
        faults.extend(purity::faults(diet, crates, path, &workspace.root.join("shaders/wgsl"))?);
    }
    if !faults.is_empty() {
        return Err(format!("the size check failed:\n  {}", faults.join("\n  ")).into());
    }
    println!("Pure 2D draws what bare wgpu draws and holds nothing else. Billboards alone hold no pipeline or WGSL.");
    println!("Every dependency follows the arrows, and no two files of a crate import each other.");
    if !left_out.is_empty() {
        println!("Not weighed here: {}.", left_out.join(", "));
    }
    Ok(())
}

/// The programs that this machine cannot build, each with the reason.
fn out_of_reach(workspace: &Workspace) -> Vec<(&'static str, String)> {
    let web = web::wasm_cargo(workspace).err().map(|reason| web::CANVASES.map(|(name, _)| (name, reason.to_string())));
    let gamepad = (!machine::has_gamepad_library()).then(|| ("gamepad", "pkg-config does not find libudev".into()));
    web.into_iter().flatten().chain(gamepad).collect()
}

/// Says so before the long build, and returns their names.
fn announce(lacking: Vec<(&'static str, String)>, is_strict: bool) -> Result<Vec<&'static str>> {
    let notice: Vec<_> = lacking.iter().map(|(name, reason)| format!("`{name}` cannot be weighed: {reason}")).collect();
    if is_strict && !notice.is_empty() {
        return Err(notice.join("\n").into());
    }
    notice.iter().for_each(|line| println!("{line}"));
    Ok(lacking.into_iter().map(|(name, _)| name).collect())
}

#[cfg(test)]
mod tests {
    use super::announce;

    #[test]
    fn what_cannot_be_weighed_is_left_out_unless_the_check_is_strict() {
        let lacking = || vec![("canvas", "no target".to_owned())];
        assert_eq!(announce(lacking(), false).unwrap(), ["canvas"]);
        assert_eq!(announce(lacking(), true).unwrap_err().to_string(), "`canvas` cannot be weighed: no target");
        assert!(announce(Vec::new(), true).unwrap().is_empty());
    }
}
