use super::engine::*;
pub(super) struct FastSearch;
impl FastSearch {
    pub fn new(_: &super::Level, _blocks: usize, _max_passes: Option<usize>) -> Self {
        Self
    }
}
impl SizeSearch for FastSearch {
    fn parts(&self) -> u64 {
        0
    }
    fn search(&self, _: u64, _: bool, _: &crate::Stop) -> Result<Findings, crate::control::Stopped> {
        todo!()
    }
}
