//! Tiled maps, with their tilesets and templates.
#![no_main]

fogline_fuzz::text_target!(|data| fogline_fuzz::maps::check(data, "<map"));
