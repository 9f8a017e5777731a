//! A frame should cost what fires in it, however much else is pending.

use criterion::{Criterion, criterion_group, criterion_main};
use shaddock_world::{
    dispatcher::{Dispatcher, Event, Host},
    scene::EntityKey,
};

#[derive(Default)]
struct Counter {
    dispatcher: Dispatcher<Counter>,
    fired: u64,
}

impl Host for Counter {
    type Args = u64;

    fn dispatcher(&mut self) -> &mut Dispatcher<Self> {
        &mut self.dispatcher
    }

    fn exists(&self, _: EntityKey) -> bool {
        true
    }

    fn receive(&mut self, event: Event<u64>) {
        self.fired += event.args;
    }
}

fn frames(criterion: &mut Criterion) {
    let event = || Event { sender: EntityKey::default(), receiver: EntityKey::default(), args: 1 };
    for pending in [0, 1_000_000] {
        let mut host = Counter::default();
        for later in 0..pending {
            host.dispatcher.send(u32::MAX - later, event());
        }
        criterion.bench_function(&format!("schedule and fire 1,000 with {pending} pending"), |bencher| {
            bencher.iter(|| {
                for _ in 0..1000 {
                    host.dispatcher.send(1, event());
                }
                host.dispatch_next_frame();
                host.fired
            });
        });
    }
}

criterion_group!(benches, frames);
criterion_main!(benches);
