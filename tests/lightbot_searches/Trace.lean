import Levels
import Lightbot.Basic
/-! Prints runs under the rules of `Rules.lean`, for `lean.rs` to compare. -/
open Lightbot

def describe (level : Level) (robot : Robot) : String :=
  let facing := match robot.facing with | .north => "north" | .east => "east" | .south => "south" | .west => "west"
  s!"{robot.place.1},{robot.place.2},{facing},{level.lights.countP robot.lit} "

/-- The robot after each of the first blocks, and how the run ends. Its end is sought for `fuel` steps. -/
def trace (level : Level) (program : Program) : (fuel blocks : Nat) → Robot × Stack → String
  | 0, _, _ => "loops-forever"
  | fuel + 1, blocks, state =>
    let next := level.step program state
    if level.AllLit state.1 then (if blocks = 0 then "won" else "won early")
    else match state.2, blocks with
      | [], _ => "ended"
      | [] :: _, _ => trace level program fuel blocks next
      | _, 0 => if (trace level program fuel 0 next) = "loops-forever" then "loops-forever" else "ends late"
      | _, blocks + 1 => describe level next.1 ++ trace level program fuel blocks next

def report (level : Level) (runs : List (Program × Nat)) : IO Unit :=
  runs.forM fun (program, blocks) => IO.println <|
    if level.Fits program then trace level program (3 * blocks + 100) blocks (level.robot, [program .main]) else "unfit"
