//! Small games that chance seldom gives.

use crate::model::Game;

/// Each game is named for what its optimal programs show. The comments give one of those programs.
pub fn special_games() -> Vec<(&'static str, Game)> {
    let corridor = game(&["0 0* 0* 0* 0* 0*"], &[1, 2, 2, 2, 2], "FX");
    let lifts = game(&["0^ 0^ 0* 0* 0^ 0^ 0^ 0* 0^ 0^ 0* 0^ 0*"], &[1, 5], "FX");
    // An odd run of X on a teleport strands the robot in the bottom row.
    let traps = game(
        &["0^ 2a 2b 2c 2d 2^ 4^ 0^ 2^ 4^ 0*", ". . . . . . . . . . .", "0a 0 1b 1 2c 2 3d 3 . . ."],
        &[1, 6],
        "FX",
    );
    let ring = Game { facing: "south", ..game(&["0 0", "0* 0*"], &[1, 4], "FLX") };
    let nook = Game { start: (1, 1), facing: "north", ..game(&[". 0*", "0* 0*"], &[2, 5], "FLRX") };
    let ledge = game(&["2 0*", "1 1"], &[7], "FJLRX");
    vec![
        // 1|21|3F|JX
        ("three procedures", game(&["0* 0 1*"], &[1, 2, 2, 2], "FJX")),
        // 1|22|33|44|FX
        ("four procedures", Game { max_passes: Some(1), ..corridor }),
        // FR1|JX
        ("a procedure called once for its slots", game(&["0 0", ". 1*"], &[3, 3], "FJRX")),
        // 2|FRJ|1X
        ("only one naming fits the slots", game(&["0 0", ". 1*"], &[1, 3, 2], "FJRX")),
        // 1|FXXX1
        ("three X on a lift are not one", Game { max_passes: Some(12), ..lifts }),
        // 1|XXXXF1
        ("four X raise a lift and undo a teleport", Game { max_passes: Some(11), ..traps }),
        // XXXFX
        ("a lift starts above 5", game(&["7^ 1*"], &[5], "FX")),
        // 1|FXL1
        ("a step limit admits XL but not LX", Game { max_steps: Some(5), ..ring }),
        // 1|FRFX1
        ("toggled lights", nook.clone()),
        // 1|FRX1
        ("set lights save a block", Game { set_lights: true, ..nook }),
        // RJLFLJX, where JX would win without the limit.
        ("a drop limit forces a detour", Game { max_drop: Some(1), ..ledge }),
        // FXFX
        ("a teleport keeps the facing", game(&["0 0a . 3a 3*"], &[4, 3], "FLX")),
        // The light is two higher than the only tile beside it.
        ("unsolvable", game(&["0^ 1 3*"], &[2, 3, 2], "FJLX")),
    ]
}

/// Starts at the top left, facing east, with toggled lights and no limits.
pub fn game(map: &[&str], slots: &[usize], commands: &str) -> Game {
    Game {
        map: map.iter().map(|row| row.to_string()).collect(),
        start: (0, 0),
        facing: "east",
        slots: slots.to_vec(),
        commands: commands.to_string(),
        set_lights: false,
        max_drop: None,
        max_steps: None,
        max_passes: None,
    }
}
