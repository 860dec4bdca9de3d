use super::engine::*;
pub(super) struct ReferenceSearch;
impl ReferenceSearch {
    pub fn new(_: &super::Level, _blocks: usize, _max_passes: Option<usize>) -> Self {
        Self
    }
}
impl SizeSearch for ReferenceSearch {
    fn parts(&self) -> u64 {
        0
    }
    fn search(&self, _: u64, _: bool, _: &crate::Stop) -> Result<Findings, crate::control::Stopped> {
        todo!()
    }
}
