//! A reader asks for files as it goes, and cannot wait for a download. So it is run on those that have come, which shows
//! what else it needs, and again once those have come too.

use std::collections::HashMap;

use spriggan_engine_core::Image;
use spriggan_source_file::{FileContent, Files};

use crate::{error::Cause, job::Job};

/// By name from the loader's folder, each with its content or the reason that there is none.
#[derive(Default)]
pub(crate) struct Fetched(HashMap<String, Result<Content, String>>);

enum Content {
    Bytes(Vec<u8>),
    /// It is decoded once, and not for each run.
    Picture(Image),
}

pub(crate) enum Attempt {
    Finished(Result<(), Cause>),
    Needs(Vec<String>),
}

impl Fetched {
    /// The first file stays as bytes, since a sheet may be an animated picture.
    pub(crate) fn insert(&mut self, name: String, answer: Result<Vec<u8>, String>) {
        let is_first = self.0.is_empty();
        let content = |bytes: Vec<u8>| match (!is_first).then(|| Image::decode(&bytes)) {
            Some(Ok(image)) => Content::Picture(image),
            _ => Content::Bytes(bytes),
        };
        self.0.insert(name, answer.map(content));
    }

    pub(crate) fn attempt(&self, job: &dyn Job, name: &str) -> Attempt {
        let first = Files::join("", name);
        let bytes = match self.0.get(&first) {
            _ if leads_out(&first) => return Attempt::Finished(Err(OUTSIDE.into())),
            Some(Ok(Content::Bytes(bytes))) => bytes,
            Some(Err(reason)) => return Attempt::Finished(Err(reason.as_str().into())),
            _ => return Attempt::Needs(vec![first]),
        };
        let mut missing = Vec::new();
        let mut files = Files::from_fn(|named: &str| {
            let file = Files::join(&first, named);
            match self.0.get(&file) {
                _ if leads_out(&file) => Err(OUTSIDE),
                Some(Ok(Content::Bytes(bytes))) => Ok(FileContent::from(bytes)),
                Some(Ok(Content::Picture(image))) => Ok(image.clone().into()),
                Some(Err(reason)) => Err(reason.as_str()),
                // An empty file, and not a missing one, for which a reader would try other names.
                None => {
                    missing.push(file);
                    Ok(FileContent::from(&[]))
                }
            }
        });
        let outcome = job.read(name, bytes, &mut files);
        drop(files);
        missing.sort_unstable();
        missing.dedup();
        if missing.is_empty() { Attempt::Finished(outcome) } else { Attempt::Needs(missing) }
    }
}

const OUTSIDE: &str = "it is outside the folder that the art is loaded from";

fn leads_out(joined: &str) -> bool {
    joined.starts_with('/') || joined.split('/').next().is_some_and(|first| first == ".." || first.ends_with(':'))
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, Weak};

    use spriggan_engine_core::Lock;

    use super::*;
    use crate::{asset::Inbox, job::Steps};

    /// Each line of a file names another. Returns the rounds of downloads, and how it ended.
    fn download(name: &str, site: &[(&str, &str)]) -> (Vec<Vec<String>>, Result<(), String>) {
        fn follow(text: &str, files: &mut Files<'_>) -> Result<(), Cause> {
            let named: Vec<_> = text.lines().map(|name| files.text(name)).collect();
            named.into_iter().try_for_each(|text| follow(&text?, files))
        }
        let job = Arc::new(Steps {
            inbox: Weak::<Lock<Inbox<()>>>::new(),
            read: |_: &str, bytes: &[u8], files: &mut Files<'_>| follow(str::from_utf8(bytes)?, files),
            pending: Lock::new(None::<()>),
            place: Lock::new(|(), _: &mut Inbox<()>| Ok(())),
        });
        let (mut fetched, mut rounds) = (Fetched::default(), Vec::new());
        loop {
            match fetched.attempt(&*job, name) {
                Attempt::Finished(outcome) => return (rounds, outcome.map_err(|error| error.to_string())),
                Attempt::Needs(names) => rounds.push_mut(names).iter().for_each(|name| {
                    let found = site.iter().find(|(known, _)| known == name);
                    fetched.insert(name.clone(), found.map(|(_, text)| text.as_bytes().into()).ok_or("404".into()));
                }),
            }
        }
    }

    #[test]
    fn files_are_fetched_once_and_together_as_they_are_named() {
        let site = [("maps/a", "b\n..\\sets\\c\nb"), ("maps/b", "d"), ("sets/c", ""), ("maps/d", "")];
        let (rounds, outcome) = download("./maps/a", &site);
        assert_eq!(rounds, [&["maps/a"][..], &["maps/b", "sets/c"], &["maps/d"]]);
        assert_eq!(outcome, Ok(()));
    }

    #[test]
    fn a_missing_file_is_named_and_nothing_is_asked_for_outside_the_folder() {
        assert!(download("a", &[("a", "b")]).1.is_err_and(|message| message.contains("404") && message.contains('b')));
        for outside in ["../secret", "/secret", "C:/secret", "x/../../secret", "https://elsewhere/secret"] {
            let (rounds, outcome) = download("a", &[("a", outside)]);
            assert!(rounds == [["a"]] && outcome.is_err_and(|message| message.contains(OUTSIDE)), "{outside}");
            assert_eq!(download(outside, &[]), (Vec::new(), Err(OUTSIDE.into())));
        }
    }
}
