//! The lights that an endless loop ever stands on, from each state, worked out on demand.

use super::procedures::Outer;

/// Remembers the answers for one loop body. States on one path share the work.
pub(super) struct Orbits {
    /// Per state: the trip that last passed it, and its lights.
    known: Vec<(u64, u64)>,
    trip: u64,
    /// Trips before this one followed another body.
    first_valid_trip: u64,
    path: Vec<usize>,
}

impl Orbits {
    pub fn new(states: usize) -> Self {
        Self { known: vec![(0, 0); states], trip: 0, first_valid_trip: 1, path: Vec::with_capacity(states) }
    }

    /// Call this when the loop body changes.
    pub fn forget(&mut self) {
        self.first_valid_trip = self.trip + 1;
    }

    #[inline]
    pub fn lights(&mut self, body: &Outer, state: usize) -> u64 {
        match self.known[state] {
            (trip, lights) if trip >= self.first_valid_trip => lights,
            _ => self.follow(body, state),
        }
    }

    fn follow(&mut self, body: &Outer, mut state: usize) -> u64 {
        self.trip += 1;
        self.path.clear();
        while self.known[state].0 < self.first_valid_trip {
            let pass = body.call(state);
            self.known[state] = (self.trip, pass.lights());
            self.path.push(state);
            state = pass.state();
        }
        let mut lights = self.known[state].1;
        if self.known[state].0 == self.trip {
            // The path has closed a new cycle, and every state on it sees the whole cycle.
            let cycle = self.path.iter().rev().take_while(|&&earlier| earlier != state);
            lights = cycle.fold(lights, |lights, &earlier| lights | self.known[earlier].1);
        }
        for &earlier in self.path.iter().rev() {
            lights |= self.known[earlier].1;
            self.known[earlier].1 = lights;
        }
        lights
    }
}
