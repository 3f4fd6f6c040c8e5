//! Spreads independent jobs over threads, and hands their results back in order.

use std::collections::BTreeMap;
use std::sync::{Mutex, mpsc};
use std::thread;

/// How far each thread may run ahead of the oldest unfinished job. It bounds the results held in memory.
const LEAD: usize = 32;
/// The stack of a thread that runs hooks: enough for their deepest calls, each at the bottom of the longest chain of
/// operators. Only the part that is used takes memory.
pub const STACK: usize = 128 << 20;

/// Does `work` on a stack of [`STACK`] bytes, or on this one where no such thread can be had.
pub fn with_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    beside_large_stack(work, || ())
}

/// The same, and has this thread do something `meanwhile`, or first.
pub fn beside_large_stack<T: Send>(work: impl FnOnce() -> T + Send, meanwhile: impl FnOnce()) -> T {
    let work = Mutex::new(Some(work));
    let run = || work.lock().ok().and_then(|mut work| work.take()).map(|work| work());
    let done = thread::scope(|scope| {
        let started = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, run);
        meanwhile();
        match started {
            Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => run(),
        }
    });
    done.expect("the work is taken once")
}

/// The number of threads that `--threads` asks for, where 0 means one for each core.
pub fn thread_count(asked: usize) -> usize {
    if asked > 0 { asked } else { thread::available_parallelism().map_or(1, usize::from) }
}

/// Gives `take` the result of each job, in the order of `jobs`, until it returns an error.
///
/// Each thread has a `Kept` of its own from job to job. After an error `abort` is called, to cut short the jobs
/// that have begun.
pub fn in_order<Job: Send, Kept: Default, Done: Send, E>(
    threads: usize,
    jobs: impl Iterator<Item = Job>,
    work: impl Fn(&mut Kept, Job) -> Done + Sync,
    mut take: impl FnMut(Done) -> Result<(), E>,
    abort: impl FnOnce(),
) -> Result<(), E> {
    let (offer, queue) = mpsc::channel();
    let (deliver, results) = mpsc::channel();
    let queue = Mutex::new(queue);
    thread::scope(|scope| {
        let start = |_: &usize| {
            let (deliver, queue, work) = (deliver.clone(), &queue, &work);
            let serve = move || {
                let mut kept = Kept::default();
                while let Some((index, job)) = queue.lock().ok().and_then(|queue| queue.recv().ok()) {
                    let done =
                        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| work(&mut kept, job)));
                    if deliver.send((index, done)).is_err() {
                        break;
                    }
                }
            };
            thread::Builder::new().stack_size(STACK).spawn_scoped(scope, serve).is_ok()
        };
        let wanted = threads.min(jobs.size_hint().1.unwrap_or(threads));
        let started = (0..wanted).filter(|_| wanted > 1).take_while(start).count();
        if started == 0 {
            let mut kept = Kept::default();
            return jobs.into_iter().try_for_each(|job| take(work(&mut kept, job)));
        }
        // Owned here, so that the threads end however this returns.
        let (offer, results) = (offer, results);
        let (mut jobs, mut early, mut next) = (jobs.enumerate(), BTreeMap::new(), 0);
        let mut hand_out = |count| jobs.by_ref().take(count).filter_map(|job| offer.send(job).ok()).count();
        let mut offered = hand_out(LEAD * started);
        while next < offered {
            let Some(done) = early.remove(&next) else {
                early.extend(results.recv());
                continue;
            };
            let done: thread::Result<Done> = done;
            if let Err(error) = take(done.unwrap_or_else(|panic| std::panic::resume_unwind(panic))) {
                abort();
                return Err(error);
            }
            offered += hand_out(1);
            next += 1;
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_and_stop_at_an_error() {
        for threads in [1, 3] {
            let mut taken = Vec::new();
            let take = |square| {
                taken.push(square);
                if square == 250_000 { Err("enough") } else { Ok(()) }
            };
            assert_eq!(in_order(threads, 0u64.., |(), job| job * job, take, || {}), Err("enough"));
            assert_eq!(taken, (0..=500).map(|job| job * job).collect::<Vec<u64>>());
        }
    }
}
