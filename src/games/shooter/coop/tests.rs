use fogline::geometry::{Point, Rect};

use super::room::CoopRoom;
use super::*;
use crate::games::shooter::rules::CRATE_HEALTH;
use crate::scene::Key;
use crate::scene::online::{Lobby, Local, Room};

/// 100 ms.
const DELAY: u64 = 6;

fn order(room: &mut CoopRoom, order: Order) -> String {
    let request = serde_json::to_string(&Command { seq: 0, order }).unwrap();
    room.tick().unwrap();
    room.answer(0, "order", &request).unwrap()
}

fn snapshot_in(reply: &str) -> Snapshot {
    wire::read::<Data<Reports<Snapshot>>>(reply).unwrap().data.ticks.pop().unwrap()
}

#[test]
fn only_zombies_in_the_teams_sight_are_sent_and_nothing_of_their_past() {
    let mut room = CoopRoom::new(0, 1).unwrap();
    room.join("{}").unwrap();
    let (mut seen, mut withheld) = (0, 0);
    for _ in 0..1200 {
        let reply = order(&mut room, Order::default());
        let known = snapshot_in(&reply);
        let eyes = known.players[0].unwrap().eyes(1.0, &Rules::default());
        let views = eyes.map(|eye| room.battle.level.world.see(&eye).unwrap());
        for body in &known.zombies {
            let with_arms = fogline::geometry::Figure::circle(body.place.now, 2.0 * body.circle().radius);
            assert!(views.iter().any(|view| view.sees(&with_arms)));
        }
        assert!(!reply.contains("before") && reply.matches("walked").count() == 1, "{reply}");
        (seen, withheld) = (seen + known.zombies.len(), withheld + known.remaining - known.zombies.len());
    }
    assert!(seen > 0 && withheld > 0);
}

#[test]
fn what_a_shot_does_beyond_the_torch_is_not_told_until_it_is_seen() {
    let mut room = CoopRoom::new(0, 1).unwrap();
    let far_crate = Rect::centered(BOUNDS.center() + Point::new(800.0, 0.0), Point::splat(48.0));
    room.battle.level = Level::of(vec![BOUNDS], Vec::new(), &[far_crate]).unwrap();
    room.join("{}").unwrap();
    for _ in 0..100 {
        let known = snapshot_in(&order(&mut room, Order { fire: true, ..Order::default() }));
        assert!(known.events.iter().all(|&event| event == Event::Fired { seat: 0 }));
        assert_eq!(known.crates, [CRATE_HEALTH]);
    }
    let health = room.battle.level.crates[0].health;
    let approach = (0..40).map(|_| order(&mut room, Order { heading: Point::X, ..Order::default() }));
    assert!(health < CRATE_HEALTH && snapshot_in(&approach.last().unwrap()).crates == [health]);
}

#[test]
fn knowing_the_level_does_not_foretell_the_zombies() {
    let course = |secret| {
        let mut room = CoopRoom::new(0, secret).unwrap();
        room.join("{}").unwrap();
        (0..900).map(|_| order(&mut room, Order::default())).collect::<Vec<_>>()
    };
    assert!(course(1) == course(1) && course(1) != course(2));
}

#[test]
fn with_100_ms_of_delay_walking_and_firing_show_at_once_and_a_mate_moves_evenly() {
    let mut server = Local::new(Lobby::new(vec![hosting(0, 1)]));
    let mut team = [0, 1].map(|_| Coop::join(Session::new(server.dial(DELAY), "here")).unwrap());
    let mut run = |input: &Input| {
        team[0].play(input).unwrap();
        team[1].play(&Input::default()).unwrap();
        server.tick().unwrap();
        let stride = |coop: &Coop| coop.playback.shown.players[0].map(|one| one.place.now - one.place.before);
        let has_fired = team[0].playback.shown.events.contains(&Event::Fired { seat: 0 });
        (team.each_ref().map(|coop| stride(coop).unwrap_or_default().x.round()), has_fired)
    };
    for _ in 0..40 {
        run(&Input::default());
    }
    let inputs = [(Input::pressing(Key::Right), 20), (Input::default(), 20)];
    let walk = inputs.iter().flat_map(|(input, ticks)| std::iter::repeat_n(input, *ticks));
    let (own, as_mate): (Vec<_>, Vec<_>) = walk.map(|input| run(input).0.into()).unzip::<f64, f64, _, _>();
    assert_eq!(own, [[3.0; 20], [0.0; 20]].concat());
    assert!(as_mate.windows(20).any(|strides| strides == [3.0; 20]), "{as_mate:?}");
    assert!(run(&Input::pressing(Key::Fire)).1 && (0..30).all(|_| !run(&Input::default()).1));
}

#[test]
fn a_team_that_has_fallen_starts_over_on_the_next_level() {
    let mut server = Local::new(Lobby::new(vec![hosting(7, 1)]));
    let join = |server: &mut Local| Coop::join(Session::new(server.dial(0), "here")).unwrap();
    let (_bystander, mut player) = (join(&mut server), join(&mut server));
    for _ in (0..20_000).take_while(|_| server.tick().is_ok()) {
        player.play(&Input::default()).unwrap();
        if player.ending().is_some() {
            break;
        }
    }
    assert_eq!(player.ending(), Some("They got you all"));
    let mut again = join(&mut server);
    again.listen().unwrap();
    assert_eq!(again.briefing.map(|briefing| (briefing.seat, briefing.seed)), Some((1, 8)));
}
