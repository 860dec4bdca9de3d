import Lightbot.Packed
/-! Shows that an endless loop never wins: its state comes round again with no win on the way. -/
namespace Lightbot

/-- Whether repeating the word leads back to `earlier`, which moves up after ever longer gaps (Brent's method). -/
def Machine.cycles (machine : Machine) (word : Word) : (fuel gap untilMove earlier state : Nat) → Bool
  | 0, _, _, _, _ => false
  | fuel + 1, gap, untilMove, earlier, state =>
    let next := machine.run word state
    if machine.won next then false
    else if next = earlier then true
    else if untilMove = 0 then machine.cycles word fuel (4 * gap) (4 * gap) next next
    else machine.cycles word fuel gap (untilMove - 1) earlier next

/-- Too little fuel could only make the search give up. This is ample: two rounds of poses undo their own toggles. -/
@[inline] def Machine.neverWins (machine : Machine) (word : Word) (state : Nat) : Bool :=
  machine.cycles word (8 * machine.changes.size) 2 1 state state

variable {level : Level} {word history : Word}

def Word.times (word : Word) (passes : Nat) (history : Word) : Word := Nat.repeat (word ++ ·) passes history

theorem Level.run_times (passes : Nat) :
    level.run (word.times passes history) level.robot =
      Nat.repeat (level.run word) passes (level.run history level.robot) := by
  induction passes with
  | zero => rfl
  | succ _ ih => exact (Level.run_append ..).trans (congrArg _ ih)

theorem Level.cycles_sound {fuel gap untilMove first more : Nat}
    (h : level.machine.cycles word fuel gap untilMove (level.state (word.times first history))
      (level.state (word.times (first + more) history))) :
    ∃ first more, level.state (word.times (first + (more + 1)) history) = level.state (word.times first history) ∧
      ¬level.machine.won (level.state (word.times first history)) := by
  induction fuel generalizing gap untilMove first more with
  | zero => contradiction
  | succ _ ih =>
    simp only [Machine.cycles, Level.run_state] at h
    repeat' split at h
    · contradiction
    · next dark same => exact ⟨first, more, same, same ▸ dark⟩
    · exact ih (first := first + more + 1) (more := 0) h
    · exact ih (more := more + 1) h

theorem Level.neverWins_sound (h : level.machine.neverWins word (level.state history)) (passes : Nat) :
    ¬level.AllLit (Nat.repeat (level.run word) passes (level.run history level.robot)) := by
  obtain ⟨first, more, same, dark⟩ := Level.cycles_sound (first := 0) (more := 0) h
  replace same := Level.state_inj same
  simp only [Level.won_state, Level.run_times] at same dark
  generalize level.run history level.robot = robot at *
  have rounds (n : Nat) :
      Nat.repeat (level.run word) (first + (more + 1) * n) robot = Nat.repeat (level.run word) first robot := by
    induction n with
    | zero => rfl
    | succ _ ih => rw [Nat.mul_succ, ← Nat.add_assoc, repeat_add, ih, ← repeat_add, same]
  -- A win would last, and so show in a later round.
  intro won
  have lasts (later : Nat) : level.AllLit (Nat.repeat (level.run word) (passes + later) robot) := by
    induction later with
    | zero => exact won
    | succ _ ih => exact ih.run word
  have : first + (more + 1) * passes = passes + (first + more * passes) := by grind
  exact dark (rounds passes ▸ this ▸ lasts _)
