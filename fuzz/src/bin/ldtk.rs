//! LDtk projects, with their levels.
#![no_main]

fogline_fuzz::text_target!(|data| fogline_fuzz::maps::check(data, "jsonVersion"));
