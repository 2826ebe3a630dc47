//! Clip playback for Spriggan's sprites and billboards.
