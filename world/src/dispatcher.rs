//! The frame dispatcher: every timer of an area.
//!
//! Each frame that has something due owns a linked list of slots from one pool. Scheduling and cancelling take
//! constant time, and a frame never looks at another frame's jobs.

use crate::scene::EntityKey;
use rustc_hash::FxHashMap;
use slotmap::{Key, SlotMap};
use std::fmt;

slotmap::new_key_type! {
    /// Names a scheduled job. It goes stale, harmlessly, once the job has fired or been cancelled.
    pub struct Handle;
}

#[derive(Debug)]
pub struct Event<A> {
    pub sender: EntityKey,
    pub receiver: EntityKey,
    pub args: A,
}

/// What a dispatcher runs in.
pub trait Host: Sized {
    type Args;

    fn dispatcher(&mut self) -> &mut Dispatcher<Self>;
    fn exists(&self, entity: EntityKey) -> bool;
    fn receive(&mut self, event: Event<Self::Args>);

    /// Starts the next frame and fires its jobs in the order they were scheduled. They may schedule and cancel.
    fn dispatch_next_frame(&mut self) {
        self.dispatcher().frame += 1;
        while let Some(job) = self.dispatcher().pop_due() {
            match job {
                Job::Event(event) if self.exists(event.receiver) => self.receive(event),
                Job::Event(_) => {}
                Job::Callback(callback) => callback(self),
            }
        }
    }
}

enum Job<H: Host> {
    Event(Event<H::Args>),
    Callback(Box<dyn FnOnce(&mut H) + Send>),
}

struct Slot<H: Host> {
    job: Job<H>,
    frame: u64,
    previous: Handle,
    next: Handle,
}

#[derive(Debug)]
struct List {
    first: Handle,
    last: Handle,
}

pub struct Dispatcher<H: Host> {
    frame: u64,
    slots: SlotMap<Handle, Slot<H>>,
    lists: FxHashMap<u64, List>,
}

impl<H: Host> Default for Dispatcher<H> {
    fn default() -> Self {
        Dispatcher { frame: 0, slots: SlotMap::with_key(), lists: FxHashMap::default() }
    }
}

/// A callback shows only as its place in line.
impl<H: Host<Args: fmt::Debug>> fmt::Debug for Dispatcher<H> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let slots = self.slots.iter().map(|(handle, Slot { job, frame, next, .. })| {
            (handle, frame, next, if let Job::Event(event) = job { Some(event) } else { None })
        });
        f.debug_list().entry(&self.frame).entries(slots).finish()
    }
}

impl<H: Host> Dispatcher<H> {
    /// The frame that is firing, or has last fired.
    pub fn frame(&self) -> u32 {
        self.frame as u32
    }

    /// Delivers `event` after `frames` frames, at least one, unless its receiver has gone by then.
    pub fn send(&mut self, frames: u32, event: Event<H::Args>) -> Handle {
        self.schedule(frames, Job::Event(event))
    }

    /// Runs `callback` after `frames` frames, at least one.
    pub fn call(&mut self, frames: u32, callback: impl FnOnce(&mut H) + Send + 'static) -> Handle {
        self.schedule(frames, Job::Callback(Box::new(callback)))
    }

    /// Returns whether the job was still pending.
    pub fn cancel(&mut self, handle: Handle) -> bool {
        self.unlink(handle).is_some()
    }

    pub fn is_pending(&self, handle: Handle) -> bool {
        self.slots.contains_key(handle)
    }

    pub fn pending(&self) -> usize {
        self.slots.len()
    }

    fn schedule(&mut self, frames: u32, job: Job<H>) -> Handle {
        let frame = self.frame + u64::from(frames.max(1));
        let list = self.lists.entry(frame).or_insert(List { first: Handle::null(), last: Handle::null() });
        let handle = self.slots.insert(Slot { job, frame, previous: list.last, next: Handle::null() });
        match self.slots.get_mut(list.last) {
            Some(last) => last.next = handle,
            None => list.first = handle,
        }
        list.last = handle;
        handle
    }

    fn pop_due(&mut self) -> Option<Job<H>> {
        self.unlink(self.lists.get(&self.frame)?.first)
    }

    fn unlink(&mut self, handle: Handle) -> Option<Job<H>> {
        let Slot { job, frame, previous, next } = self.slots.remove(handle)?;
        let list = self.lists.get_mut(&frame)?;
        match self.slots.get_mut(previous) {
            Some(slot) => slot.next = next,
            None => list.first = next,
        }
        match self.slots.get_mut(next) {
            Some(slot) => slot.previous = previous,
            None => list.last = previous,
        }
        if list.first.is_null() {
            self.lists.remove(&frame);
        }
        Some(job)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded;
    use proptest::prelude::*;

    #[derive(Default)]
    struct Stage {
        dispatcher: Dispatcher<Stage>,
        entities: SlotMap<EntityKey, ()>,
        fired: Vec<usize>,
    }

    impl Host for Stage {
        type Args = usize;

        fn dispatcher(&mut self) -> &mut Dispatcher<Self> {
            &mut self.dispatcher
        }
        fn exists(&self, entity: EntityKey) -> bool {
            self.entities.contains_key(entity)
        }
        fn receive(&mut self, event: Event<usize>) {
            self.fired.push(event.args);
        }
    }

    impl Stage {
        fn send(&mut self, frames: u32, receiver: EntityKey, args: usize) -> Handle {
            self.dispatcher.send(frames, Event { sender: receiver, receiver, args })
        }

        fn next_frame(&mut self) -> Vec<usize> {
            self.dispatch_next_frame();
            std::mem::take(&mut self.fired)
        }
    }

    #[test]
    fn a_job_may_schedule_and_cancel_while_it_fires() {
        let mut stage = Stage::default();
        let entity = stage.entities.insert(());
        let (tell, victim) = std::sync::mpsc::channel();
        stage.dispatcher.call(1, move |stage| {
            stage.send(0, entity, 3);
            assert!(stage.dispatcher.cancel(victim.recv().unwrap()));
        });
        tell.send(stage.send(1, entity, 1)).unwrap();
        stage.send(1, entity, 2);
        assert_eq!([stage.next_frame(), stage.next_frame()], [[2], [3]]);
    }

    #[test]
    fn an_event_does_not_reach_the_next_owner_of_its_receivers_slot() {
        let mut stage = Stage::default();
        let gone = stage.entities.insert(());
        stage.send(1, gone, 1);
        stage.entities.remove(gone);
        let heir = stage.entities.insert(());
        assert_eq!(gone.data().as_ffi() as u32, heir.data().as_ffi() as u32, "the slot is reused");
        stage.send(1, heir, 2);
        assert_eq!(stage.next_frame(), [2]);
    }

    #[test]
    fn storage_is_reused() {
        let mut stage = Stage::default();
        let entity = stage.entities.insert(());
        for round in 0..1000 {
            stage.send(3, entity, round);
            stage.next_frame();
        }
        assert!(stage.dispatcher.slots.capacity() < 16 && stage.dispatcher.lists.capacity() < 16);
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn jobs_fire_by_frame_and_then_by_scheduling(steps in prop::collection::vec((0..5u8, 1..6u32, any::<usize>()), 1..200)) {
            let mut stage = Stage::default();
            let entity = stage.entities.insert(());
            let (mut frame, mut handles, mut model) = (0, Vec::new(), Vec::<(u32, usize)>::new());
            for (step, delay, pick) in steps {
                let job = handles.len();
                match step {
                    0 | 1 => handles.push(stage.send(delay, entity, job)),
                    2 => handles.push(stage.dispatcher.call(delay, move |stage| stage.fired.push(job))),
                    3 if job > 0 => {
                        let pending = model.extract_if(.., |&mut (_, other)| other == pick % job).count() == 1;
                        prop_assert_eq!(stage.dispatcher.cancel(handles[pick % job]), pending);
                    }
                    _ => {
                        frame += 1;
                        let due: Vec<_> = model.extract_if(.., |&mut (at, _)| at == frame).map(|(_, job)| job).collect();
                        prop_assert_eq!(stage.next_frame(), due);
                    }
                }
                if handles.len() > job {
                    model.push((frame + delay, job));
                }
                prop_assert_eq!(stage.dispatcher.pending(), model.len());
            }
        }
    }
}
