import Lightbot.Simplest
/-! The search's four pruning rules. Each is a pattern, and a theorem that no simplest winner has it.

1. Commands that simpler ones can replace, such as `LR`, or `J` on a flat map.
2. A call of a procedure that is empty or holds one command.
3. P2 called before P1, where the two are interchangeable.
4. A block of main that changes nothing. -/
namespace Lightbot

variable {level : Level} {program : Program} {name : Procedure} {before after : List Block} {calls : Nat}

/-! ## Replacing blocks by their word, for rules 1 and 2 -/

/-- The second list is the first with `new` for some occurrences of `old`. -/
inductive Replaced (old new : List Block) : List Block → List Block → Prop
  | nil : Replaced old new [] []
  | keep {was now : List Block} (block : Block) :
      Replaced old new was now → Replaced old new (block :: was) (block :: now)
  | change {was now : List Block} : Replaced old new was now → Replaced old new (old ++ was) (new ++ now)

theorem Replaced.refl {old new : List Block} : ∀ text, Replaced old new text text
  | [] => .nil
  | block :: rest => .keep block (.refl rest)

theorem Replaced.append {old new was now was' now' : List Block} (first : Replaced old new was now)
    (second : Replaced old new was' now') : Replaced old new (was ++ was') (now ++ now') := by
  induction first with
  | nil => exact second
  | keep block _ ih => exact .keep block ih
  | change _ ih => simpa using ih.change

theorem WinsIn.text {rest : List Block} {robot : Robot} (word : Word)
    (h : WinsIn level program calls rest (level.run word robot)) :
    WinsIn level program calls (word.text ++ rest) robot := by
  induction word generalizing rest with
  | nil => exact h
  | cons command _ ih => simpa [Word.text] using ih (.command h)

theorem WinsIn.replace {edited : Program} {old was now : List Block} {word new : Word} {robot : Robot}
    (spells : Spells program old word) (same : ∀ robot, level.run word robot = level.run new robot)
    (bodies : ∀ name, Replaced old new.text (program name) (edited name)) (todo : Replaced old new.text was now)
    (wins : WinsIn level program calls was robot) : WinsIn level edited calls now robot := by
  induction calls using Nat.strongRecOn generalizing was now robot with
  | ind calls fewerCalls =>
    induction todo generalizing robot with
    | nil => cases wins with | now won => exact .now won
    | keep _ rest ih => cases wins with
      | now won => exact .now won
      | command wins => exact .command (ih wins)
      | call wins => exact .call (fewerCalls _ (by omega) ((bodies _).append rest) wins)
    | change _ ih => exact .text new (ih (same _ ▸ spells.forward wins))

theorem Simplest.not_replaceable {old : List Block} {word new : Word} (simplest : Simplest level program)
    (text : program name = before ++ old ++ after) (spells : Spells program old word)
    (same : ∀ robot, level.run word robot = level.run new robot) (simpler : Simpler new.text old)
    (offered : ∀ command ∈ new, .command command ∈ level.offered) : False := by
  have bodies other : Replaced old new.text (program other) (program.set name (before ++ new.text ++ after) other) := by
    unfold Program.set
    split
    · next h => simpa [h, text] using (Replaced.refl before).append (Replaced.refl after).change
    · exact .refl _
  obtain ⟨_, calls, wins⟩ := simplest.winner
  exact simplest.edit text simpler (by simpa [Word.text] using offered) (wins.replace spells same bodies (bodies .main))

/-! ## Rule 1 -/

def Level.isBlockedEverywhere (level : Level) (move : Command) : Bool :=
  level.places.all fun place => Facing.all.all fun facing =>
    !move.moves (level.tile place).height (level.tile (facing.ahead place)).height

open Command in
/-- Commands in the order that they run, each with simpler ones that do the same.
`XX` is not here, as the win can come between the two. -/
def Level.replacements (level : Level) : List (List Command × List Command) :=
  [([left, right], []), ([right, left], []), ([left, left, left], [right]), ([right, right], [left, left]),
   ([left, toggle], [toggle, left]), ([right, toggle], [toggle, right]), ([toggle, toggle, toggle], [toggle])] ++
  ([forward, jump].filter level.isBlockedEverywhere).map fun move => ([move], [])

def Level.wasteful (level : Level) : List Word :=
  (level.replacements.filter fun (_, new) => new.all (.command · ∈ level.offered)).map fun (old, _) => old.reverse

theorem Level.act_toggle_turn (robot : Robot) (facing : Facing) :
    level.act .toggle { robot with facing } = { level.act .toggle robot with facing } := by
  have : level.AllLit { robot with facing } ↔ level.AllLit robot := Iff.rfl
  simp only [Level.act, Level.obey, this]
  repeat' split
  all_goals rfl

theorem Level.facing_toggle (robot : Robot) : (level.act .toggle robot).facing = robot.facing :=
  (congrArg Robot.facing (level.act_toggle_turn robot robot.facing) :)

theorem Level.obey_toggle_twice (robot : Robot) : level.obey (level.obey robot .toggle) .toggle = robot := by
  obtain ⟨place, facing, lit⟩ := robot
  by_cases light : (level.tile place).isLight <;> simp [Level.obey, light]
  funext other
  split <;> simp [*]

theorem Level.act_toggle_thrice (robot : Robot) :
    level.act .toggle (level.act .toggle (level.act .toggle robot)) = level.act .toggle robot := by
  by_cases level.AllLit robot <;> by_cases level.AllLit (level.obey robot .toggle) <;>
    simp [Level.act, Level.obey_toggle_twice, *]

theorem Level.not_moves {move : Command} (blocked : level.isBlockedEverywhere move) (robot : Robot) :
    ¬move.moves (level.tile robot.place).height (level.tile (robot.facing.ahead robot.place)).height := by
  intro moves
  simp only [Level.isBlockedEverywhere, List.all_eq_true] at blocked
  simpa [moves] using blocked _ (Level.places_of_moves moves).1 _ robot.facing.mem_all

theorem Level.replacements_sound {old new : List Command} (h : (old, new) ∈ level.replacements) :
    Simpler (Word.text new.reverse) (Word.text old.reverse) ∧
    ∀ robot, level.run old.reverse robot = level.run new.reverse robot := by
  have left (robot : Robot) : level.act .left robot = { robot with facing := robot.facing.left } := rfl
  have right (robot : Robot) : level.act .right robot = { robot with facing := robot.facing.right } := rfl
  rcases List.mem_append.1 h with h | h
  · simp only [List.mem_cons, Prod.mk.injEq, List.not_mem_nil, or_false] at h
    rcases h with h | h | h | h | h | h | h <;> obtain ⟨rfl, rfl⟩ := h <;> refine ⟨by decide, fun robot => ?_⟩
    iterate 4 obtain ⟨_, facing, _⟩ := robot; cases facing <;> rfl
    iterate 2 exact (level.act_toggle_turn robot _).trans (by simp [Level.run, left, right, Level.facing_toggle])
    exact level.act_toggle_thrice robot
  · simp only [List.mem_map, List.mem_filter, List.mem_cons, List.not_mem_nil, or_false, Prod.mk.injEq] at h
    obtain ⟨_, ⟨rfl | rfl, blocked⟩, rfl, rfl⟩ := h <;>
      exact ⟨by decide, fun robot => by simp [Level.run, Level.act, Level.obey, Level.not_moves blocked robot]⟩

theorem Simplest.not_wasteful {word : Word} (simplest : Simplest level program)
    (text : program name = before ++ word.text ++ after) : word ∉ level.wasteful := by
  simp only [Level.wasteful, List.mem_map, List.mem_filter]
  rintro ⟨⟨old, new⟩, ⟨listed, offered⟩, rfl⟩
  obtain ⟨simpler, same⟩ := Level.replacements_sound listed
  exact simplest.not_replaceable text (.text _) same simpler (by simpa using offered)

/-! ## Rule 2 -/

def isTrivial : List Block → Bool
  | [] | [.command _] => true
  | _ => false

/-- The procedure's command, or nothing, can stand in place of the call. -/
theorem Simplest.not_trivial {callee : Procedure} (simplest : Simplest level program)
    (text : program name = before ++ [.call callee] ++ after) : ¬isTrivial (program callee) := by
  intro trivial
  have ⟨word, body, simpler⟩ : ∃ word : Word, program callee = word.text ∧ Simpler word.text [.call callee] := by
    match program callee, trivial with
    | [], _ => exact ⟨[], rfl, by cases callee <;> decide⟩
    | [.command command], _ => exact ⟨[command], rfl, by cases command <;> cases callee <;> decide⟩
  refine simplest.not_replaceable text (.call (body ▸ .text word)) (fun _ => rfl) simpler fun command h => ?_
  exact ((simplest.winner.1 callee).2 _ (by simpa [body, Word.text] using h)).1

/-! ## Rule 3 -/

def Level.hasTwins (level : Level) : Bool := level.slots .p1 = level.slots .p2 ∧ P1 ∈ level.offered ∧ P2 ∈ level.offered

def Block.isCommand : Block → Bool | .command _ => true | .call _ => false
def Procedure.twin : Procedure → Procedure | .main => .main | .p1 => .p2 | .p2 => .p1
def Block.twin : Block → Block | .call callee => .call callee.twin | block => block
def Program.twin (program : Program) : Program := fun name => (program name.twin).map Block.twin

theorem WinsIn.twin {todo : List Block} {robot : Robot} (wins : WinsIn level program calls todo robot) :
    WinsIn level program.twin calls (todo.map Block.twin) robot := by
  induction wins with
  | now won => exact .now won
  | command _ ih => exact .command ih
  | @call _ callee _ _ _ ih => exact .call (by cases callee <;> simpa [Program.twin, Procedure.twin] using ih)

/-- Swapping the names of the two procedures gives a simpler winner. -/
theorem Simplest.not_p2_first (simplest : Simplest level program) (twins : level.hasTwins)
    (text : program .main = before ++ [P2] ++ after) : ¬before.all Block.isCommand := by
  intro commands
  obtain ⟨fits, calls, wins⟩ := simplest.winner
  simp only [Level.hasTwins, decide_eq_true_eq] at twins
  refine simplest.least program.twin ⟨fun name => ⟨?_, ?_⟩, calls, wins.twin⟩ ?_
  · have := (fits name.twin).1
    cases name <;> simp_all only [Program.twin, Procedure.twin, List.length_map]
  · simp only [Program.twin, List.forall_mem_map]
    intro block h
    have := (fits _).2 block h
    rcases block with _ | _ | _ | _ <;> simp_all [Block.twin, Procedure.twin]
  · have unchanged : before.map Block.twin = before := by
      refine (List.map_congr_left fun block h => ?_).trans (List.map_id _)
      have := List.all_eq_true.1 commands block h
      cases block <;> first | rfl | contradiction
    simp only [listing, Program.twin, Procedure.twin, text, List.map_append, unchanged, List.append_assoc]
    exact ((by decide : Simpler [P1] [P2]).append (by simp; omega)).prepend before

/-! ## Rule 4 -/

/-- Main is never called, so once it has started its text does not matter. -/
theorem WinsIn.set_main {todo : List Block} {robot : Robot} (wins : WinsIn level program calls todo robot)
    (fits : level.Fits program) (noMain : .call .main ∉ todo) (text : List Block) :
    WinsIn level (program.set .main text) calls todo robot := by
  induction wins with
  | now won => exact .now won
  | command _ ih => exact .command (ih (by simpa using noMain))
  | @call _ callee _ _ _ ih =>
    have := (fits callee).2
    have other : callee ≠ .main := by grind
    exact .call (by simpa [Program.set, other] using ih (by grind))

/-- Main runs once, so such a block can be deleted. -/
theorem Simplest.not_idle {block : Block} {earlier word : Word} (simplest : Simplest level program)
    (text : program .main = before ++ [block] ++ after) (first : Spells program before earlier)
    (second : Spells program [block] word) :
    level.run (word ++ earlier) level.robot ≠ level.run earlier level.robot := by
  intro same
  obtain ⟨fits, _, wins⟩ := simplest.winner
  obtain ⟨_, wins⟩ := first.backward (same ▸ (first.append second).forward (text ▸ wins))
  have simpler : Simpler [] [block] := by rcases block with (_ | _ | _ | _ | _) | (_ | _ | _) <;> decide
  have noMain : .call .main ∉ before ++ after := by have := (fits .main).2; grind
  exact simplest.edit text simpler nofun (by simpa [Program.set] using wins.set_main fits noMain (before ++ after))
