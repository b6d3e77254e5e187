//! Long jobs. This crate starts no thread and prints nothing, so its host may do both.

use std::iter;
use std::sync::OnceLock;

/// Runs many independent steps, perhaps at once and perhaps showing progress.
pub trait Workers: Send + Sync {
    /// Calls `step` once with each number below `count`. `activity` is a word such as `Packing`.
    fn run(&self, activity: &str, count: usize, step: &(dyn Fn(usize) + Sync));
}

pub(crate) struct InTurn;

impl Workers for InTurn {
    fn run(&self, _: &str, count: usize, step: &(dyn Fn(usize) + Sync)) {
        (0..count).for_each(step);
    }
}

impl dyn Workers + '_ {
    /// The result of `job` for each of `items`, in their order.
    pub(crate) fn each<T: Sync, R: Send + Sync>(
        &self,
        activity: &str,
        items: &[T],
        job: impl Fn(&T) -> R + Sync,
    ) -> Vec<R> {
        let results: Vec<_> = items.iter().map(|_| OnceLock::new()).collect();
        self.run(activity, items.len(), &|n| _ = results[n].set(job(&items[n])));
        let finish =
            |(result, item): (OnceLock<R>, _)| result.into_inner().unwrap_or_else(|| job(item));
        results.into_iter().zip(items).map(finish).collect()
    }

    /// As [`Self::each`], with one other job done meanwhile.
    pub(crate) fn each_beside<O: Send + Sync, T: Sync, R: Send + Sync>(
        &self,
        activity: &str,
        other: impl Fn() -> O + Sync,
        items: &[T],
        job: impl Fn(&T) -> R + Sync,
    ) -> (O, Vec<R>) {
        let (result, steps) = (OnceLock::new(), iter::once(None).chain(items.iter().map(Some)));
        let results = self.each(activity, &Vec::from_iter(steps), |step| {
            if step.is_none() {
                result.get_or_init(&other);
            }
            step.map(&job)
        });
        (result.into_inner().unwrap_or_else(other), results.into_iter().flatten().collect())
    }
}
