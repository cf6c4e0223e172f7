//! The tools and the kinds of wall, with the words that explain them.

use fogline::sight::WallKind;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Select,
    Wall,
    Polygon,
    Box,
    Viewer,
    Light,
}

/// In the order of the toolbar and of the number keys.
pub const TOOLS: [(Tool, &str); 6] = [
    (Tool::Select, "Select"),
    (Tool::Wall, "Wall"),
    (Tool::Polygon, "Polygon"),
    (Tool::Box, "Box"),
    (Tool::Viewer, "Viewer"),
    (Tool::Light, "Light"),
];

pub const WALL_KINDS: [(WallKind, &str, &str); 7] = [
    (WallKind::Plain, "Wall", "Stops sight and movement"),
    (WallKind::ShutDoor, "Door", "A wall until it is opened"),
    (WallKind::OpenDoor, "Open door", "Stops nothing until it is shut"),
    (WallKind::Window, "Window", "Stops movement, not sight"),
    (WallKind::Curtain, "Curtain", "Stops sight, not movement"),
    (WallKind::OneWay, "One-way", "Is seen through from one side only"),
    (WallKind::Low, "Low", "Sight passes the first and stops at the second"),
];

impl Tool {
    pub fn draws(self) -> bool {
        matches!(self, Self::Wall | Self::Polygon | Self::Box)
    }

    /// What the mouse and the keys do with it.
    pub fn hints(self, is_sketching: bool) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Box if is_sketching => &[("Click", "the opposite corner"), ("Esc", "cancel")],
            _ if is_sketching => &[
                ("Click", "next corner"),
                ("Double click or Enter", "finish"),
                ("Backspace", "take back"),
                ("Esc", "cancel"),
            ],
            Self::Select => &[
                ("Click", "select"),
                ("Drag", "move a corner or a shape"),
                ("Ctrl+drag", "an edge for a new corner"),
                ("Delete", "remove"),
            ],
            Self::Wall => &[("Drag", "one wall"), ("Click", "corner after corner")],
            Self::Polygon => &[("Click", "corner after corner")],
            Self::Box => &[("Drag", "from corner to corner")],
            Self::Viewer => &[("Click", "place a viewer, then tune it in the panel")],
            Self::Light => &[("Click", "place a light, then tune it in the panel")],
        }
    }
}
