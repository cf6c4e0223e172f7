//! Guards decide who they see, with no GPU: `cargo run --no-default-features --example guards`.

use fogline::geometry::{Figure, Rect};
use fogline::sight::{Eye, Shape, SightError, Team, WallKind, World};

fn main() -> Result<(), SightError> {
    let mut world = World::new([
        Shape::floor(Rect::new([0.0, 0.0], [30.0, 20.0]).corners()),
        Shape::solid(Rect::new([8.0, 3.0], [10.0, 7.0]).corners()),
        Shape::wall([[15.0, 0.0], [15.0, 9.0]]),
        Shape::wall([[15.0, 11.0], [15.0, 20.0]]),
    ])?;
    let door = world.add(Shape::wall_of(WallKind::ShutDoor, [[15.0, 9.0], [15.0, 11.0]]))?;

    let guards = [[2.0, 5.0], [12.0, 10.0]].map(|post| Eye::at(post).with_range(20.0).with_cone(0.0, 110.0));
    let names = ["the cook", "the thief", "the spy"];
    let bodies = [[6.0, 8.0], [11.0, 5.0], [24.0, 10.0]].map(|place| Figure::circle(place, 0.4));

    let mut team = Team::default();
    for (state, open) in [("shut", false), ("open", true)] {
        world.set_door(door, open)?;
        team.look(&world, &guards)?;
        let seen: Vec<_> = team.seen_among(&bodies).into_iter().map(|index| names[index]).collect();
        println!("With the door {state}, the guards see {}.", seen.join(" and "));
    }
    Ok(())
}
