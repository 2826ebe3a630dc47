//! Marks the tests of outside files as ignored when nothing says where those files are.

include!("outside_files.rs");
