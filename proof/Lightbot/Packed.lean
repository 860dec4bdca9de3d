import Lightbot.Words
/-! The robot as one number, so that a command is a table lookup and an exclusive or.

The low bits number the pose, which is a place and a facing. Above them is one bit for each light that is off.
With 4 bits of pose, `10 0101` is pose 5 with one of two lights off. A toggle on that light gives `00 0101`, and any
number below `1 0000` is a win. The table is computed from the rules. -/
namespace Lightbot

structure Machine where
  /-- The largest number with no light off. -/
  poseMask : Nat
  /-- For each pose and command, the bits that change. -/
  changes : Array Nat

@[inline] def Command.index : Command → Nat | .forward => 0 | .jump => 1 | .left => 2 | .right => 3 | .toggle => 4
def Command.all : List Command := [.forward, .jump, .left, .right, .toggle]

@[inline] def Machine.won (machine : Machine) (state : Nat) : Bool := state ≤ machine.poseMask

@[inline] def Machine.act (machine : Machine) (command : Command) (state : Nat) : Nat :=
  if machine.won state ∧ command = .toggle then state
  else state ^^^ machine.changes.getD (5 * (state &&& machine.poseMask) + command.index) 0

def Machine.run (machine : Machine) : Word → Nat → Nat
  | [], state => state
  | command :: earlier, state => machine.act command (machine.run earlier state)

def Level.poses (level : Level) : List (Place × Facing) :=
  (level.start :: level.places).flatMap fun place => Facing.all.map (place, ·)

def Level.poseBits (level : Level) : Nat := level.poses.length.log2 + 1

def bits : List Bool → Nat
  | [] => 0
  | bit :: higher => 2 * bits higher + bit.toNat

def Level.machine (level : Level) : Machine :=
  let (poses, lights, poseBits) := (level.poses, level.lights, level.poseBits)
  let change (index : Nat) :=
    let pose := poses.getD (index / 5) (level.start, level.facing)
    let moved := level.obey ⟨pose.1, pose.2, fun _ => false⟩ (Command.all.getD (index % 5) .toggle)
    (index / 5 ^^^ poses.idxOf (moved.place, moved.facing)) ^^^ bits (lights.map moved.lit) <<< poseBits
  { poseMask := 2 ^ poseBits - 1, changes := (Array.range (5 * poses.length)).map change }

def Level.pack (level : Level) (robot : Robot) : Nat :=
  level.poses.idxOf (robot.place, robot.facing) ^^^ bits (level.lights.map (!robot.lit ·)) <<< level.poseBits

/-- The packed robot after a word has run from the start. -/
def Level.state (level : Level) (history : Word) : Nat := level.pack (level.run history level.robot)

theorem bits_xor {α : Type} (f g : α → Bool) (list : List α) :
    bits (list.map fun a => f a ^^ g a) = bits (list.map f) ^^^ bits (list.map g) := by
  induction list with
  | nil => simp [bits]
  | cons a _ ih =>
    have half (n : Nat) (bit : Bool) : (2 * n + bit.toNat) / 2 = n := by have := bit.toNat_lt; omega
    refine Nat.eq_of_testBit_eq fun i => ?_
    cases i with
    | zero => simp only [List.map_cons, bits, Nat.testBit_xor]; cases f a <;> cases g a <;> simp
    | succ i => simp only [List.map_cons, bits, Nat.testBit_xor]; simp [Nat.testBit_succ, half, ih]

theorem bits_eq_zero {list : List Bool} : bits list = 0 ↔ ∀ bit ∈ list, bit = false := by
  induction list with
  | nil => simp [bits]
  | cons bit _ ih => rw [List.forall_mem_cons, ← ih]; cases bit <;> simp [bits] <;> omega

variable {level : Level} {robot : Robot}

/-- The robot is on the map, and only lights are lit. -/
def Level.Holds (level : Level) (robot : Robot) : Prop :=
  robot.place ∈ level.start :: level.places ∧ ∀ place, robot.lit place → place ∈ level.lights

theorem Level.Holds.obey (holds : level.Holds robot) (command : Command) : level.Holds (level.obey robot command) := by
  cases command <;> simp only [Level.obey] <;> (try split) <;> try exact holds
  iterate 2 next moves => exact ⟨.tail _ (Level.places_of_moves moves).2, holds.2⟩
  next light => exact ⟨holds.1, by have := holds.2; have := Level.mem_lights.2 light; grind⟩

theorem Level.holds_run (history : Word) : level.Holds (level.run history level.robot) := by
  induction history with
  | nil => exact ⟨.head _, nofun⟩
  | cons command _ ih =>
    show level.Holds (level.act command _)
    unfold Level.act
    split
    · exact ih
    · exact ih.obey command

theorem Level.Holds.pose (holds : level.Holds robot) :
    level.poses.idxOf (robot.place, robot.facing) < level.poses.length :=
  List.idxOf_lt_length_of_mem (List.mem_flatMap.2 ⟨_, holds.1, List.mem_map_of_mem robot.facing.mem_all⟩)

theorem Level.Holds.low (holds : level.Holds robot) :
    level.pack robot &&& level.machine.poseMask = level.poses.idxOf (robot.place, robot.facing) := by
  have small : _ < 2 ^ level.poseBits := Nat.lt_trans holds.pose Nat.lt_log2_self
  simp [Level.machine, Level.pack, Nat.xor_mod_two_pow, Nat.shiftLeft_eq, Nat.mod_eq_of_lt small]

theorem Level.Holds.high (holds : level.Holds robot) :
    level.pack robot / 2 ^ level.poseBits = bits (level.lights.map (!robot.lit ·)) := by
  have small : _ < 2 ^ level.poseBits := Nat.lt_trans holds.pose Nat.lt_log2_self
  simp [Level.pack, Nat.xor_div_two_pow, Nat.shiftLeft_eq, Nat.div_eq_of_lt small, Nat.two_pow_pos]

theorem Level.Holds.won (holds : level.Holds robot) : level.machine.won (level.pack robot) ↔ level.AllLit robot := by
  have : level.machine.won (level.pack robot) ↔ level.pack robot / 2 ^ level.poseBits = 0 := by
    have := Nat.two_pow_pos level.poseBits
    have mask : level.machine.poseMask = 2 ^ level.poseBits - 1 := rfl
    rw [Machine.won, decide_eq_true_eq, Nat.div_eq_zero_iff]
    omega
  rw [this, holds.high, bits_eq_zero, List.forall_mem_map, Level.allLit_iff, List.all_eq_true]
  simp

theorem Level.Holds.act (holds : level.Holds robot) (command : Command) :
    level.machine.act command (level.pack robot) = level.pack (level.act command robot) := by
  simp only [Machine.act, Level.act, holds.won, and_comm, holds.low]
  split
  · rfl
  · have pose := holds.pose
    have small : command.index < 5 := by cases command <;> decide
    have named : Command.all[command.index]? = some command := by cases command <;> rfl
    have inTable : 5 * level.poses.idxOf (robot.place, robot.facing) + command.index < 5 * level.poses.length := by
      omega
    rw [Level.obey_eq robot]
    simp only [Level.pack, ← Bool.not_xor, bits_xor, Nat.shiftLeft_xor_distrib]
    simp [Level.machine, inTable, pose, Nat.mul_add_div, Nat.div_eq_of_lt small, Nat.mod_eq_of_lt small, named]
    refine Nat.eq_of_testBit_eq fun i => ?_
    simp only [Nat.testBit_xor]
    grind

theorem Level.run_state (word history : Word) :
    level.machine.run word (level.state history) = level.state (word ++ history) := by
  induction word with
  | nil => rfl
  | cons command earlier ih => rw [Machine.run, ih]; exact (Level.holds_run _).act command

theorem Level.won_state {history : Word} :
    level.machine.won (level.state history) ↔ level.AllLit (level.run history level.robot) := (Level.holds_run _).won

theorem Level.state_inj {one other : Word} (h : level.state one = level.state other) :
    level.run one level.robot = level.run other level.robot := by
  unfold Level.state at h
  have first := level.holds_run one
  have second := level.holds_run other
  generalize level.run one level.robot = a, level.run other level.robot = b at *
  have pose : (a.place, a.facing) = (b.place, b.facing) := by
    rw [← List.getElem_idxOf first.pose, ← List.getElem_idxOf second.pose]
    congr 1
    rw [← first.low, ← second.low, h]
  have lights := bits_xor (!a.lit ·) (!b.lit ·) level.lights
  rw [← first.high, ← second.high, h, Nat.xor_self, bits_eq_zero, List.forall_mem_map] at lights
  have lit : a.lit = b.lit := funext fun place => by
    by_cases light : place ∈ level.lights
    · simpa using lights place light
    · rw [Bool.eq_false_iff.2 (mt (first.2 place) light), Bool.eq_false_iff.2 (mt (second.2 place) light)]
  cases a; cases b; simp_all
