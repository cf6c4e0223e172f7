//! What a shot hits, and who hears it.

use anyhow::Result;
use fogline::geometry::{Point, direction};
use fogline::sight::Struck;
use rand::RngExt;

use super::{Battle, Event, Player, Surface};

/// How far a point of damage pushes a zombie of radius 1.
const KNOCKBACK: f64 = 1.6;
/// The chance that a broken crate held a medkit.
const MEDKIT_CHANCE: f64 = 0.3;

impl Battle {
    pub(super) fn shoot(&mut self, seat: usize, shooter: &Player) -> Result<()> {
        let (gun, from) = (shooter.weapon.gun(), shooter.place.now);
        self.events.push(Event::Fired { seat });
        for zombie in
            self.zombies.iter_mut().filter(|zombie| zombie.body.place.now.distance(from) < gun.noise)
        {
            zombie.lead = Some(from);
        }
        for _ in 0..gun.pellets {
            let ray = direction(shooter.facing + gun.stray * self.random.random_range(-1.0..1.0));
            // From the body's middle, since the muzzle may poke through a wall.
            let Some(wall) = self.level.world.cast_ray(from, ray)? else { continue };
            let in_line = (self.zombies.iter().enumerate())
                .filter_map(|(index, zombie)| Some((zombie.body.circle().ray_distance(from, ray)?, index)));
            let nearest = in_line.filter(|hit| hit.0 < wall.distance).min_by(|a, b| a.0.total_cmp(&b.0));
            let (place, normal, surface) = match nearest {
                Some((distance, index)) => {
                    self.wound(index, gun.damage, ray);
                    (from + ray * distance, -ray, Surface::Flesh)
                }
                None => (wall.point, wall.normal, self.chip(wall.struck, gun.damage)?),
            };
            self.events.push(Event::Struck { seat, place, normal, surface });
        }
        Ok(())
    }

    fn wound(&mut self, index: usize, damage: u32, ray: Point) {
        let zombie = &mut self.zombies[index];
        let build = zombie.body.breed.build();
        zombie.health = zombie.health.saturating_sub(damage);
        zombie.shove += ray * KNOCKBACK * f64::from(damage) / build.radius;
        if zombie.health == 0 {
            self.score += build.points;
            self.events.push(Event::Killed { body: self.zombies.remove(index).body });
        }
    }

    fn chip(&mut self, struck: Struck, damage: u32) -> Result<Surface> {
        let index = self.level.crates.iter().position(|target| Struck::Shape(target.shape) == struck);
        let Some(index) = index else { return Ok(Surface::Stone) };
        if self.level.damage_crate(index, damage)? {
            let place = self.level.crates[index].outline.center();
            self.events.push(Event::CrateBroke { place });
            self.medkits.extend(self.random.random_bool(MEDKIT_CHANCE).then_some(place));
        }
        Ok(Surface::Wood)
    }
}
