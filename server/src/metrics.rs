use prometheus_client::{
    metrics::{
        counter::Counter,
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
    },
    registry::Registry,
};

#[derive(Clone)]
pub struct Metrics {
    pub sessions: Gauge,
    pub entities: Gauge,
    pub ticks: Counter,
    pub late_ticks: Counter,
    pub tick_seconds: Histogram,
    pub commit_seconds: Histogram,
    pub slow_clients: Counter,
}

impl Metrics {
    pub fn new() -> (Self, Registry) {
        let seconds = || Histogram::new(exponential_buckets(0.000_25, 2.0, 14));
        let metrics = Metrics {
            sessions: Gauge::default(),
            entities: Gauge::default(),
            ticks: Counter::default(),
            late_ticks: Counter::default(),
            tick_seconds: seconds(),
            commit_seconds: seconds(),
            slow_clients: Counter::default(),
        };
        let mut registry = Registry::with_prefix("shaddock");
        let Metrics { sessions, entities, ticks, late_ticks, tick_seconds, commit_seconds, slow_clients } =
            metrics.clone();
        registry.register("sessions", "Connections bound to an account", sessions);
        registry.register("entities", "Entities in all areas, as of their latest tick", entities);
        registry.register("ticks", "Ticks run by all areas", ticks);
        registry.register("late_ticks", "Ticks that started over 20 ms after their time", late_ticks);
        registry.register("tick_seconds", "Time spent in one tick", tick_seconds);
        registry.register("commit_seconds", "Time to commit one area's saves, retries included", commit_seconds);
        registry.register("slow_clients", "Clients dropped for not reading", slow_clients);
        (metrics, registry)
    }
}
