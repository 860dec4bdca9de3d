//! The order in which a shard takes its units, so that every core stays busy.
//!
//! No one knows beforehand which levels are small. So units first run side by side, each on a thread
//! of its own, for a short trial. Those that outlast it go on one at a time, with every thread.

use super::journal::{Answered, Entry};
use super::keeper::{Share, UnitKeeper};
use super::kind::Scheduling;
use super::plan::{Duty, Plan};
use super::publish::publish_file;
use super::question::Gaps;
use super::run_dir::{RunDir, journal_path};
use super::shard::Shard;
use super::spec::Unit;
use super::worker::{Runner, Worker};
use crate::core::{Job, Result, failed, lock, thread_pool};
use rayon::prelude::*;
use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

const TRIAL: Duration = Duration::from_millis(500);
/// A unit that is estimated at this many microseconds gets no trial, which would only repeat its setting up.
const SURELY_EXPENSIVE: u64 = 10_000_000;

impl<'a> Worker<'a> {
    pub fn work_through(&'a self, pending: &[Duty<'a>]) -> Result<()> {
        let Runner { spec, shard, .. } = *self.runner;
        let in_turn = |duties: &[Duty<'a>], share| {
            duties.iter().try_for_each(|&duty| self.attempt(duty.unit, Some(duty), share, None).map(drop))
        };
        match spec.kind.scheduling {
            Scheduling::SideBySide => self.side_by_side(pending, None).map(drop),
            Scheduling::InTurn => in_turn(pending, Share::Alone),
            Scheduling::Divisible if shard.of == 1 && pending.len() == 1 => in_turn(pending, Share::Alone),
            Scheduling::Divisible => {
                let (split, own): (Vec<Duty>, Vec<Duty>) = pending.iter().partition(|duty| duty.is_split);
                let expensive = self.side_by_side(&own, Some(TRIAL))?;
                if !split.is_empty() || !expensive.is_empty() {
                    self.refresh()?;
                }
                in_turn(&split, Share::Dealt)?;
                in_turn(&expensive, if shard.of == 1 { Share::Alone } else { Share::Owner })
            }
        }
    }

    /// Runs units in lanes that share out the threads, and returns those that outlast the trial.
    ///
    /// Each lane has a pool of its own. In one pool, a thread that waits within one unit could take up
    /// another, and the first unit's clock would run on meanwhile.
    fn side_by_side(&'a self, duties: &[Duty<'a>], trial: Option<Duration>) -> Result<Vec<Duty<'a>>> {
        let threads = rayon::current_num_threads();
        let lanes = threads.min(duties.len());
        let queue = Mutex::new(duties.iter().copied().enumerate());
        let lane = || {
            let mut expensive = Vec::new();
            for (place, duty) in std::iter::from_fn(|| lock(&queue).next()) {
                let is_known_expensive = |trial: Duration| {
                    let store = lock(&self.store);
                    store.reached(duty.unit, self.runner.shard).is_some_and(|at| at.seconds >= trial.as_secs_f64())
                        || duty.unit.question.cost(self.runner.spec.time_limit.is_some()) >= SURELY_EXPENSIVE
                };
                if trial.is_some_and(is_known_expensive) || !self.attempt(duty.unit, Some(duty), Share::Alone, trial)? {
                    expensive.push((place, duty));
                }
            }
            Ok(expensive)
        };
        let in_pool =
            |number: usize| self.check(thread_pool((threads + number) / lanes).and_then(|pool| pool.install(lane)));
        let mut expensive: Vec<_> = (0..lanes).into_par_iter().with_max_len(1).filter_map(in_pool).flatten().collect();
        expensive.sort_unstable_by_key(|&(place, _)| place);
        self.error.get().cloned().map_or_else(|| Ok(expensive.into_iter().map(|(_, duty)| duty).collect()), Err)
    }

    /// Joins the expensive units of running shards, for as long as there are any.
    pub fn help(&'a self, plan: &Plan<'a>) -> Result<()> {
        let Runner { dir, shard, .. } = *self.runner;
        let mut others: Vec<(&Unit, Shard)> =
            plan.units().filter_map(|(unit, owner)| Some((unit, Shard { number: owner?, ..shard }))).collect();
        let mut idle_since = Instant::now();
        // By then a shard that began with us has tried its first units.
        while idle_since.elapsed() < 2 * TRIAL && !self.stop.interrupted() {
            self.refresh()?;
            let running: HashSet<usize> = {
                let locked = RunDir::lock(dir)?;
                let is_running = |other: &Shard| *other != shard && locked.is_running(&journal_path(dir, *other));
                Shard::all(shard.of).filter(is_running).map(|other| other.number).collect()
            };
            let expensive = {
                let store = lock(&self.store);
                others.retain(|(unit, _)| store.stored(unit).is_none());
                let mut current =
                    others.iter().enumerate().filter(|(_, (_, owner))| running.contains(&owner.number)).peekable();
                if current.peek().is_none() {
                    break;
                }
                current.find(|(_, (unit, owner))| store.reached(unit, *owner).is_some()).map(|(index, _)| index)
            };
            match expensive {
                Some(index) => {
                    self.attempt(others.remove(index).0, None, Share::Helper, None)?;
                    idle_since = Instant::now();
                }
                None => std::thread::sleep(TRIAL / 25),
            }
        }
        Ok(())
    }

    /// Does this shard's share of a unit and records it. It returns false if the trial ended first.
    fn attempt(
        &'a self,
        unit: &'a Unit,
        duty: Option<Duty<'a>>,
        share: Share,
        trial: Option<Duration>,
    ) -> Result<bool> {
        let spec = self.runner.spec;
        let mut keeper = UnitKeeper::new(self, unit, duty, share);
        let spent = Duration::try_from_secs_f64(keeper.seconds()).unwrap_or_default();
        let stop = self.stop.or_after(spec.time_limit.map(|limit| limit.saturating_sub(spent))).or_pause_after(trial);
        keeper.show(false);
        let relatives = lock(&self.store).relatives(unit);
        let answer = relatives.answer(unit, Gaps::Fill).transpose();
        let answer = answer.unwrap_or_else(|| unit.question.answer(&mut Job::new(&stop, &mut keeper)));
        let answer = answer.map_err(|error| error.at(spec.label(unit)))?;
        if stop.interrupted() {
            keeper.save_state(None)?;
            return Err(failed!("interrupted at {}", spec.label(unit)));
        }
        let answered = Answered::new(spec, unit, &answer, keeper.seconds())?;
        if answered.is_open || stop.paused() {
            keeper.record()?;
        }
        if stop.paused() {
            return Ok(false);
        }
        // Bounds are for the owner to give, or for `merge`, as other shards may yet improve them.
        let gives_bounds = matches!(share, Share::Alone | Share::Owner);
        if !keeper.has_left_parts && (gives_bounds || !answered.is_open) {
            self.record(Entry::Answered(answered), &answer.rows.bytes)?;
            self.computed_rows.fetch_add(answer.rows.count - answer.reused_rows, Relaxed);
            for (name, text) in &answer.files {
                publish_file(self.runner.dir, &spec.points[unit.point].file_name(name), text)?;
            }
        }
        self.drop_state(unit.key);
        keeper.show(true);
        Ok(true)
    }
}
