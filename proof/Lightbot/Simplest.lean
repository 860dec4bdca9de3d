import Lightbot.Words
/-! The one winner that the search must not miss.

Write main, P1 and P2 in a row, and read the blocks as the digits of a number: `1|FX1` is 7137 in base 9. If any program
wins, some winner is *simplest*: no winner has a smaller number and at most as many blocks. The search may skip every
program that cannot be a simplest winner. -/
namespace Lightbot

def Block.digit : Block → Nat
  | .command .forward => 1 | .command .jump => 2 | .command .toggle => 3 | .command .left => 4 | .command .right => 5
  | .call .main => 6 | .call .p1 => 7 | .call .p2 => 8

def number : List Block → Nat
  | [] => 0
  | block :: rest => block.digit * 9 ^ rest.length + number rest

def listing (program : Program) : List Block := program .main ++ program .p1 ++ program .p2

def Simpler (new old : List Block) : Prop := new.length ≤ old.length ∧ number new < number old

instance (new old : List Block) : Decidable (Simpler new old) := by unfold Simpler; infer_instance

structure Simplest (level : Level) (program : Program) : Prop where
  winner : Winner level program
  least : ∀ other, Winner level other → ¬Simpler (listing other) (listing program)

variable {level : Level} {program : Program} {new old : List Block}

theorem Winner.exists_simplest (winner : Winner level program) :
    ∃ best, Simplest level best ∧ blocks best ≤ blocks program := by
  induction h : number (listing program) using Nat.strongRecOn generalizing program with
  | ind _ ih =>
    by_cases simpler : ∃ other, Winner level other ∧ Simpler (listing other) (listing program)
    · obtain ⟨other, wins, shorter, smaller⟩ := simpler
      obtain ⟨best, simplest, le⟩ := ih _ (h ▸ smaller) wins rfl
      refine ⟨best, simplest, ?_⟩
      simp only [listing, blocks, List.length_append] at shorter le ⊢
      omega
    · exact ⟨program, ⟨winner, fun other wins h => simpler ⟨other, wins, h⟩⟩, Nat.le_refl _⟩

theorem number_append (first second : List Block) :
    number (first ++ second) = number first * 9 ^ second.length + number second := by
  induction first with
  | nil => simp [number]
  | cons _ _ ih => simp [number, ih, Nat.add_mul, Nat.pow_add, Nat.mul_assoc, Nat.add_assoc]

theorem number_lt (text : List Block) : number text < 9 ^ text.length := by
  induction text with
  | nil => decide
  | cons block rest ih =>
    have : block.digit ≤ 8 := by unfold Block.digit; split <;> decide
    have := Nat.mul_le_mul_right (9 ^ rest.length) this
    simp only [number, List.length_cons, Nat.pow_succ]
    omega

theorem Simpler.prepend (h : Simpler new old) (before : List Block) : Simpler (before ++ new) (before ++ old) := by
  have := Nat.mul_le_mul_left (number before) (Nat.pow_le_pow_right (n := 9) (by decide) h.1)
  simp only [Simpler, number_append, List.length_append] at h ⊢
  omega

/-- The first difference decides, whatever follows it. -/
theorem Simpler.append (h : Simpler new old) {after after' : List Block} (same : after.length = after'.length) :
    Simpler (new ++ after) (old ++ after') := by
  have := Nat.mul_le_mul_right (9 ^ after'.length) (Nat.succ_le_of_lt h.2)
  have := number_lt after
  simp only [Simpler, number_append, List.length_append, same, Nat.succ_mul] at *
  omega

def Program.set (program : Program) (name : Procedure) (text : List Block) : Program :=
  fun other => if other = name then text else program other

/-- A simplest winner no longer wins when some of its blocks give way to simpler ones. -/
theorem Simplest.edit {name : Procedure} {before after : List Block} {calls : Nat} (simplest : Simplest level program)
    (text : program name = before ++ old ++ after) (simpler : Simpler new old)
    (offered : ∀ block ∈ new, block ∈ level.offered ∧ block ≠ .call .main) :
    let edited := program.set name (before ++ new ++ after)
    ¬WinsIn level edited calls (edited .main) level.robot := by
  intro edited wins
  have whole := (simpler.prepend before).append (rfl : after.length = _)
  rw [← text] at whole
  refine simplest.least edited ⟨fun other => ?_, calls, wins⟩ ?_
  · have fits := simplest.winner.1 other
    simp only [edited, Program.set]
    split
    · next same =>
      subst same
      exact ⟨Nat.le_trans whole.1 fits.1, by have := fits.2; grind⟩
    · exact fits
  · cases name
    · exact (whole.append rfl).append rfl
    · exact (whole.prepend _).append rfl
    · exact whole.prepend _
