//! The lights that an endless loop ever stands on, from each pose, worked out on demand.

use super::procedures::Outer;

/// Remembers the answers for one loop body. Poses on one path share the work.
pub(super) struct Orbits {
    /// Per pose: the trip that last passed it, and its lights.
    known: Vec<(u64, u64)>,
    trip: u64,
    /// Trips before this one followed another body.
    first_valid_trip: u64,
    path: Vec<usize>,
}

impl Orbits {
    pub fn new(poses: usize) -> Self {
        Self { known: vec![(0, 0); poses], trip: 0, first_valid_trip: 1, path: Vec::with_capacity(poses) }
    }

    /// Call this when the loop body changes.
    pub fn forget(&mut self) {
        self.first_valid_trip = self.trip + 1;
    }

    #[inline]
    pub fn lights(&mut self, body: &Outer, pose: usize) -> u64 {
        match self.known[pose] {
            (trip, lights) if trip >= self.first_valid_trip => lights,
            _ => self.follow(body, pose),
        }
    }

    fn follow(&mut self, body: &Outer, mut pose: usize) -> u64 {
        self.trip += 1;
        self.path.clear();
        while self.known[pose].0 < self.first_valid_trip {
            let pass = body.call(pose);
            self.known[pose] = (self.trip, pass.lights());
            self.path.push(pose);
            pose = pass.pose();
        }
        let mut lights = self.known[pose].1;
        if self.known[pose].0 == self.trip {
            // The path has closed a new cycle, and every pose on it sees the whole cycle.
            let cycle = self.path.iter().rev().take_while(|&&earlier| earlier != pose);
            lights = cycle.fold(lights, |lights, &earlier| lights | self.known[earlier].1);
        }
        for &earlier in self.path.iter().rev() {
            lights |= self.known[earlier].1;
            self.known[earlier].1 = lights;
        }
        lights
    }
}
