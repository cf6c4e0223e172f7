//! The window's effects: which are wanted, which are running, and what is wrong with them.

mod forge;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};

use anyhow::{Result, ensure};
use fogline::fog::{Effect, Params, Shader, Stack};

use super::notices::log;
use crate::render::{Compiler, Effects, Side, UserImage, load_image};
use forge::{Delivery, Job};

/// The effects that the window opens with.
pub struct EffectOrder {
    /// The main stack, and its rival.
    pub names: [Vec<String>; 2],
    /// Each is `NAME=VALUE`.
    pub values: Vec<String>,
    pub image: Option<Arc<UserImage>>,
}

/// One place in a stack.
pub struct Slot {
    id: u64,
    /// What should be there. While that is broken or compiling, the last good effect is.
    pub name: String,
    pub error: Option<String>,
}

pub struct Workbench {
    pub effects: Effects,
    /// By side, in step with the stacks.
    pub slots: [Vec<Slot>; 2],
    /// The built-in effects, and the files that have been opened.
    pub choices: Vec<String>,
    /// What `image_at` reads.
    pub image: Option<Arc<UserImage>>,
    /// Slots that join a side once their effect has compiled. A broken one waits to be mended.
    arriving: Vec<(Side, Slot)>,
    /// The values that each effect had when it was last replaced.
    values: HashMap<String, Params>,
    /// Values for an effect that was broken from the start.
    unset: Vec<String>,
    next_id: u64,
    jobs: Sender<Job>,
    deliveries: Receiver<Delivery>,
}

impl Workbench {
    /// A file that is there but broken starts as `fog`, with its error shown, ready to be mended.
    pub fn new(mut compiler: Compiler, order: EffectOrder) -> Result<Self> {
        let image = order.image.clone();
        compiler.image = order.image;
        let (mut effects, mut slots, mut watches) =
            (Effects::default(), <[Vec<Slot>; 2]>::default(), Vec::new());
        for (side, names) in Side::BOTH.into_iter().zip(&order.names) {
            for name in names {
                let id = watches.len() as u64;
                watches.push(Job::Watch(id, name.clone(), forge::watch(name)));
                let attempt = forge::read(name).and_then(|shader| compiler.compile(&shader));
                let error = attempt.as_ref().err().map(|error| format!("{error:#}"));
                ensure!(error.is_none() || Path::new(name).is_file(), "{}", error.unwrap_or_default());
                error.iter().for_each(|error| log(error));
                effects.side(side).push(attempt.or_else(|_| compiler.compile(&Shader::built_in("fog")?))?);
                slots[side].push(Slot { id, name: name.clone(), error });
            }
        }
        let mut unset = order.values;
        if slots.iter().flatten().all(|slot| slot.error.is_none()) {
            effects.set_all(&std::mem::take(&mut unset))?;
            effects.iter().try_for_each(|effect| compiler.vet_values(effect))?;
        }
        let (jobs, deliveries) = forge::start(compiler);
        let choices = Shader::built_ins().map(|(name, _)| name.to_owned()).collect();
        let (next_id, values) = (watches.len() as u64, HashMap::new());
        let mut workbench = Self {
            effects,
            slots,
            choices,
            image,
            arriving: Vec::new(),
            values,
            unset,
            next_id,
            jobs,
            deliveries,
        };
        watches.into_iter().for_each(|watch| workbench.send(watch));
        order.names.iter().flatten().for_each(|name| workbench.offer(name));
        Ok(workbench)
    }

    /// Makes the running effects again on another device, with their values.
    pub fn move_to(&mut self, mut compiler: Compiler) -> Result<()> {
        compiler.image.clone_from(&self.image);
        for stack in [&mut self.effects.main, &mut self.effects.rival] {
            let copy = |old: &Effect| {
                let mut effect = compiler.compile(old.shader())?;
                effect.params_mut().clone_from(old.params());
                Ok(effect)
            };
            *stack = Stack::new(stack.effects.iter().map(copy).collect::<Result<Vec<_>>>()?);
        }
        // What the old forge had in hand is lost with it, so every slot is read again.
        (self.jobs, self.deliveries) = forge::start(compiler);
        self.all_slots().for_each(|slot| self.send(Job::Load(slot.id, slot.name.clone())));
        Ok(())
    }

    /// Takes in what has compiled since the last frame.
    pub fn update(&mut self) {
        while let Ok((id, name, outcome)) = self.deliveries.try_recv() {
            let error = outcome.as_ref().err().map(|error| format!("{error:#}"));
            error.iter().for_each(|error| log(error));
            if let Some(index) = self.arriving.iter().position(|(_, slot)| slot.id == id) {
                let (side, slot) = self.arriving.remove(index);
                match outcome {
                    Ok(effect) => {
                        self.effects.side(side).push(effect);
                        self.slots[side].push(Slot { error, ..slot });
                    }
                    Err(_) => self.arriving.push((side, Slot { error, ..slot })),
                }
                continue;
            }
            let place = |side: Side| {
                Some((side, self.slots[side].iter().position(|slot| slot.id == id && slot.name == name)?))
            };
            let Some((side, index)) = Side::BOTH.into_iter().find_map(place) else { continue };
            self.slots[side][index].error = error;
            if let Ok(effect) = outcome {
                self.install(side, index, effect);
            }
        }
    }

    pub fn choose(&mut self, side: Side, index: usize, name: &str) {
        self.give_up_on_broken_arrivals();
        self.offer(name);
        let slot = &mut self.slots[side][index];
        (slot.name, slot.error) = (name.to_owned(), None);
        self.send(Job::Load(self.slots[side][index].id, name.to_owned()));
    }

    /// Moves the first effect so many steps through the choices.
    pub fn cycle(&mut self, steps: isize) {
        let now =
            self.choices.iter().position(|name| *name == self.slots[Side::Main][0].name).unwrap_or_default();
        let next = (now as isize + steps).rem_euclid(self.choices.len() as isize);
        self.choose(Side::Main, 0, &self.choices[next as usize].clone());
    }

    pub fn add(&mut self, side: Side, name: &str) {
        self.give_up_on_broken_arrivals();
        self.arriving.push((side, Slot { id: self.next_id, name: name.to_owned(), error: None }));
        self.send(Job::Load(self.next_id, name.to_owned()));
        self.next_id += 1;
    }

    /// The main stack keeps its last effect.
    pub fn can_remove_from(&self, side: Side) -> bool {
        side == Side::Rival || self.slots[side].len() > 1
    }

    pub fn remove(&mut self, side: Side, index: usize) {
        if self.can_remove_from(side) {
            self.effects.side(side).remove(index);
            let slot = self.slots[side].remove(index);
            self.send(Job::Forget(slot.id));
        }
    }

    /// Swaps an effect with the one before it.
    pub fn raise(&mut self, side: Side, index: usize) {
        self.slots[side].swap(index, index.saturating_sub(1));
        self.effects.side(side).swap(index, index.saturating_sub(1));
    }

    pub fn open_image(&mut self, path: &Path) -> Result<String> {
        let image = load_image(path)?;
        self.send(Job::Image(image.clone()));
        self.image = Some(image);
        Ok(format!("Effects now read {} with image_at", path.display()))
    }

    /// Whether it holds more than one built-in effect: a file, a stack or a comparison.
    pub fn is_in_use(&self) -> bool {
        self.all_slots().enumerate().any(|(index, slot)| index > 0 || !Shader::is_built_in(&slot.name))
    }

    pub fn errors(&self) -> impl Iterator<Item = &str> {
        self.all_slots().filter_map(|slot| slot.error.as_deref())
    }

    fn all_slots(&self) -> impl Iterator<Item = &Slot> {
        self.slots.iter().flatten().chain(self.arriving.iter().map(|(_, slot)| slot))
    }

    fn give_up_on_broken_arrivals(&mut self) {
        for (_, slot) in self.arriving.extract_if(.., |(_, slot)| slot.error.is_some()) {
            self.jobs.send(Job::Forget(slot.id)).unwrap_or_default();
        }
    }

    fn install(&mut self, side: Side, index: usize, mut effect: Effect) {
        let old = &mut self.effects.side(side)[index];
        self.values.insert(old.shader().name().to_owned(), old.params().clone());
        if let Some(values) = self.values.get(effect.shader().name()) {
            effect.params_mut().carry_over(values);
        }
        log(&format!("{}: loaded", effect.shader().name()));
        *old = effect;
        if self.errors().next().is_none()
            && let Err(error) = self.effects.set_all(&std::mem::take(&mut self.unset))
        {
            log(&format!("{error:#}"));
        }
    }

    fn offer(&mut self, name: &str) {
        if !self.choices.iter().any(|known| known == name) {
            self.choices.push(name.to_owned());
        }
    }

    fn send(&self, job: Job) {
        self.jobs.send(job).unwrap_or_default();
    }
}
