//! A benchmark's frames in the Trace Event format, which Perfetto and chrome://tracing open.

use std::time::Duration;

use fogline::timing::Stage;
use serde_json::{Value, json};

use super::{Run, is_on_gpu};

/// Each run is a process. Only the lengths of the stages were measured, so they are laid end to end
/// from the start of their frame, and the frames likewise.
pub fn trace(runs: &[Run]) -> Value {
    let microseconds = |time: Duration| time.as_secs_f64() * 1e6;
    let (mut events, mut clock) = (Vec::new(), Duration::ZERO);
    for (run, pid) in runs.iter().zip(1..) {
        let name = format!("{} viewers; {}", run.summary.viewers, run.summary.series());
        events.push(json!({"ph": "M", "name": "process_name", "pid": pid, "args": {"name": name}}));
        for (name, tid) in ["Frames", "CPU", "GPU"].into_iter().zip(1..) {
            events.push(
                json!({"ph": "M", "name": "thread_name", "pid": pid, "tid": tid, "args": {"name": name}}),
            );
        }
        for sample in &run.samples {
            let slice = |name: &str, tid: u32, start: Duration, length: Duration| json!({"ph": "X", "name": name, "pid": pid, "tid": tid, "ts": microseconds(start), "dur": microseconds(length)});
            events.push(slice("frame", 1, clock, sample.wall));
            let mut start = clock;
            for &stage in Stage::ALL {
                if let Some(length) = sample.report.timings[stage] {
                    events.push(slice(stage.name(), 2 + u32::from(is_on_gpu(stage)), start, length));
                    start += length;
                }
            }
            clock = start.max(clock + sample.wall);
        }
    }
    json!({"traceEvents": events, "displayTimeUnit": "ms"})
}
