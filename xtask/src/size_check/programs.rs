//! Builds the programs of `xtask/size`, each with only its own features.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
    process::Command,
};

use super::ceilings::Sizes;
use crate::{
    Result,
    cargo::{Executables, Target, Workspace, cargo},
    process::CommandExt,
    web,
};

const PACKAGE: &str = "spriggan-size";
/// It is run, and not weighed.
pub(super) const NO_PIECES: &str = "no-pieces";

pub(super) struct Programs {
    programs: Vec<Program>,
    built: Executables,
}

impl Programs {
    pub(super) fn build(workspace: &Workspace, left_out: &[&str]) -> Result<Self> {
        let package = workspace.packages.iter().filter(|package| package.name == PACKAGE);
        let binaries = package.flat_map(|package| &package.targets).filter(|target| {
            target.kind == ["bin"] && target.name != web::CANVAS && !left_out.contains(&&*target.name)
        });
        let programs = binaries.map(Program::resolve).collect::<Result<Vec<_>>>()?;

        let mut built = Executables::default();
        // A small batch leaves a core idle, which whatever runs beside the check can use. That may end sooner.
        let mut batches = batches(&programs);
        batches.sort_by_key(Vec::len);
        for batch in batches {
            let mut build = cargo();
            build.args(["build", "--profile", "size", "--package", PACKAGE]);
            for program in batch {
                build.args(["--bin", &program.name, "--features", &program.features]);
            }
            built.extend(Executables::build(&mut build)?);
        }
        Ok(Self { programs, built })
    }

    /// Where a program is, with its symbols still in it.
    pub(super) fn path(&self, name: &str) -> Result<&Path> {
        self.built.path(name)
    }

    /// The names in a program's dependency tree.
    pub(super) fn crates(&self, name: &str) -> Result<BTreeSet<&str>> {
        let program = self.programs.iter().find(|program| program.name == name);
        let program = program.ok_or_else(|| format!("xtask/size has no program `{name}`"))?;
        Ok(program.tree.keys().filter_map(|package| package.split(' ').next()).collect())
    }

    pub(super) fn stripped_sizes(&self) -> Result<Sizes> {
        let weigh = |Program { name, .. }: &Program| {
            let path = self.path(name)?;
            let stripped = path.with_extension("stripped");
            Command::new("strip").arg("-o").args([&stripped, path]).run()?;
            Ok((name.clone(), fs::metadata(stripped)?.len()))
        };
        self.programs.iter().filter(|program| program.name != NO_PIECES).map(weigh).collect()
    }
}

struct Program {
    name: String,
    features: String,
    /// The features that each dependency gets when this program is built alone.
    tree: BTreeMap<String, String>,
}

impl Program {
    fn resolve(target: &Target) -> Result<Self> {
        let features = target.required_features.join(",");
        let tree = cargo()
            .args(["tree", "--package", PACKAGE, "--features", &features, "--edges", "normal,no-proc-macro"])
            .args(["--no-dedupe", "--prefix", "none", "--format", "{p}|{f}"])
            .read()?;
        Ok(Self { name: target.name.clone(), features, tree: parse_tree(&tree) })
    }

    fn agrees_with(&self, other: &Self) -> bool {
        self.tree.iter().all(|(package, features)| other.tree.get(package).is_none_or(|theirs| theirs == features))
    }
}

/// The first line is the programs' own package.
fn parse_tree(tree: &str) -> BTreeMap<String, String> {
    let dependencies = tree.lines().skip(1).filter_map(|line| line.rsplit_once('|'));
    dependencies.map(|(package, features)| (package.to_owned(), features.to_owned())).collect()
}

/// Cargo links the programs of one command in parallel, but gives them all the same features. So programs go together
/// only where that changes nothing: where each crate that they share has the same features anyway.
fn batches(programs: &[Program]) -> Vec<Vec<&Program>> {
    let mut batches: Vec<Vec<&Program>> = Vec::new();
    for program in programs {
        match batches.iter_mut().find(|batch| batch.iter().all(|member| member.agrees_with(program))) {
            Some(batch) => batch.push(program),
            None => batches.push(vec![program]),
        }
    }
    batches
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_program_is_built_with_anothers_features() {
        let program =
            |name: &str, tree| Program { name: name.to_owned(), features: String::new(), tree: parse_tree(tree) };
        let programs = [
            program("plain", "size v0|2d\ncore v1|vulkan"),
            program("codec", "size v0|2d,sheet\ncore v1|png,vulkan"),
            program("extra", "size v0|2d,handle\ncore v1|vulkan\nhandle v1|"),
        ];
        let names: Vec<Vec<&str>> =
            batches(&programs).iter().map(|batch| batch.iter().map(|program| &*program.name).collect()).collect();
        assert_eq!(names, [vec!["plain", "extra"], vec!["codec"]]);
    }
}
