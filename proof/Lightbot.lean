import Lightbot.Obstacle
import Lightbot.Soundness
/-! How `Optima.lean` gets from a finished computation to a statement of `Rules.lean`. -/
namespace Lightbot

variable {level : Level} {n : Nat}

theorem Level.needsAtLeast (nothing : (level.search (n - 1)).isNone) : level.NeedsAtLeast n := fun program h => by
  have := Level.search_sound (Option.isNone_iff_eq_none.1 nothing) program h
  omega

theorem Level.fewest (witness : Program) (steps : Nat)
    (replay : level.Fits witness ∧ level.AllLit (level.after witness steps) ∧ blocks witness = n)
    (search : (level.search (n - 1)).isNone) : level.Fewest n :=
  ⟨⟨witness, replay.1, ⟨steps, replay.2.1⟩, replay.2.2⟩, Level.needsAtLeast search⟩

theorem Level.unsolvable_of_search
    (nothing : (level.search (level.slots .main + level.slots .p1 + level.slots .p2)).isNone) : level.Unsolvable := by
  intro program fits wins
  have := Level.search_sound (Option.isNone_iff_eq_none.1 nothing) program ⟨fits, wins⟩
  have := (fits .main).1; have := (fits .p1).1; have := (fits .p2).1
  unfold blocks at *
  omega

theorem Level.Fewest.plus {others : List Level} {rest : Nat} (first : level.Fewest n) (more : FewestInAll others rest) :
    FewestInAll (level :: others) (n + rest) := ⟨n, rest, first, more, rfl⟩

theorem FewestInAll.nil : FewestInAll [] 0 := rfl
