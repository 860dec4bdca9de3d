import Lightbot.Basic
/-! A form of the rules that is easier to reason with. Every win under the rules is a win here.

* The stack is one flat list of blocks to do, and a call puts the procedure's blocks in its own place.
* Once all lights are on, a toggle does nothing. So a win in the middle of a run still shows at its end.

No block tests anything, so blocks that run to their end always give the same commands: their *word*.
With P1 = `FX`, the blocks `1L1` have the word `FXLFX`. -/
namespace Lightbot

/-- Commands, with the last to run at the front, where it is cheap to add one. -/
abbrev Word := List Command

def Level.act (level : Level) (command : Command) (robot : Robot) : Robot :=
  if command = .toggle ∧ level.AllLit robot then robot else level.obey robot command

def Level.run (level : Level) (word : Word) (robot : Robot) : Robot := word.foldr level.act robot

variable {level : Level} {program : Program} {robot : Robot} {calls : Nat} {todo rest : List Block}

theorem Level.lit_obey {command : Command} (h : command ≠ .toggle) : (level.obey robot command).lit = robot.lit := by
  cases command <;> simp only [Level.obey] <;> first | contradiction | (split <;> rfl)

theorem Level.AllLit.act (won : level.AllLit robot) (command : Command) : level.AllLit (level.act command robot) := by
  unfold Level.act
  split
  · exact won
  · next h => simpa only [Level.AllLit, Level.lit_obey fun toggle => h ⟨toggle, won⟩] using won

theorem Level.AllLit.run (won : level.AllLit robot) (word : Word) : level.AllLit (level.run word robot) := by
  induction word with
  | nil => exact won
  | cons command _ ih => exact ih.act command

theorem Level.run_append (later earlier : Word) :
    level.run (later ++ earlier) robot = level.run later (level.run earlier robot) := List.foldr_append

/-- From this robot, the blocks to do win within so many calls. -/
inductive WinsIn (level : Level) (program : Program) : Nat → List Block → Robot → Prop
  | now {calls : Nat} {todo : List Block} {robot : Robot} : level.AllLit robot → WinsIn level program calls todo robot
  | command {calls : Nat} {command : Command} {rest : List Block} {robot : Robot} :
      WinsIn level program calls rest (level.act command robot) →
      WinsIn level program calls (.command command :: rest) robot
  | call {calls : Nat} {callee : Procedure} {rest : List Block} {robot : Robot} :
      WinsIn level program calls (program callee ++ rest) robot →
      WinsIn level program (calls + 1) (.call callee :: rest) robot

def Winner (level : Level) (program : Program) : Prop :=
  level.Fits program ∧ ∃ calls, WinsIn level program calls (program .main) level.robot

theorem WinsIn.mono {more : Nat} (h : WinsIn level program calls todo robot) (le : calls ≤ more) :
    WinsIn level program more todo robot := by
  induction h generalizing more with
  | now won => exact .now won
  | command _ ih => exact .command (ih le)
  | call _ ih => cases more with
    | zero => omega
    | succ => exact .call (ih (by omega))

theorem WinsIn.enter {callee : Procedure} (h : WinsIn level program calls (.call callee :: rest) robot) :
    WinsIn level program calls (program callee ++ rest) robot := by
  cases h with
  | now won => exact .now won
  | call h => exact h.mono (by omega)

theorem Winner.of_wins (fits : level.Fits program) (wins : level.Wins program) : Winner level program := by
  let Good (state : Robot × Stack) := ∃ calls, WinsIn level program calls state.2.flatten state.1
  have back : ∀ state, Good (level.step program state) → Good state := by
    intro state ⟨calls, h⟩
    match state with
    | (_, []) | (_, [] :: _) => exact ⟨calls, h⟩
    | (_, (.call _ :: _) :: _) => exact ⟨_, .call h⟩
    | (robot, (.command _ :: _) :: _) =>
      by_cases won : level.AllLit robot
      · exact ⟨0, .now won⟩
      · exact ⟨calls, .command (by simpa [Level.act, Level.step, won] using h)⟩
  have toStart : ∀ state steps, Good (Nat.repeat (level.step program) steps state) → Good state := by
    intro state steps
    induction steps with
    | zero => exact id
    | succ _ ih => exact fun h => ih (back _ h)
  obtain ⟨steps, won⟩ := wins
  exact ⟨fits, by simpa [Good] using toStart _ steps ⟨0, .now won⟩⟩

/-- The blocks run to their end, and this is their word. -/
inductive Spells (program : Program) : List Block → Word → Prop
  | nil : Spells program [] []
  | command (command : Command) : Spells program [.command command] [command]
  | call {callee : Procedure} {word : Word} : Spells program (program callee) word → Spells program [.call callee] word
  | append {first second : List Block} {earlier later : Word} :
      Spells program first earlier → Spells program second later → Spells program (first ++ second) (later ++ earlier)

theorem Spells.forward {text : List Block} {word : Word} (spells : Spells program text word)
    (h : WinsIn level program calls (text ++ rest) robot) : WinsIn level program calls rest (level.run word robot) := by
  induction spells generalizing rest robot with
  | nil => exact h
  | command command => cases h with
    | now won => exact .now (won.act command)
    | command h => exact h
  | call _ ih => exact ih h.enter
  | append _ _ first second => exact Level.run_append .. ▸ second (first (List.append_assoc .. ▸ h))

theorem Spells.backward {text : List Block} {word : Word} (spells : Spells program text word)
    (h : WinsIn level program calls rest (level.run word robot)) :
    ∃ more, WinsIn level program more (text ++ rest) robot := by
  induction spells generalizing calls rest robot with
  | nil => exact ⟨_, h⟩
  | command => exact ⟨_, .command h⟩
  | call _ ih => exact (ih h).elim fun _ h => ⟨_, .call h⟩
  | append _ _ first second =>
    exact (second (Level.run_append .. ▸ h)).elim fun _ h => List.append_assoc .. ▸ first h

/-- The blocks that spell a word with no call. -/
def Word.text (word : Word) : List Block := word.reverse.map .command

theorem Spells.text (word : Word) : Spells program word.text word := by
  induction word with
  | nil => exact .nil
  | cons command _ ih => simpa [Word.text] using ih.append (.command command)

/-- The procedure `caller` runs the word, and then calls `callee`. Other blocks may wait behind that call. -/
def Reaches (level : Level) (program : Program) (caller : Procedure) (word : Word) (callee : Procedure) : Prop :=
  ∀ ⦃calls rest robot⦄, WinsIn level program calls (program caller ++ rest) robot →
    ∃ waiting, WinsIn level program calls (.call callee :: waiting) (level.run word robot)

theorem repeat_add {α : Type} (f : α → α) (first more : Nat) (a : α) :
    Nat.repeat f (first + more) a = Nat.repeat f more (Nat.repeat f first a) := by
  induction more with
  | zero => rfl
  | succ _ ih => exact congrArg f ih

/-- A procedure that reaches itself repeats one word for ever. The blocks that wait never run, so this covers
recursion from any slot, and not only from the last. -/
theorem Reaches.loop {head : Procedure} {word : Word} (loop : Reaches level program head word head)
    (h : WinsIn level program calls (.call head :: rest) robot) :
    ∃ passes, level.AllLit (Nat.repeat (level.run word) passes robot) := by
  induction calls generalizing rest robot with
  | zero => cases h with | now won => exact ⟨0, won⟩
  | succ _ ih => cases h with
    | now won => exact ⟨0, won⟩
    | call h =>
      obtain ⟨_, again⟩ := loop h
      obtain ⟨passes, won⟩ := ih again
      exact ⟨1 + passes, repeat_add .. ▸ won⟩
