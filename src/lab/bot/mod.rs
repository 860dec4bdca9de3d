//! The Lightbot verbs.

mod generate;
mod grade;
mod lean;
mod level;
mod levels;
mod play;
mod solve;
mod verify;

pub use crate::formats::certificate::total::Total;
pub use crate::formats::certificate::{Certificate, Limits};
pub use crate::lightbot::grade::{Mark, PlayEnding};
pub use crate::lightbot::solve::{CensusRow, Status};
pub use crate::lightbot::summary::Variety;
pub use level::{LevelLimits, LevelOptions};

super::request::verbs! {
    Levels(levels::LevelsRequest),
    Play(play::PlayRequest),
    Solve(solve::SolveRequest),
    Verify(verify::VerifyRequest),
    Lean(lean::LeanRequest),
    Grade(grade::GradeRequest),
    Generate(generate::GenerateRequest),
}
