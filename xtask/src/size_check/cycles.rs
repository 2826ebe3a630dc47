//! The architecture inside a crate: no two files import each other.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use crate::{Result, cargo::Workspace};

/// A module or an item, from the crate's root.
type Name<'a> = Vec<&'a str>;

pub(super) fn faults(workspace: &Workspace) -> Result<Vec<String>> {
    let mut faults = Vec::new();
    for package in
        workspace.packages.iter().filter(|package| package.manifest_path.starts_with(workspace.root.join("crates")))
    {
        let mut files = Vec::new();
        read_sources(&package.manifest_path.with_file_name("src"), "", &mut files)?;
        let pairs = pairs(files.iter().map(|(path, text)| (path.as_str(), text.as_str())));
        faults.extend(pairs.iter().map(|pair| format!("in `{}`, {pair} import each other", package.name)));
    }
    Ok(faults)
}

fn read_sources(folder: &Path, prefix: &str, files: &mut Vec<(String, String)>) -> Result {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, name) = (entry.path(), format!("{prefix}{}", entry.file_name().display()));
        if path.is_dir() {
            read_sources(&path, &format!("{name}/"), files)?;
        } else if name.ends_with(".rs") && !name.contains("tests") {
            files.push((name, fs::read_to_string(path)?));
        }
    }
    Ok(())
}

/// Takes each file's path under `src` and its text. Each pair comes with what either file takes from the other.
fn pairs<'a>(files: impl Iterator<Item = (&'a str, &'a str)>) -> Vec<String> {
    let modules: BTreeMap<_, _> = files.map(|(path, text)| Module::parse(path, text)).collect();
    let mut imports = BTreeMap::<_, BTreeSet<_>>::new();
    for (name, module) in &modules {
        for path in &module.needs {
            if let Some(owner) = owner(&modules, name, path, 0) {
                imports.entry((module.file, owner)).or_default().extend(path.last());
            }
        }
    }
    let pair = |(&(a, b), taken): (_, &BTreeSet<&str>)| {
        imports.get(&(b, a)).filter(|_| a < b).map(|given| format!("{a} {taken:?} and {b} {given:?}"))
    };
    imports.iter().filter_map(pair).collect()
}

/// The file that defines what `path` names in the module `from`, unless that is in another crate.
fn owner<'a>(
    modules: &BTreeMap<Name<'a>, Module<'a>>,
    from: &[&'a str],
    path: &[&'a str],
    depth: u32,
) -> Option<&'a str> {
    let supers = path.iter().take_while(|&&part| part == "super").count();
    let full = match path {
        ["crate", rest @ ..] => rest.to_vec(),
        ["self", rest @ ..] => [from, rest].concat(),
        _ if supers == 0 && !modules.contains_key(&[from, path.get(..1)?].concat()) => return None,
        _ => [&from[..from.len().checked_sub(supers)?], &path[supers..]].concat(),
    };
    let (name, module) = (0..=full.len()).rev().find_map(|length| modules.get_key_value(&full[..length]))?;
    // The depth ends a chain of re-exports that seems to go round.
    match module.uses.iter().find(|used| used.last() == full.get(name.len())).filter(|_| depth < 8) {
        Some(used) => owner(modules, name, used, depth + 1),
        None => Some(module.file),
    }
}

struct Module<'a> {
    file: &'a str,
    /// The path of each `use`, as it is written.
    uses: Vec<Name<'a>>,
    /// Every path that it names, but for those that it only re-exports.
    needs: Vec<Name<'a>>,
}

impl<'a> Module<'a> {
    fn parse(file: &'a str, text: &'a str) -> (Name<'a>, Self) {
        let tokens = tokens(text);
        let (mut uses, mut needs, mut exports, mut words) = (Vec::new(), Vec::new(), Vec::new(), BTreeSet::new());
        let (mut rest, mut previous) = (&tokens[..], "");
        while let [token, after @ ..] = rest {
            match (previous, *token, after) {
                (_, "mod", ["tests", "{", ..]) => break,
                // `pub(in path)` takes nothing from that module.
                ("(", "in", _) => rest = paths(after, Vec::new(), &mut Vec::new()),
                (_, "use", _) => {
                    let start = uses.len();
                    rest = paths(after, Vec::new(), &mut uses);
                    if matches!(previous, "pub" | ")") { &mut exports } else { &mut needs }
                        .extend_from_slice(&uses[start..]);
                }
                (_, _, [":", ":", ..]) if is_word(token) => {
                    words.insert(*token);
                    rest = paths(rest, Vec::new(), &mut needs);
                }
                _ => {
                    words.insert(*token);
                    rest = after;
                }
            }
            previous = token;
        }
        needs.extend(exports.into_iter().filter(|path| path.last().is_some_and(|name| words.contains(name))));
        let name = file.trim_end_matches(".rs").split('/').filter(|part| !matches!(*part, "lib" | "main" | "mod"));
        (name.collect(), Self { file, uses, needs })
    }
}

/// Reads a path, or a tree of them in braces, and returns the tokens after it.
fn paths<'a, 't>(tokens: &'t [&'a str], mut path: Name<'a>, found: &mut Vec<Name<'a>>) -> &'t [&'a str] {
    match tokens {
        [word, ":", ":", rest @ ..] if is_word(word) => {
            path.push(word);
            paths(rest, path, found)
        }
        ["{", ..] => {
            let mut rest = tokens;
            while let ["{" | ",", item @ ..] = rest {
                rest = if let ["}", ..] = item { item } else { paths(item, path.clone(), found) };
            }
            rest.get(1..).unwrap_or_default()
        }
        [last, "as", _, rest @ ..] | [last, rest @ ..] => {
            path.extend(is_word(last).then_some(last));
            found.push(path);
            rest
        }
        [] => tokens,
    }
}

/// Words and single marks, without comments.
fn tokens(text: &str) -> Vec<&str> {
    let code = text.lines().filter_map(|line| line.split("//").next());
    let pieces = code.flat_map(|line| line.split_inclusive(|letter| !is_letter(letter)));
    let parts = pieces
        .flat_map(|piece| <[_; 2]>::from(piece.split_at(piece.trim_end_matches(|letter| !is_letter(letter)).len())));
    parts.filter(|part| !part.trim().is_empty()).collect()
}

fn is_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn is_word(token: &str) -> bool {
    token.starts_with(is_letter)
}

#[cfg(test)]
mod tests {
    use super::pairs;

    fn with_page(page: &str) -> Vec<String> {
        let files = [
            ("lib.rs", "mod atlas; mod pack; pub use crate::{atlas::{Atlas, Id}, pack::Page};"),
            ("atlas.rs", "use crate::Page;"),
            ("pack/mod.rs", "mod page; pub use self::page::Page; fn pack() { page::add() }"),
            ("pack/page.rs", page),
        ];
        pairs(files.into_iter())
    }

    #[test]
    fn a_pair_is_found_through_re_exports_and_plain_paths() {
        for page in ["use crate::{Id as Key, Page};", "use super::super::atlas::Id;", "fn new() { crate::Id }"] {
            assert_eq!(with_page(page), [r#"atlas.rs {"Page"} and pack/page.rs {"Id"}"#], "{page}");
        }
        assert_eq!(with_page("use super::pack;"), [r#"pack/mod.rs {"add"} and pack/page.rs {"pack"}"#]);
    }

    #[test]
    fn comments_tests_visibility_and_other_crates_are_not_imports() {
        for page in [
            "/// [`Id`](crate::Id)",
            "#[cfg(test)] mod tests { use crate::Id; }",
            "pub(in crate::pack) struct Page;",
            "use other::atlas::Id;",
        ] {
            assert!(with_page(page).is_empty(), "{page}");
        }
    }
}
