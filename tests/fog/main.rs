//! What is drawn, read back pixel by pixel. These need an adapter, and fail without one.

#![cfg(feature = "app")]

mod culling;
mod lights;
mod mask;
mod memory;
mod rig;
mod softening;
