//! Times meshing and the mask for a crowd, on generated maps from 100 to 1,000,000 walls and on the real
//! ones. Arguments pick the maps whose names hold them: `-- city 1000000`.

#[path = "../tests/common/mod.rs"]
mod common;
#[path = "support/generated.rs"]
mod generated;

use cpu_time::ProcessTime;
use fogline::fog::{Camera, Mask, Mesher, Meshes, Vision};
use fogline::geometry::{Point, Rect};
use fogline::sight::{Eye, World};

const VIEWERS: usize = 1000;
const RANGE: f64 = 20.0;
/// The most of a map that the picture shows.
const VIEW: Point = Point::new(320.0, 180.0);
const FRAMES: usize = 5;

fn main() {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()));
    let adapter = adapter.expect("this needs an adapter; scripts/bench installs a software one");
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
    let mut mask = Mask::new(&device, &queue);
    println!(
        "{VIEWERS} viewers of range {RANGE} at 1280x720 on {}: median CPU ms, over all threads.",
        adapter.get_info().name
    );
    println!("The first three are meshing alone, and the last two the whole mask with lyon.");
    println!(
        "{:<16}{}",
        "map",
        ["lyon", "fan", "culled", "mask", "culled"].map(|title| format!("{title:>9}")).concat()
    );

    generated::for_each_map(|name, shapes| {
        let world = World::new(shapes.iter().cloned()).unwrap();
        let bounds = shapes.iter().fold(Rect::EMPTY, |bounds, shape| bounds.union(&shape.bounds()));
        let shown = bounds.intersection(&Rect::centered(bounds.center(), VIEW));
        let eye = |spot| world.see(&Eye::at(spot).with_range(RANGE)).unwrap();
        let views: Vec<_> = generated::open_spots(&world, shown, VIEWERS).into_iter().map(eye).collect();
        let (camera, whole, mut meshes) =
            (Camera::fit(shown, [1280, 720]), Vision::of(&views), Meshes::default());
        let culled = whole.with_culling(&world);
        let meshing = [whole, whole.with_mesher(Mesher::Fan), culled]
            .map(|vision| median_ms(|| meshes.build(&camera, &vision)));
        let drawing = [whole, culled].map(|vision| {
            median_ms(|| {
                let mut encoder = device.create_command_encoder(&Default::default());
                mask.prepare(&camera, &vision).unwrap();
                mask.draw(&mut encoder);
                queue.submit([encoder.finish()]);
                device.poll(wgpu::PollType::wait_indefinitely()).unwrap()
            })
        });
        println!(
            "{name:<16}{}",
            meshing.iter().chain(&drawing).map(|ms| format!("{ms:>9.2}")).collect::<String>()
        );
    });
}

fn median_ms<T>(mut frame: impl FnMut() -> T) -> f64 {
    common::median(&mut [(); FRAMES].map(|()| {
        let clock = ProcessTime::now();
        std::hint::black_box(frame());
        1e3 * clock.elapsed().as_secs_f64()
    }))
}
