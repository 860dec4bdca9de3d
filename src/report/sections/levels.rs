//! Pictures of the levels and programs in a table of optima.

use crate::error::Result;
use crate::files::safe_name;
use crate::lightbot::level::LevelText;
use crate::lightbot::map::Pose;
use crate::lightbot::{Level, Program};
use crate::report::figures::{Figure, Picture, isometric, path};
use crate::report::source::Run;

/// The most levels of one run that get pictures.
const MAX_LEVELS: usize = 100;

/// The levels drawn so far, so that a later run adds only what it changes.
#[derive(Default)]
pub(super) struct Gallery(Vec<(Level, Option<Program>)>);

impl Gallery {
    pub fn figures(&mut self, run: &Run) -> Result<Vec<Figure>> {
        let (mut comparisons, mut figures) = (Vec::new(), Vec::new());
        for (level, program) in read_levels(run)? {
            let earlier = self.0.iter().find(|(drawn, _)| *drawn == level).map(|(_, program)| program.as_ref());
            if earlier.is_some_and(|earlier| earlier.map(Program::blocks) == program.as_ref().map(Program::blocks)) {
                continue;
            }
            let id = level.id();
            let name = |what: &str| run.file_name(&format!("{what}-{}", safe_name(id)));
            let subject = if program.is_some() { "an optimal program" } else { "no program, as none was found" };
            figures.push(Figure::new(
                name("level"),
                format!("Level {id} at its start, with {subject}."),
                isometric::still(&level, program.as_ref()),
            ));
            if let Some(program) = &program {
                let walk = path::picture(&level, program)?;
                if let Some(Some(earlier)) = earlier {
                    let caption = format!(
                        "Level {id} in {} blocks and in {}. The GIF of the same name in figures/ plays the second.",
                        program.blocks(),
                        earlier.blocks()
                    );
                    let both = Picture::side_by_side(walk.clone(), path::picture(&level, earlier)?);
                    comparisons.push(
                        Figure::new(name("compare"), caption, both)
                            .with_animation(isometric::animation(&level, earlier)?),
                    );
                }
                figures.push(Figure::new(name("path"), format!("The path of {program} on level {id}."), walk));
            }
            self.0.push((level, program));
        }
        comparisons.append(&mut figures);
        Ok(comparisons)
    }
}

fn read_levels(run: &Run) -> Result<Vec<(Level, Option<Program>)>> {
    let rows = run.rows.head(MAX_LEVELS);
    let texts = ["level", "slots", "commands", "start_facing", "map", "program"].map(|name| rows.texts(name));
    let texts: Vec<Vec<String>> = texts.into_iter().collect::<Result<_>>()?;
    let (start_rows, start_cols) = (rows.integers("start_row")?, rows.integers("start_col")?);
    let read = |row: usize| {
        let [id, slots, commands, facing, map, program] = std::array::from_fn(|column| texts[column][row].as_str());
        let level = Level::try_from(LevelText {
            id: id.into(),
            slots: slots.split(',').map(|limit| limit.parse().unwrap_or(usize::MAX)).collect(),
            commands: commands.into(),
            start: Pose { row: start_rows[row] as usize, col: start_cols[row] as usize, facing: facing.parse()? },
            map: map.split('/').map(Into::into).collect(),
        })?;
        let program: Option<Program> = (!program.is_empty()).then(|| program.parse()).transpose()?;
        program.iter().try_for_each(|program| level.admit(program))?;
        Ok((level, program))
    };
    (0..rows.height())
        .map(|row| read(row).map_err(|error: crate::Error| error.at(format!("line {}", row + 2))))
        .collect()
}
