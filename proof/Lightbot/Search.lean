import Lightbot.Cycles
import Lightbot.Pruning
/-! The search. It writes a program while running it, and chooses each block when the run first reaches its slot.
Blocks that are never reached are never chosen, so one branch stands for every way to fill them.

It writes `1|2L1|FX` in this order:

| Choice | What it means |
|---|---|
| `1` in main, `2` in P1 | The callee is unwritten, so the search goes on inside it. |
| `F`, `X` in P2 | Each command runs at once. |
| P2 ends | Its word is `FX`. A later call would run that word, and reach no new slot. |
| `L` in P1 | |
| `1` in P1 | The callee is still running, so the word `FXL` repeats for ever. The branch ends here. |
-/
namespace Lightbot

/-- A procedure as far as it is written. -/
structure Draft where
  name : Procedure
  /-- The last block is at the front. -/
  written : List Block
  /-- The word of those blocks, without a call that has not yet returned. -/
  word : Word

structure Node where
  state : Nat
  draft : Draft
  /-- The call stack under `draft`. Each waits at its last block. -/
  callers : List Draft
  ended : List Draft
  unwritten : List Procedure

/-- What is computed once for a level. -/
structure Setting where
  machine : Machine
  slots : Procedure → Nat
  hasTwins : Bool
  /-- Each block on offer, with the blocks that rule 1 does not let it follow. -/
  menu : List (Block × List (List Block))

def Level.setting (level : Level) : Setting where
  machine := level.machine
  slots := level.slots
  hasTwins := level.hasTwins
  menu := level.offered.map fun block => (block, level.wasteful.filterMap fun
    | last :: earlier => if .command last = block then some (earlier.map .command) else none
    | [] => none)

/-- What has run since `head` was entered. -/
def wordSince (head : Procedure) (draft : Draft) (callers : List Draft) : Option Word :=
  if draft.name = head then some draft.word else
  match callers with
  | [] => none
  | caller :: callers => (wordSince head caller callers).map (draft.word ++ ·)

def Node.program (node : Node) (last : Block) : Program := fun name =>
  let drafts := { node.draft with written := last :: node.draft.written } :: node.callers ++ node.ended
  ((drafts.find? (·.name = name)).map (·.written.reverse)).getD []

/-- Adds a block that runs to its end, lengthens the word and leads to the state `next`. `spare` more may follow it. -/
@[inline] def Node.advance (node : Node) (setting : Setting) (spare : Nat) (block : Block)
    (notAfter : List (List Block)) (lengthen : Word → Word) (next : Nat) (goOn : Node → Option Program) :
    Option Program :=
  if setting.machine.won next then some (node.program block)
  else if spare = 0 then none
  else if notAfter.any (·.isPrefixOf node.draft.written) then none  -- rule 1
  else if node.callers.isEmpty ∧ next = node.state then none  -- rule 4
  else goOn { node with
    state := next, draft := ⟨node.draft.name, block :: node.draft.written, lengthen node.draft.word⟩ }

@[inline] def Node.call (node : Node) (setting : Setting) (spare : Nat) (callee : Procedure)
    (goOn : Node → Option Program) : Option Program :=
  if node.unwritten.any (· = callee) then
    if spare = 0 then none
    else if node.callers.isEmpty ∧ callee = .p2 ∧ setting.hasTwins ∧ node.draft.written.all Block.isCommand
    then none  -- rule 3
    else goOn { node with
      draft := ⟨callee, [], []⟩
      callers := { node.draft with written := .call callee :: node.draft.written } :: node.callers
      unwritten := node.unwritten.erase callee }
  else match node.ended.find? (·.name = callee) with
    | some { word, .. } =>
      node.advance setting spare (.call callee) [] (word ++ ·) (setting.machine.run word node.state) goOn
    | none =>
      if (wordSince callee node.draft node.callers).any (setting.machine.neverWins · node.state) then none
      else some (node.program (.call callee))

/-- Tries each block in the next slot. -/
@[inline] def Node.eachBlock (node : Node) (setting : Setting) (spare : Nat) (goOn : Node → Option Program) :
    Option Program :=
  if setting.slots node.draft.name ≤ node.draft.written.length then none else
  setting.menu.findSome? fun (block, notAfter) =>
    match block with
    | .command command =>
      node.advance setting spare block notAfter (command :: ·) (setting.machine.act command node.state) goOn
    | .call callee => node.call setting spare callee goOn

/-- Tries the node as it is, then with its procedure ended, then with the caller ended too. The end of main loses. -/
@[specialize] def Node.eachEnding (goOn : Node → Option Program) (node : Node) : Option Program :=
  (goOn node).orElse fun _ =>
    match _stack : node.callers with
    | [] => none
    | caller :: callers =>
      if isTrivial node.draft.written then none  -- rule 2
      else eachEnding goOn { node with
        draft := { caller with word := node.draft.word ++ caller.word }, callers, ended := node.draft :: node.ended }
termination_by node.callers.length
decreasing_by simp [_stack]

/-- Tries every way to add up to `spare` blocks. -/
def Node.search (setting : Setting) : (spare : Nat) → Node → Option Program
  | 0, _ => none
  | spare + 1, node => node.eachEnding fun node => node.eachBlock setting spare (Node.search setting spare)

/-- Looks for a winner of at most so many blocks. `Level.search_sound` says what `none` means. -/
def Level.search (level : Level) (most : Nat) : Option Program :=
  if level.AllLit level.robot then some fun _ => []
  else Node.search level.setting most ⟨level.state [], ⟨.main, [], []⟩, [], [], [.p1, .p2]⟩
