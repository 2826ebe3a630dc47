//! Text for Spriggan, from bitmap and outline fonts.
