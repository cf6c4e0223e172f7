//! Sends the manual's requests to a server, and holds its replies against the manual's.

use serde_json::Value;

use crate::online_support::{Client, Server};
use crate::support::Folder;

const TIME: &str = "1234.5";
/// What stands for any value.
const BLANKS: [&str; 3] = ["PLAYER", "SNAPSHOT", "WHY"];

pub struct Talk {
    client: Client,
    opponent: Option<Client>,
    server: Server,
}

impl Talk {
    /// The arena is bare, so that the two players see each other.
    pub fn start(folder: &Folder) -> Self {
        folder.write("bare.wkt", "POLYGON ((0 0, 500 0, 500 400, 0 400, 0 0))");
        let server = Server::start(&["--seed", "7", "--map", folder.path("bare.wkt").to_str().unwrap()]);
        Self { client: server.connect(), opponent: None, server }
    }

    /// With no request, the reply is that to nonsense. One with no `code` shows only the `data`.
    pub fn check(&mut self, request: Option<&str>, reply: &str) {
        let fill = |text: &str| {
            let text = text.replace(":T}", &format!(":{TIME}}}")).replace(":T,", &format!(":{TIME},"));
            BLANKS.iter().fold(text, |text, blank| text.replace(blank, "null"))
        };
        let got = self.client.ask(fill(request.unwrap_or("nonsense")));
        let shown: Value = serde_json::from_str(&fill(reply)).expect(reply);
        assert!(
            fits(&shown, if shown.get("code").is_some() { &got } else { &got["data"] }),
            "{reply} is {got}"
        );
        if got["status"] == "register" {
            self.opponent = Some(self.server.seat("ROOM1"));
        }
    }
}

/// In what is `shown`, null is a blank, and a list of one blank is any list.
fn fits(shown: &Value, got: &Value) -> bool {
    match (shown, got) {
        (Value::Null, _) => !got.is_null(),
        (Value::Array(items), Value::Array(_)) if *items == [Value::Null] => true,
        (Value::Object(fields), Value::Object(others)) => {
            fields.len() == others.len() && fields.iter().all(|(name, value)| fits(value, &got[name]))
        }
        _ => shown == got,
    }
}
