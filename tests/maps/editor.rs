//! The editor as data.

use fogline::geometry::{Point, Rect, direction};
use fogline::map::{Corner, EditError, Editor, Light, Map, Target};
use fogline::sight::{Eye, Shape, WallKind};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::support::*;

fn room() -> Editor {
    Editor::new(parse(
        "POLYGON ((0 0, 20 0, 20 10, 0 10), (2 2, 4 2, 4 4, 2 4)) LINESTRING (10 1, 10 9, 15 9)",
    ))
    .unwrap()
}

fn solid_box(corner: impl Into<Point>, opposite: impl Into<Point>) -> Shape {
    Shape::solid(Rect::new(corner, opposite).corners())
}

fn corner(shape: usize, ring: usize, index: usize) -> Target {
    Target::Corner(Corner { shape, ring, index })
}

/// The edited world must match one made afresh.
#[track_caller]
fn assert_in_step(editor: &Editor, eye: Point) {
    let fresh = editor.map().world().unwrap();
    assert_near(open_area(editor.world()), open_area(&fresh), 1e-9);
    let [edited, fresh] =
        [editor.world(), &fresh].map(|world| world.see(&Eye::at(eye).with_range(500.0)).unwrap().area());
    assert_near(edited, fresh, 1e-9);
}

#[test]
fn restored_edits_are_unsaved_and_keep_the_original_art() {
    let original =
        fogline::map::Map::open(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/maps/cellar.dd2vtt"));
    let mut editor = Editor::new(original.unwrap()).unwrap();
    let mut later = editor.clone();
    editor.add_shape(solid_box([16.0, 21.0], [18.0, 23.0])).unwrap();
    let copy = fogline::map::Map::parse("copy", &editor.edits().to_fogmap().unwrap()).unwrap();
    assert!(copy.art.pictures.is_empty());
    later.restore(copy).unwrap();
    assert_eq!(later.map(), editor.map());
    assert!(later.is_dirty() && !later.can_undo() && !later.world().is_open([17.0, 22.0]));
}

#[test]
fn the_pointer_finds_markers_then_corners_then_edges_then_insides() {
    let mut editor = room();
    let solid = editor.add_shape(solid_box([16.0, 2.0], [19.0, 5.0])).unwrap();
    editor.add_light(Light::new([15.0, 9.2], 3.0)).unwrap();
    let hits =
        [[15.0, 9.0], [10.1, 8.9], [10.2, 5.0], [17.5, 3.5], [3.0, 3.0], [7.0, 0.1], [7.0, 5.0], [12.5, 5.0]];
    let expected = [
        Target::Light(0),
        corner(1, 0, 1),
        Target::Shape(1),
        Target::Shape(solid),
        Target::Hole { shape: 0, ring: 1 },
        Target::Shape(0),
    ];
    assert_eq!(hits.iter().filter_map(|&at| editor.hit(at, 0.3)).collect::<Vec<_>>(), expected);
}

#[test]
fn points_snap_to_corners_before_the_grid_but_not_to_what_is_dragged() {
    let mut editor = room();
    assert_eq!(editor.snap([10.2, 1.2], 0.5, Some(4.0)), Point::new(10.0, 1.0));
    assert_eq!(editor.snap([7.2, 5.2], 0.5, None), Point::new(7.2, 5.2));
    editor.grab(corner(1, 0, 0), [10.0, 1.0]).unwrap();
    assert_eq!(editor.snap([10.2, 1.2], 0.5, Some(4.0)), Point::new(12.0, 0.0));
}

#[test]
fn a_drag_is_one_step_and_sight_follows_it() {
    let mut editor = room();
    let before = editor.map().clone();
    assert_eq!(editor.grab(Target::Shape(1), [10.0, 2.0]), Ok(Point::new(10.0, 1.0)));
    for x in [9.0, 8.0, 6.1] {
        editor.drag_to([x, 1.0]).unwrap();
        assert_eq!(editor.world().can_see([x - 0.5, 5.0], [x + 0.5, 5.0]), Ok(false));
    }
    editor.end_step();
    assert!(editor.undo().unwrap() && !editor.can_undo() && *editor.map() == before);

    editor.grab(corner(1, 0, 0), Point::ZERO).unwrap();
    editor.drag_to([5.0, 5.0]).and(editor.drag_to([10.0, 1.0])).unwrap();
    editor.end_step();
    editor.grab(Target::Hole { shape: 0, ring: 1 }, Point::ZERO).unwrap();
    editor.drag_to([6.0, 6.0]).and(editor.cancel_step()).unwrap();
    assert!(!editor.is_dirty() && editor.can_redo() && *editor.map() == before);
}

#[test]
fn a_loop_of_wall_stays_closed() {
    let mut editor = room();
    let shape = editor
        .add_shape(Shape::wall([[5.0, 5.0], [8.0, 5.0], [8.0, 8.0], [8.0, 8.0], [5.0, 8.0], [5.0, 5.0]]))
        .unwrap();
    editor.move_by(corner(shape, 0, 0), [-2.0, 0.0]).unwrap();
    assert_eq!(area(editor.map(), [7.5, 7.5]), 12.0);
    editor.delete(corner(shape, 0, 4)).unwrap();
    assert_eq!(area(editor.map(), [7.5, 7.5]), 4.5);
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut editor = room();
    let refusals = [
        editor.add_shape(solid_box([1.0, 1.0], [1.0, 5.0])).map(drop),
        editor.add_shape(Shape::wall([[1.0, 1.0]; 2])).map(drop),
        editor.delete(Target::Viewer(0)),
    ];
    assert_eq!(refusals, [EditError::TooSmall, EditError::TooSmall, EditError::Missing].map(Err));
    assert_says(editor.move_by(Target::Shape(1), [f64::NAN, 0.0]).unwrap_err(), "NaN");
    assert_says(editor.set_kind(0, WallKind::Window).unwrap_err(), "not a thin wall");
    assert_says(editor.add_light(Light::new([1.0, 1.0], -2.0)).unwrap_err(), "range is -2");
    assert!(editor.map() == room().map() && !editor.can_undo());
}

#[test]
fn dirtiness_follows_undo_and_saving() {
    let folder = Folder::new();
    let mut editor = Editor::new(Map::open(folder.path("cellar.dd2vtt")).unwrap()).unwrap();
    folder.write("cellar.fogmap", "an earlier day's work");
    editor.add_viewer(Eye::at([12.0, 23.0])).unwrap();
    assert!(editor.is_dirty());
    editor.save(editor.save_path()).unwrap();
    assert_eq!((editor.is_dirty(), editor.save_path()), (false, folder.path("cellar-2.fogmap")));
    assert!(editor.undo().unwrap() && editor.is_dirty());
    assert!(editor.redo().unwrap() && !editor.is_dirty());
    editor.undo().and(editor.add_viewer(Eye::at([13.0, 23.0]))).unwrap();
    assert!(editor.is_dirty() && !editor.can_redo());
}

#[test]
fn any_run_of_edits_keeps_the_world_in_step_saves_whole_and_undoes() {
    for seed in 0..20 {
        let (mut editor, mut dice) = (room(), StdRng::seed_from_u64(seed));
        let mut states = vec![editor.map().clone()];
        for _ in 0..60 {
            let [a, b, c] =
                [(); 3].map(|()| Point::new(dice.random_range(0.0..20.0), dice.random_range(0.0..10.0)));
            let result = match (dice.random_range(0..10), editor.hit(a, 1.5)) {
                (0, _) => editor.add_shape(Shape::wall([a, b, c])).map(drop),
                (1, _) => editor.add_shape(solid_box(a, a + b / 5.0)).map(drop),
                (2, _) => editor.add_viewer(Eye::at(a).with_cone(b.x, 9.0 * b.y)).map(drop),
                (3, _) => editor.add_light(Light::new(a, b.x)).map(drop),
                (4, _) => editor.add_corner(a, 1.0).map(drop),
                (5, Some(target)) if target != Target::Shape(0) => editor.delete(target),
                (6, Some(Target::Shape(shape))) => {
                    editor.set_kind(shape, WallKind::OneWay).or_else(|_| editor.reverse(shape))
                }
                (_, Some(target)) => editor.move_by(target, (b - c) / 4.0),
                (_, None) => editor.set_ambient([a.x as f32 / 20.0; 3]),
            };
            assert_eq!(result, Ok(()));
            assert_in_step(&editor, c);
            states.push(editor.map().clone());
        }
        let (last, saved) = (editor.map().clone(), parse(&editor.map().to_fogmap().unwrap()));
        assert_eq!(
            (&saved.shapes, &saved.viewers, &saved.lights, saved.ambient),
            (&last.shapes, &last.viewers, &last.lights, last.ambient)
        );
        states.dedup();
        let mut visited = vec![last.clone()];
        while editor.undo().unwrap() {
            assert_in_step(&editor, Point::new(7.1, 5.3));
            visited.push(editor.map().clone());
        }
        visited.dedup();
        assert!(visited.iter().eq(states.iter().rev()), "seed {seed}");
        while editor.redo().unwrap() {}
        assert_eq!(*editor.map(), last);
    }
}

#[test]
fn a_drag_on_a_large_floor_shows_what_releasing_it_gives() {
    for turn in [1.0, -1.0] {
        let round = (0..600).map(|step| direction(turn * (20.0 + f64::from(step) / 2.0)) * 100.0);
        let floor = Shape::floor([direction(-10.0 * turn) * 110.0].into_iter().chain(round)).with_hole([
            [0.0, 0.0],
            [10.0, 0.0],
            [0.0, 10.0],
        ]);
        let bounds = floor.bounds();
        let mut editor = Editor::new(Map::new("m", vec![floor], bounds)).unwrap();
        for target in [corner(0, 0, 0), corner(0, 1, 0), Target::Hole { shape: 0, ring: 1 }] {
            let anchor = editor.grab(target, Point::ZERO).unwrap();
            for degrees in (0..360).step_by(40) {
                editor.drag_to(anchor + direction(degrees.into()) * 3.0).unwrap();
                assert!(editor.world().shapes().len() > 1, "the floor was replaced whole");
                assert_in_step(&editor, Point::new(-30.0, -20.0));
            }
            editor.end_step();
            assert!(editor.world().shapes().map(|(_, shape)| shape).eq(&editor.map().shapes));
        }
        editor.grab(corner(0, 0, 0), Point::ZERO).unwrap();
        editor.drag_to([150.0, 0.0]).and(editor.cancel_step()).unwrap();
        assert!(editor.world().shapes().map(|(_, shape)| shape).eq(&editor.map().shapes));
    }
}

#[test]
fn a_hole_is_no_part_of_its_solid_wherever_it_lies() {
    let mut editor = room();
    let square = |left: f64, side: f64| Rect::new([left, 20.0], [left + side, 20.0 + side]).corners();
    let solid = Shape::solid(square(0.0, 9.0)).with_hole(square(1.0, 4.0)).with_hole(square(2.0, 4.0));
    let index = editor.add_shape(solid.with_hole(square(12.0, 4.0))).unwrap();
    assert_eq!(
        [8.0, 3.0, 14.0].map(|x| editor.hit([x, 22.0], 0.1)),
        [Some(Target::Shape(index)), None, None]
    );
}
