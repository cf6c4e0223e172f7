//! Finds the code in the README and in the manual.

use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

pub enum Sample {
    Block {
        kind: String,
        text: String,
    },
    Inline(String),
    /// A table's row whose first cell is a request to the server or whose second is a reply, and the code in each.
    Exchange {
        request: Option<String>,
        reply: String,
    },
}

pub struct Page {
    /// From the checkout.
    pub name: String,
    /// In the order of reading.
    pub samples: Vec<Sample>,
}

pub fn in_checkout(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

pub fn read(name: &str) -> String {
    std::fs::read_to_string(in_checkout(name)).expect(name)
}

pub fn all() -> Vec<Page> {
    let files = std::fs::read_dir(in_checkout("docs")).unwrap().map(|entry| entry.unwrap().file_name());
    let names = files.map(|name| format!("docs/{}", name.display())).filter(|name| name.ends_with(".md"));
    names
        .chain(["README.md".to_owned()])
        .map(|name| Page { samples: samples_in(&read(&name)), name })
        .collect()
}

pub fn samples_in(markdown: &str) -> Vec<Sample> {
    let (mut samples, mut events) = (Vec::new(), Parser::new_ext(markdown, Options::ENABLE_TABLES));
    while let Some(event) = events.next() {
        match event {
            Event::Code(code) => samples.push(Sample::Inline(code.into_string())),
            Event::Start(Tag::CodeBlock(kind)) => {
                let kind =
                    if let CodeBlockKind::Fenced(kind) = kind { kind.into_string() } else { String::new() };
                let lines = events
                    .by_ref()
                    .map_while(|event| if let Event::Text(text) = event { Some(text) } else { None });
                samples.push(Sample::Block { kind, text: lines.map(|text| text.into_string()).collect() });
            }
            Event::Start(Tag::TableRow) => {
                let mut cells = vec![Vec::new()];
                for event in events.by_ref().take_while(|event| *event != Event::End(TagEnd::TableRow)) {
                    match event {
                        Event::Code(code) => cells.last_mut().unwrap().push(code.into_string()),
                        Event::End(TagEnd::TableCell) => cells.push(Vec::new()),
                        _ => {}
                    }
                }
                let request = cells[0].pop_if(|code| is_request(code));
                if let Some(reply) =
                    cells[1].pop_if(|code| request.is_some() || code.starts_with(r#"{"code""#))
                {
                    samples.push(Sample::Exchange { request, reply });
                } else {
                    cells[0].extend(request);
                }
                samples.extend(cells.into_iter().flatten().map(Sample::Inline));
            }
            _ => {}
        }
    }
    samples
}

pub fn is_request(code: &str) -> bool {
    code.contains("::{\"")
}
