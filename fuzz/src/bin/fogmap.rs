//! Our own maps.
#![no_main]

fogline_fuzz::text_target!(|data| fogline_fuzz::maps::check(data, "fogmap"));
