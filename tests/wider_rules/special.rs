//! Small games that chance seldom gives.

use crate::game::Game;

/// Each game is named for what its optimal programs show. The comments give one of those programs.
pub fn special_games() -> Vec<(&'static str, Game)> {
    [plain_games(), control_games()].concat()
}

fn plain_games() -> Vec<(&'static str, Game)> {
    let corridor = Game::new(&["0 0* 0* 0* 0* 0*"], &[1, 2, 2, 2, 2], "FX");
    let lifts = Game::new(&["0^ 0^ 0* 0* 0^ 0^ 0^ 0* 0^ 0^ 0* 0^ 0*"], &[1, 5], "FX");
    // An odd run of X on a teleport strands the robot in the bottom row.
    let traps = Game::new(
        &["0^ 2a 2b 2c 2d 2^ 4^ 0^ 2^ 4^ 0*", ". . . . . . . . . . .", "0a 0 1b 1 2c 2 3d 3 . . ."],
        &[1, 6],
        "FX",
    );
    let ring = Game { facing: "south", ..Game::new(&["0 0", "0* 0*"], &[1, 4], "FLX") };
    let nook = Game { start: (1, 1), facing: "north", ..Game::new(&[". 0*", "0* 0*"], &[2, 5], "FLRX") };
    let ledge = Game::new(&["2 0*", "1 1"], &[7], "FJLRX");
    vec![
        // 1|21|3F|JX
        ("three procedures", Game::new(&["0* 0 1*"], &[1, 2, 2, 2], "FJX")),
        // 1|22|33|44|FX
        ("four procedures", Game { max_passes: Some(1), ..corridor }),
        // FR1|JX
        ("a procedure called once for its slots", Game::new(&["0 0", ". 1*"], &[3, 3], "FJRX")),
        // 2|FRJ|1X
        ("only one naming fits the slots", Game::new(&["0 0", ". 1*"], &[1, 3, 2], "FJRX")),
        // 1|FXXX1
        ("three X on a lift are not one", Game { max_passes: Some(12), ..lifts }),
        // 1|XXXXF1
        ("four X raise a lift and undo a teleport", Game { max_passes: Some(11), ..traps }),
        // XXXFX
        ("a lift starts above 5", Game::new(&["7^ 1*"], &[5], "FX")),
        // 1|FXL1
        ("a step limit admits XL but not LX", Game { max_steps: Some(5), ..ring }),
        // 1|FRFX1
        ("toggled lights", nook.clone()),
        // 1|FRX1
        ("set lights save a block", Game { set_lights: true, ..nook }),
        // RJLFLJX, where JX would win without the limit.
        ("a drop limit forces a detour", Game { max_drop: Some(1), ..ledge }),
        // FXFX
        ("a teleport keeps the facing", Game::new(&["0 0a . 3a 3*"], &[4, 3], "FLX")),
        // The light is two higher than the only tile beside it.
        ("unsolvable", Game::new(&["0^ 1 3*"], &[2, 3, 2], "FJLX")),
    ]
}

fn control_games() -> Vec<(&'static str, Game)> {
    let game = |map: &[&str], slots: &[usize], commands, colours: &str, repeats| Game {
        colours: colours.to_string(),
        repeats,
        ..Game::new(map, slots, commands)
    };
    // On the maps of two rows, X on a teleport and then F strands the robot in the bottom row.
    let mirror = game(&["0G 0* 0* 0G 0a 0b 0c 0d 0* 0", "1a 1 2b 2 3c 3 4d 4 . ."], &[2, 4], "FX", "g", 0);
    let gauge = game(&["0G 0* 0* 0P 0a 0b 0c 0 0* 0", "1a 1 2b 2 3c 3 . . . ."], &[2, 4], "FX", "g", 0);
    let way_back = game(&["0G 0* 0* 0G 0a 0* 0* 0* 0* 0", "1a 1 . . . . . . . ."], &[1, 5], "FX", "g", 0);
    let strides = game(&["0 0a 0b 0G 0* 0* 0G 0c 0d 0* 0", "1a 1 2b 2 3c 3 4d 4 . . ."], &[3, 3], "FXB", "g", 5);
    let stones = game(&["0 0a 0* 0b 0* 0c 0*", "1a 1 2b 2 3c 3 ."], &[4], "FX", "", 99);
    let stop = game(&["5 5* 5* 5G 5G 5^ 1* 1G"], &[2, 4], "FXB", "g", 0);
    let bend = Game { start: (1, 0), ..game(&["1 . . . . 0*", "0 0G 0 0* 0 0P"], &[5], "FLX", "pg", 4) };
    let stair = game(&["1 1 1 1 2 2 2*"], &[4, 2], "FJX", "", 3);
    let ring = game(&["0 0a 0* 0 0* 0a"], &[3], "FLX", "", 99);
    let far = format!("{}0* 0", "0 ".repeat(14));
    vec![
        // 1X|XFg:1F
        ("recursion measures a distance", gauge),
        ("recursion that returns just meets a pass limit", Game { max_passes: Some(4), ..mirror.clone() }),
        ("recursion that returns just misses a pass limit", Game { max_passes: Some(3), ..mirror }),
        // 1|XFg:1FX
        ("lights come on while recursion unwinds", way_back),
        // 5(1X)|3(Fg:B)
        ("a break leaves a repeat and its call, but not the caller's repeat", strides),
        // 11|FXg:B1
        ("a break ends a loop", Game { set_lights: true, max_passes: Some(5), ..stop }),
        // 4(Fg:FXp:L)
        ("one colour replaces the other", Game { max_steps: Some(11), ..bend }),
        // 1J1X|3(F)
        ("two calls share a repeat", Game { max_steps: Some(8), ..stair }),
        // 99(2(F)X)
        ("nested counts up to 99", stones),
        // 99(FX)
        ("the robot's cycle starts after the first rounds", ring),
        // 2(7(F))X
        ("a distance is past the largest count", game(&[&far], &[4], "FX", "", 12)),
        // FXFX
        ("a count of 1 never helps", game(&["0 0* 0*"], &[5], "FXB", "", 1)),
        // 1|FX1
        ("colours without paint", game(&["0 0* 0* 0*"], &[2, 4], "FXB", "pg", 0)),
        // 1|FX1
        ("paint without colours", game(&["0P 0* 0G 0*"], &[2, 4], "FX", "", 0)),
        // 111|FX
        ("no pass is allowed", Game { max_passes: Some(0), ..game(&["0G 0* 0* 0*"], &[3, 3], "FXB", "g", 0) }),
        // The light is two higher than the only tile beside it.
        ("unsolvable with every kind of block", game(&["0G 0P 2*"], &[2, 3], "JXB", "g", 3)),
    ]
}
