//! Billboards that are only data, as on a game's server.

use spriggan_size::{Result, billboards, print};

fn main() -> Result {
    print(&billboards()?.iter().map(|billboard| billboard.position().x as u8).collect::<Vec<_>>())
}
