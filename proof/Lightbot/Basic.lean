import Lightbot.Rules
/-! Short names for the blocks, the list of a map's places, and what Lean needs to compute with the rules. -/
namespace Lightbot

deriving instance DecidableEq, Hashable for Facing
deriving instance DecidableEq for Command, Procedure, Block

abbrev F := Block.command .forward
abbrev J := Block.command .jump
abbrev L := Block.command .left
abbrev R := Block.command .right
abbrev X := Block.command .toggle
abbrev P1 := Block.call .p1
abbrev P2 := Block.call .p2

def program (main p1 p2 : List Block) : Program | .main => main | .p1 => p1 | .p2 => p2

def Facing.all : List Facing := [.north, .east, .south, .west]

theorem Facing.mem_all (facing : Facing) : facing ∈ Facing.all := by cases facing <;> decide

def Level.places (level : Level) : List Place :=
  (List.range level.map.length).flatMap fun (row : Nat) =>
    (List.range (level.map.getD row []).length).map fun (col : Nat) => ((row : Int), (col : Int))

theorem Level.mem_places {level : Level} {place : Place} (h : level.tile place ≠ .gap) : place ∈ level.places := by
  obtain ⟨row, col⟩ := place
  simp only [Level.tile] at h
  split at h
  · exact absurd rfl h
  · have inRow : col.toNat < (level.map.getD row.toNat []).length := by
      false_or_by_contra
      exact h (by rw [List.getD_eq_getElem?_getD, List.getElem?_eq_none (by omega)]; rfl)
    have inMap : row.toNat < level.map.length := by
      false_or_by_contra
      rw [List.getD_eq_getElem?_getD, List.getElem?_eq_none (by omega)] at inRow
      simp at inRow
    simp only [Level.places, List.mem_flatMap, List.mem_map, List.mem_range]
    exact ⟨_, inMap, _, inRow, by simp; omega⟩

/-- A move that is not blocked goes from one place of the map to another. -/
theorem Level.places_of_moves {level : Level} {move : Command} {here there : Place}
    (h : move.moves (level.tile here).height (level.tile there).height) :
    here ∈ level.places ∧ there ∈ level.places := by
  constructor <;> refine Level.mem_places fun gap => ?_ <;> rw [gap] at h <;> unfold Command.moves at h <;>
    split at h <;> simp_all [Tile.height]

def Level.lights (level : Level) : List Place := level.places.filter fun place => (level.tile place).isLight

theorem Level.mem_lights {level : Level} {place : Place} : place ∈ level.lights ↔ (level.tile place).isLight := by
  simp only [Level.lights, List.mem_filter, and_iff_right_iff_imp]
  exact fun light => Level.mem_places fun gap => by simp [gap, Tile.isLight] at light

theorem Level.allLit_iff {level : Level} {robot : Robot} : level.AllLit robot ↔ level.lights.all robot.lit := by
  simp only [Level.AllLit, List.all_eq_true, Level.mem_lights]

/-- What a command does depends only on the pose, so it can be read off a robot that has lit nothing. -/
theorem Level.obey_eq {level : Level} (robot : Robot) (command : Command) :
    level.obey robot command =
      let moved := level.obey ⟨robot.place, robot.facing, fun _ => false⟩ command
      { moved with lit := fun place => robot.lit place ^^ moved.lit place } := by
  cases command <;> simp only [Level.obey] <;> (try split) <;> simp
  funext place
  by_cases h : place = robot.place <;> simp [h]

instance (level : Level) (robot : Robot) : Decidable (level.AllLit robot) := decidable_of_iff' _ Level.allLit_iff

instance (claim : Procedure → Prop) [DecidablePred claim] : Decidable (∀ procedure, claim procedure) :=
  decidable_of_iff (claim .main ∧ claim .p1 ∧ claim .p2)
    ⟨fun ⟨_, _, _⟩ procedure => by cases procedure <;> assumption, fun h => ⟨h _, h _, h _⟩⟩

instance (level : Level) (program : Program) : Decidable (level.Fits program) := by
  unfold Level.Fits; infer_instance
