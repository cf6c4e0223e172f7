//! The thread that watches effects' files and compiles them, so that the window never waits.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use anyhow::Result;
use fogline::files::read_text;
use fogline::fog::{Effect, Shader};

use crate::render::{Compiler, UserImage, load_shader};
use crate::window::watch::Watch;

const LOOK_EVERY: Duration = Duration::from_millis(10);

pub enum Job {
    /// Compiles this effect for a slot now, and whenever its file changes.
    Load(u64, String),
    /// Only the latter, for a slot that has its effect.
    Watch(u64, String, Option<Watch>),
    Forget(u64),
    /// Compiles every slot again with this for `image_at`.
    Image(Arc<UserImage>),
}

/// A slot, the name that was asked for, and what came of it.
pub type Delivery = (u64, String, Result<Effect>);

pub fn start(mut compiler: Compiler) -> (Sender<Job>, Receiver<Delivery>) {
    let ((jobs, inbox), (outbox, deliveries)) = (mpsc::channel(), mpsc::channel());
    std::thread::spawn(move || {
        // Each slot's name and watch, and whether it is due.
        let mut slots = BTreeMap::<u64, (String, Option<Watch>, bool)>::new();
        loop {
            let first = match inbox.recv_timeout(LOOK_EVERY) {
                Err(RecvTimeoutError::Disconnected) => return,
                job => job.ok(),
            };
            for job in first.into_iter().chain(inbox.try_iter()) {
                match job {
                    Job::Load(slot, name) => drop(slots.insert(slot, (name.clone(), watch(&name), true))),
                    Job::Watch(slot, name, watch) => drop(slots.insert(slot, (name, watch, false))),
                    Job::Forget(slot) => drop(slots.remove(&slot)),
                    Job::Image(image) => {
                        compiler.image = Some(image);
                        slots.values_mut().for_each(|(_, _, is_due)| *is_due = true);
                    }
                }
            }
            for (&slot, (name, watch, is_due)) in &mut slots {
                if std::mem::take(is_due) | watch.as_mut().is_some_and(Watch::has_changed) {
                    let effect = read(name).and_then(|shader| compiler.compile_warm(&shader));
                    outbox.send((slot, name.clone(), effect)).unwrap_or_default();
                }
            }
        }
    });
    (jobs, deliveries)
}

/// A watch on the file that an effect comes from, if any.
pub fn watch(name: &str) -> Option<Watch> {
    if Shader::is_built_in(name) { in_checkout(name) } else { Some(name.into()) }.map(Watch::new)
}

/// Like `load_shader`, but in a checkout a built-in effect comes from its file.
pub fn read(name: &str) -> Result<Shader> {
    let Some(path) = in_checkout(name) else { return load_shader(name) };
    Shader::parse(name, &read_text(&path)?).map_err(|mut error| {
        error.file = path.display().to_string();
        error.into()
    })
}

/// The source of a built-in effect, if this program runs from the checkout that it was built in.
fn in_checkout(name: &str) -> Option<PathBuf> {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR"));
    let by_cargo = std::env::var_os("CARGO_MANIFEST_DIR").is_some_and(|folder| folder == checkout);
    let is_within = by_cargo || std::env::current_exe().is_ok_and(|program| program.starts_with(checkout));
    (is_within && Shader::is_built_in(name))
        .then(|| checkout.join("shaders").join("effects").join(name).with_extension("wgsl"))
}
