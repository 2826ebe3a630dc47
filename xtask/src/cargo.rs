//! Runs Cargo, and reads what it says about builds and about the workspace.

use std::{
    collections::BTreeMap,
    env,
    path::{Path, PathBuf},
    process::Command,
};

use serde::Deserialize;

use crate::{Result, process::CommandExt};

/// The Cargo that started this program.
pub(crate) fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

/// The programs that builds have made, by name.
#[derive(Debug, Default)]
pub(crate) struct Executables(BTreeMap<String, PathBuf>);

impl Executables {
    /// Runs a `cargo build` command.
    pub(crate) fn build(command: &mut Command) -> Result<Self> {
        #[derive(Deserialize)]
        struct Artifact {
            target: Target,
            executable: PathBuf,
        }

        let messages = command.arg("--message-format=json-render-diagnostics").read()?;
        let artifacts = messages.lines().filter_map(|line| serde_json::from_str::<Artifact>(line).ok());
        Ok(Self(artifacts.map(|artifact| (artifact.target.name, artifact.executable)).collect()))
    }

    pub(crate) fn extend(&mut self, more: Self) {
        self.0.extend(more.0);
    }

    pub(crate) fn path(&self, name: &str) -> Result<&Path> {
        Ok(self.0.get(name).ok_or_else(|| format!("Cargo built no program named `{name}`"))?)
    }
}

/// What the workspace's manifests declare.
#[derive(Debug, Deserialize)]
pub(crate) struct Workspace {
    #[serde(rename = "workspace_root")]
    pub(crate) root: PathBuf,
    pub(crate) target_directory: PathBuf,
    pub(crate) packages: Vec<Package>,
}

impl Workspace {
    pub(crate) fn read() -> Result<Self> {
        Ok(serde_json::from_str(&cargo().args(["metadata", "--format-version=1", "--no-deps"]).read()?)?)
    }
}

#[derive(Debug, Deserialize)]
pub(crate) struct Package {
    pub(crate) name: String,
    pub(crate) version: String,
    pub(crate) description: Option<String>,
    /// Nothing if it may be published anywhere.
    pub(crate) publish: Option<Vec<String>>,
    pub(crate) features: BTreeMap<String, Vec<String>>,
    pub(crate) manifest_path: PathBuf,
    pub(crate) dependencies: Vec<Dependency>,
    pub(crate) targets: Vec<Target>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Dependency {
    pub(crate) name: String,
    /// `dev`, `build`, or nothing for a normal one.
    pub(crate) kind: Option<String>,
    /// Only the project's own crates have one.
    pub(crate) path: Option<PathBuf>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Target {
    pub(crate) name: String,
    pub(crate) kind: Vec<String>,
    #[serde(default, rename = "required-features")]
    pub(crate) required_features: Vec<String>,
}
