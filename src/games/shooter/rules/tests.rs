use fogline::geometry::Rect;

use super::*;

const START: Point = Point::new(1200.0, 690.0);
const FIRE: Order = Order { heading: Point::ZERO, facing: None, fire: true, reload: false, weapon: None };

/// One player who faces along +x, and no waves. Places are measured from the player.
fn range(masonry: &[Rect], crates: &[Rect], zombies: &[[f64; 2]]) -> Battle {
    let shifted = |rects: &[Rect]| {
        rects.iter().map(|rect| Rect::new(START + rect.min, START + rect.max)).collect::<Vec<_>>()
    };
    let mut battle = Battle::new(0, Rules::default()).unwrap();
    battle.level = Level::of(vec![BOUNDS], shifted(masonry), &shifted(crates)).unwrap();
    battle.waves.wait = u32::MAX;
    battle.join();
    for (id, &place) in (0..).zip(zombies) {
        let mut zombie = Zombie::new(id, Breed::Shambler, START + Point::from(place));
        zombie.haunt = Some(BOUNDS.max);
        battle.zombies.push(zombie);
    }
    battle
}

fn run(battle: &mut Battle, order: Order, ticks: u32) -> Vec<Event> {
    let tick = |_| {
        battle.tick(&[order, Order::default(), Order::default(), Order::default()]).unwrap();
        battle.snapshot.events.clone()
    };
    (0..ticks).flat_map(tick).collect()
}

fn seen(battle: &mut Battle) -> Vec<u32> {
    battle.rules.haste = 0.0;
    run(battle, Order::default(), 1);
    battle.snapshot.zombies.iter().map(|body| body.id).collect()
}

fn health(battle: &Battle) -> u32 {
    battle.players[0].unwrap().health
}

#[test]
fn the_team_knows_what_is_in_a_torch_of_110_degrees_and_range_700_or_in_a_halo() {
    let at = |degrees: f64, distance: f64| (direction(degrees) * distance).to_array();
    let zombies = [
        at(0.0, 720.0),
        at(9.0, 735.0),
        at(56.0, 600.0),
        at(-59.0, 600.0),
        at(180.0, 90.0),
        at(180.0, 200.0),
    ];
    let mut battle = range(&[], &[], &zombies);
    assert_eq!(seen(&mut battle), [0, 2, 4]);
    let mate = battle.join().unwrap();
    battle.players[mate] = Some(Player::new(START, 180.0));
    assert_eq!(seen(&mut battle), [0, 2, 4, 5], "a team-mate shares its sight");
    battle.leave(mate);
    assert_eq!(seen(&mut battle), [0, 2, 4]);
}

#[test]
fn a_crate_stops_sight_and_shots_until_it_breaks() {
    let mut battle = range(&[], &[Rect::centered([100.0, 0.0], [CRATE; 2])], &[[300.0, 0.0]]);
    assert!(seen(&mut battle).is_empty());
    let events = run(&mut battle, FIRE, 19);
    let is_thrown_back = |event: &&Event| matches!(event, Event::Struck { surface: Surface::Wood, normal, .. } if *normal == -Point::X);
    assert_eq!(events.iter().filter(is_thrown_back).count(), 4);
    assert!(events.contains(&Event::CrateBroke { place: START + Point::X * 100.0 }));
    assert_eq!((seen(&mut battle), battle.zombies[0].health), (vec![0], 100));
}

#[test]
fn a_shot_hurts_only_the_nearest_zombie_and_a_kill_scores() {
    let mut battle = range(&[], &[], &[[160.0, 0.0], [80.0, 0.0]]);
    battle.rules.haste = 0.0;
    run(&mut battle, FIRE, 25);
    assert_eq!((battle.zombies.len(), battle.zombies[0].health, battle.snapshot.score), (1, 100, 10));
}

#[test]
fn each_gun_empties_its_magazine_and_reloads() {
    for (weapon, magazine, rays) in
        [(Weapon::Pistol, 12, 12), (Weapon::Rifle, 30, 30), (Weapon::Shotgun, 6, 48)]
    {
        let (mut battle, gun) =
            (range(&[Rect::new([200.0, -200.0], [220.0, 200.0])], &[], &[]), weapon.gun());
        run(&mut battle, Order { weapon: Some(weapon), ..Order::default() }, 20);
        let events = run(&mut battle, FIRE, (magazine - 1) * gun.shot_ticks + 1 + gun.reload_ticks);
        let shots = events.iter().filter(|event| matches!(event, Event::Fired { .. })).count();
        assert_eq!((shots as u32, events.len() - shots), (magazine, rays), "{weapon:?}");
        assert_eq!(battle.players[0].unwrap().rounds_left(), 0);
        run(&mut battle, FIRE, 2);
        assert_eq!(battle.players[0].unwrap().rounds_left(), magazine - 1);
        run(&mut battle, Order { reload: true, ..Order::default() }, gun.reload_ticks + 1);
        assert_eq!(battle.players[0].unwrap().rounds_left(), magazine);
    }
}

#[test]
fn a_zombie_hears_a_shot_and_finds_its_way_round_a_wall() {
    let mut battle = range(&[Rect::new([100.0, -300.0], [126.0, 300.0])], &[], &[[200.0, 0.0]]);
    run(&mut battle, Order::default(), 1);
    assert_eq!(battle.zombies[0].lead, None);
    run(&mut battle, FIRE, 1);
    assert_eq!(battle.zombies[0].lead, Some(START));
    assert!(run(&mut battle, Order::default(), 560).contains(&Event::Bitten { seat: 0 }));
}

#[test]
fn a_zombie_that_sees_a_player_takes_its_100_health_bite_by_bite() {
    let mut battle = range(&[], &[], &[[-300.0, 0.0]]);
    assert_eq!(health(&battle), 100);
    let bites = run(&mut battle, Order::default(), 700);
    assert_eq!((bites.len(), health(&battle), battle.is_lost()), (10, 0, true));
}

#[test]
fn a_medkit_waits_for_someone_hurt_and_heals_up_to_100() {
    for (before, after, left) in [(100, 100, 1), (90, 100, 0), (20, 60, 0), (0, 0, 1)] {
        let mut battle = range(&[], &[], &[]);
        battle.medkits.push(START);
        battle.players[0].as_mut().unwrap().health = before;
        run(&mut battle, Order::default(), 1);
        assert_eq!((health(&battle), battle.medkits.len()), (after, left));
    }
}

#[test]
fn four_can_join_and_a_seat_that_is_left_is_free_again() {
    let mut battle = Battle::new(3, Rules::default()).unwrap();
    assert_eq!([(); 5].map(|()| battle.join()), [Some(0), Some(1), Some(2), Some(3), None]);
    run(&mut battle, FIRE, 30);
    battle.leave(1);
    assert_eq!(battle.join(), Some(1));
}

#[test]
fn a_wild_order_moves_nobody_faster() {
    let mut battle = range(&[], &[], &[]);
    for wild in [f64::NAN, f64::INFINITY, 1e300, 50.0] {
        run(&mut battle, Order { heading: Point::X * wild, facing: Some(wild), ..FIRE }, 1);
    }
    assert!(battle.players[0].unwrap().place.now.distance(START + 3.0 * Point::X) < 1e-9);
}

#[test]
fn computer_players_clear_growing_waves() {
    for seed in 0..4 {
        let (mut battle, mut bots) = (Battle::new(seed, Rules::default()).unwrap(), [Bot::default(); SEATS]);
        while battle.join().is_some() {}
        let mut sizes = Vec::new();
        for _ in 0..6000 {
            let orders = std::array::from_fn(|seat| bots[seat].order(seat, battle.snapshot(), &battle.level));
            battle.tick(&orders).unwrap();
            if battle.snapshot.wave as usize > sizes.len() {
                sizes.push(battle.snapshot.remaining);
            }
        }
        assert!(sizes.starts_with(&[20, 30, 40]), "seed {seed}: {sizes:?}");
    }
}
