//! Disjoint sets of the numbers from 0, which can be united.

/// Each set is a tree whose root is its lowest member.
pub(super) struct UnionFind {
    parents: Vec<u32>,
}

impl UnionFind {
    /// Every number below `count` in a set of its own.
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect() }
    }

    fn root(&mut self, mut member: usize) -> usize {
        while self.parents[member] as usize != member {
            self.parents[member] = self.parents[self.parents[member] as usize];
            member = self.parents[member] as usize;
        }
        member
    }

    pub fn unite(&mut self, a: usize, b: usize) {
        let roots = [self.root(a), self.root(b)];
        self.parents[roots[0].max(roots[1])] = roots[0].min(roots[1]) as u32;
    }

    /// The lowest member of each number's set.
    pub fn into_roots(mut self) -> Vec<u32> {
        // No parent is above its child, so it has its root already.
        for member in 0..self.parents.len() {
            self.parents[member] = self.parents[self.parents[member] as usize];
        }
        self.parents
    }
}
