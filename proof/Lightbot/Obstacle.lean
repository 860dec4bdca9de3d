import Std.Data.HashSet
import Lightbot.Words
/-! Levels that the map alone rules out: no commands, in any order, leave two given lights both on.
The two may be the same light, if it cannot be reached. -/
namespace Lightbot

/-- The pose, and whether each of the two lights is on. -/
abbrev Glimpse := Place × Facing × Bool × Bool

def Robot.glimpse (robot : Robot) (one other : Place) : Glimpse :=
  (robot.place, robot.facing, robot.lit one, robot.lit other)

def Level.onward (level : Level) (one other : Place) (glimpse : Glimpse) : List Glimpse :=
  level.offered.filterMap fun
    | .call _ => none
    | .command command =>
      let moved := level.obey ⟨glimpse.1, glimpse.2.1, fun _ => false⟩ command
      some (moved.place, moved.facing, glimpse.2.2.1 ^^ moved.lit one, glimpse.2.2.2 ^^ moved.lit other)

/-- A flood fill. Nothing is proved of it, as `neverBoth` checks what it returns. -/
def flood (onward : Glimpse → List Glimpse) : (fuel : Nat) → List Glimpse → Std.HashSet Glimpse → Std.HashSet Glimpse
  | 0, _, seen | _, [], seen => seen
  | fuel + 1, glimpse :: pending, seen =>
    if glimpse ∈ seen then flood onward fuel pending seen
    else flood onward fuel (onward glimpse ++ pending) (seen.insert glimpse)

def Level.neverBoth (level : Level) (one other : Place) : Bool :=
  let fuel := 16 * (level.places.length + 1) * level.offered.length + 1
  let seen := flood (level.onward one other) fuel [level.robot.glimpse one other] {}
  (level.tile one).isLight ∧ (level.tile other).isLight ∧ level.robot.glimpse one other ∈ seen ∧
    ∀ glimpse ∈ seen.toList, glimpse.2.2 ≠ (true, true) ∧ ∀ next ∈ level.onward one other glimpse, next ∈ seen

theorem Level.unsolvable_of_map {level : Level} (one other : Place) (h : level.neverBoth one other) :
    level.Unsolvable := by
  intro program fits wins
  obtain ⟨_, calls, wins⟩ := Winner.of_wins fits wins
  simp only [Level.neverBoth, decide_eq_true_eq, Std.HashSet.mem_toList] at h
  generalize flood _ _ _ _ = seen at h
  obtain ⟨first, second, start, closed⟩ := h
  have offered := fun block h => ((fits .main).2 block h).1
  generalize program .main = todo, level.robot = robot at wins start offered
  induction wins with
  | now won => exact (closed _ start).1 (Prod.ext (won _ first) (won _ second))
  | @call _ callee _ _ _ ih => exact ih start (by have := (fits callee).2; grind)
  | @command _ command _ robot _ ih =>
    refine ih ?_ fun block h => offered block (.tail _ h)
    unfold Level.act
    split
    · exact start
    · rw [Level.obey_eq]
      exact (closed _ start).2 _ (List.mem_filterMap.2 ⟨_, offered _ (.head _), rfl⟩)
