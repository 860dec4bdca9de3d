import Lightbot.Search
/-! The search misses no winner, on any level. Take a simplest winner, and follow it down the tree: at each node one of
the choices agrees with it, and no pruning rule applies to it. -/
namespace Lightbot

/-- The callers under a running procedure are as in `program`. `todo` is what they have still to run, and `history`
what they have run. -/
inductive Waiting (program : Program) : Procedure → List Draft → (todo : List Block) → (history : Word) → Prop
  | main : Waiting program .main [] [] []
  | caller {name callee : Procedure} {before rest todo : List Block} {word history : Word} {callers : List Draft} :
      program name = before.reverse ++ [.call callee] ++ rest → Spells program before.reverse word →
      Waiting program name callers todo history →
      Waiting program callee (⟨name, .call callee :: before, word⟩ :: callers) (rest ++ todo) (word ++ history)

/-- The node is on the way to `program`, which has `rest` still to come in the running procedure. -/
structure Follows (level : Level) (program : Program) (node : Node) (spare : Nat) (rest todo : List Block)
    (history : Word) : Prop where
  text : program node.draft.name = node.draft.written.reverse ++ rest
  word : Spells program node.draft.written.reverse node.draft.word
  callers : Waiting program node.draft.name node.callers todo history
  ended : ∀ draft ∈ node.ended, Spells program (program draft.name) draft.word
  enough : rest.length + todo.length + (node.unwritten.map fun name => (program name).length).sum ≤ spare
  state : node.state = level.state (node.draft.word ++ history)
  dark : ¬level.machine.won node.state
  wins : ∃ calls, WinsIn level program calls (rest ++ todo) (level.run (node.draft.word ++ history) level.robot)

/-- `goOn` finds something from every node that is on the way to `program`. -/
def Finds (level : Level) (program : Program) (spare : Nat) (goOn : Node → Option Program) : Prop :=
  ∀ ⦃node rest todo history⦄, Follows level program node spare rest todo history → goOn node ≠ none

variable {level : Level} {program : Program} {node : Node} {spare : Nat} {rest todo : List Block} {history : Word}
  {goOn : Node → Option Program}

theorem Waiting.is_main {name : Procedure} {callers : List Draft} (waiting : Waiting program name callers todo history)
    (h : callers.isEmpty) : name = .main ∧ history = [] := by
  cases waiting <;> simp_all

theorem Waiting.reaches {head name callee : Procedure} {callers : List Draft} {before written : List Block}
    {own word : Word} (waiting : Waiting program name callers todo history)
    (text : program name = before ++ .call callee :: rest) (spells : Spells program before own)
    (since : wordSince head ⟨name, written, own⟩ callers = some word) : Reaches level program head word callee := by
  have direct {name callee before rest own} (text : program name = before ++ .call callee :: rest)
      (spells : Spells program before own) : Reaches level program name own callee :=
    fun _ _ _ wins => ⟨_, spells.forward (by simpa [text] using wins)⟩
  induction waiting generalizing callee before written rest own word <;> unfold wordSince at since <;> split at since
  case main.isTrue same | caller.isTrue same => exact same ▸ Option.some.inj since ▸ direct text spells
  case main.isFalse => contradiction
  case caller.isFalse callerText callerSpells _ ih _ =>
    obtain ⟨_, earlier, rfl⟩ := Option.map_eq_some_iff.1 since
    intro _ _ _ wins
    obtain ⟨_, wins⟩ := ih (by simpa using callerText) callerSpells earlier wins
    exact Level.run_append .. ▸ direct text spells wins.enter

/-- A winner has a next block, in the running procedure or in one of its callers. -/
theorem Follows.eachEnding {node : Node} {rest todo : List Block} {history : Word} (simplest : Simplest level program)
    (follows : Follows level program node spare rest todo history) :
    ∃ last block rest todo history, Follows level program last spare (block :: rest) todo history ∧
      ∀ goOn, goOn last ≠ none → node.eachEnding goOn ≠ none := by
  match rest, node with
  | block :: rest, node => exact ⟨node, _, _, _, _, follows, fun _ h => by unfold Node.eachEnding; simp [h]⟩
  | [], ⟨state, ⟨name, written, word⟩, callers, ended, unwritten⟩ =>
    obtain ⟨calls, wins⟩ := follows.wins
    have whole : program name = written.reverse := by simpa using follows.text
    have waiting : Waiting program name callers todo history := follows.callers
    cases waiting with
    | main => cases wins with | now won => exact absurd (follows.state ▸ Level.won_state.2 won) follows.dark
    | @caller caller _ before rest todo earlier history callers text spells waiting =>
      have spelt : Spells program (program name) word := whole ▸ follows.word
      have back : Follows level program
          ⟨state, ⟨caller, .call name :: before, word ++ earlier⟩, callers, ⟨name, written, word⟩ :: ended, unwritten⟩
          spare rest todo history := {
        text := by simpa using text
        word := by simpa using spells.append spelt.call
        callers := waiting
        ended := List.forall_mem_cons.2 ⟨spelt, follows.ended⟩
        enough := by simpa using follows.enough
        state := by simpa using follows.state
        dark := follows.dark
        wins := ⟨calls, by simpa using wins⟩ }
      have kept : ¬isTrivial written := fun trivial => simplest.not_trivial text <| by
        match written, trivial with | [], _ | [.command _], _ => rw [whole]; rfl
      obtain ⟨last, _, _, _, _, follows, finds⟩ := back.eachEnding simplest
      exact ⟨last, _, _, _, _, follows, fun goOn h => by unfold Node.eachEnding; simp [kept, finds goOn h]⟩
termination_by node.callers.length

theorem Follows.spare_ne_zero (simplest : Simplest level program)
    (follows : Follows level program node spare rest todo history) : spare ≠ 0 := by
  obtain ⟨_, _, _, _, _, follows, _⟩ := follows.eachEnding simplest
  have := follows.enough
  simp only [List.length_cons] at this
  omega

theorem Follows.advance {block : Block} {notAfter : List (List Block)} {word : Word} (simplest : Simplest level program)
    (follows : Follows level program node (spare + 1) (block :: rest) todo history)
    (spells : Spells program [block] word) (allowed : ¬notAfter.any (·.isPrefixOf node.draft.written))
    (finds : Finds level program spare goOn) :
    node.advance level.setting spare block notAfter (word ++ ·) (level.machine.run word node.state) goOn ≠ none := by
  have next : level.machine.run word node.state = level.state (word ++ node.draft.word ++ history) := by
    rw [follows.state, Level.run_state, List.append_assoc]
  unfold Node.advance
  split
  · simp
  next dark =>
  obtain ⟨calls, wins⟩ := follows.wins
  have longer : Follows level program { node with
      state := level.machine.run word node.state
      draft := ⟨node.draft.name, block :: node.draft.written, word ++ node.draft.word⟩ } spare rest todo history := {
    follows with
    text := by simpa using follows.text
    word := by simpa using follows.word.append spells
    enough := by have := follows.enough; simp at this ⊢; omega
    state := next
    dark
    wins := ⟨calls, by simpa [Level.run_append] using spells.forward wins⟩ }
  rw [if_neg (longer.spare_ne_zero simplest), if_neg]
  · exact finds longer
  intro ⟨inMain, same⟩
  obtain ⟨main, rfl⟩ := follows.callers.is_main inMain
  refine simplest.not_idle (after := rest) (by simpa [main] using follows.text) follows.word spells (Level.state_inj ?_)
  simpa using next.symm.trans (same.trans follows.state)

theorem Follows.call {callee : Procedure} (simplest : Simplest level program)
    (follows : Follows level program node (spare + 1) (.call callee :: rest) todo history)
    (finds : Finds level program spare goOn) : node.call level.setting spare callee goOn ≠ none := by
  obtain ⟨calls, wins⟩ := follows.wins
  have text : program node.draft.name = node.draft.written.reverse ++ [.call callee] ++ rest := by
    simpa using follows.text
  unfold Node.call
  split
  next unwritten =>
    have sum := ((List.perm_cons_erase (by simpa using unwritten : callee ∈ node.unwritten)).map
      fun name => (program name).length).sum_nat
    have inside : Follows level program { node with
        draft := ⟨callee, [], []⟩
        callers := { node.draft with written := .call callee :: node.draft.written } :: node.callers
        unwritten := node.unwritten.erase callee } spare (program callee) _ _ := {
      follows with
      text := rfl
      word := .nil
      callers := .caller text follows.word follows.callers
      enough := by have := follows.enough; simp at this sum ⊢; omega
      wins := ⟨calls, wins.enter⟩ }
    rw [if_neg (inside.spare_ne_zero simplest), if_neg]
    · exact finds inside
    rintro ⟨inMain, rfl, twins, commands⟩
    exact simplest.not_p2_first twins ((follows.callers.is_main inMain).1 ▸ text) (by simpa using commands)
  repeat' split
  · next name _ _ found =>
    obtain rfl : name = callee := by simpa using List.find?_some found
    exact follows.advance simplest (.call (follows.ended _ (List.mem_of_find?_eq_some found))) nofun finds
  · next never =>
    obtain ⟨word, since, never⟩ := (Option.any_eq_true ..).1 never
    obtain ⟨passes, won⟩ := (follows.callers.reaches follows.text follows.word since).loop wins
    exact absurd won (Level.neverWins_sound (follows.state ▸ never) passes)
  · simp

theorem Follows.eachBlock {block : Block} (simplest : Simplest level program)
    (follows : Follows level program node (spare + 1) (block :: rest) todo history)
    (finds : Finds level program spare goOn) : node.eachBlock level.setting spare goOn ≠ none := by
  have fits := follows.text ▸ simplest.winner.1 node.draft.name
  rw [Node.eachBlock, if_neg (by have := fits.1; simp [Level.setting] at this ⊢; omega)]
  intro nothing
  have tried := List.findSome?_eq_none_iff.1 nothing _ (List.mem_map_of_mem (fits.2 block (by simp)).1)
  cases block with
  | call callee => exact follows.call simplest finds tried
  | command command =>
    refine follows.advance simplest (.command command) ?_ finds tried
    simp only [List.any_eq_true, List.mem_filterMap, List.isPrefixOf_iff_prefix]
    rintro ⟨_, ⟨_ | ⟨last, earlier⟩, wasteful, h⟩, before, written⟩ <;> simp at h
    obtain ⟨rfl, rfl⟩ := h
    exact simplest.not_wasteful (name := node.draft.name) (before := before.reverse) (after := rest)
      (by simp [follows.text, ← written, Word.text]) wasteful

theorem Simplest.found (simplest : Simplest level program) (spare : Nat) :
    Finds level program spare (Node.search level.setting spare) := by
  induction spare with
  | zero => exact fun _ _ _ _ follows => absurd rfl (follows.spare_ne_zero simplest)
  | succ spare ih =>
    intro _ _ _ _ follows
    obtain ⟨_, _, _, _, _, follows, finds⟩ := follows.eachEnding simplest
    exact finds _ (follows.eachBlock simplest ih)

/-- If the search finds nothing, then no program of that size or less fits and wins. -/
theorem Level.search_sound {most : Nat} (nothing : level.search most = none) : level.NeedsAtLeast (most + 1) := by
  intro program ⟨fits, wins⟩
  obtain ⟨best, simplest, fewer⟩ := (Winner.of_wins fits wins).exists_simplest
  false_or_by_contra
  unfold Level.search at nothing
  split at nothing
  · contradiction
  · next dark =>
    refine simplest.found most (rest := best .main) ?_ nothing (todo := []) (history := [])
    exact {
      text := rfl
      word := .nil
      callers := .main
      ended := nofun
      enough := by simp [blocks] at *; omega
      state := rfl
      dark := mt Level.won_state.1 dark
      wins := by simpa [Level.run] using simplest.winner.2 }
