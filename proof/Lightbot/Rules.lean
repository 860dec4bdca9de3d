/-! The rules of Lightbot, and the words of `Results` in `Levels.lean`. How to read this page:
An `inductive` lists alternatives, which may be written with a dot, as in `.gap`. A `structure` lists parts.
`| a => b` is "in case a, b", and `_` is anything. `fun x => y` gives y for each x. `x :: xs` is a list that starts
with x. `{ robot with … }` is the robot with that part changed. An `Option` is `some` value or `none`.
A `Prop` is a statement: `∀` is "for all", `∃` "there is", `∈` "is in", `∧` "and", `∨` "or", and `→` "implies". -/
namespace Lightbot

inductive Tile | gap | plain (height : Nat) | light (height : Nat)
inductive Facing | north | east | south | west
inductive Command | forward | jump | left | right | toggle
inductive Procedure | main | p1 | p2
inductive Block | command (command : Command) | call (procedure : Procedure)

abbrev Place := Int × Int                 -- a row and a column, counted from 0 at the north-west corner
abbrev Program := Procedure → List Block  -- each procedure has a list of blocks, which may be empty
abbrev Stack := List (List Block)         -- what each running procedure has still to run, innermost first

structure Level where
  map : List (List Tile)
  start : Place
  facing : Facing
  slots : Procedure → Nat
  offered : List Block

structure Robot where
  place : Place
  facing : Facing
  lit : Place → Bool  -- which lights it has left on

/-- The tile at a place. `getD i d` takes item i of a list, or d if there is none: beyond the edge is a gap. -/
def Level.tile (level : Level) : Place → Tile
  | (row, col) => if row < 0 ∨ col < 0 then .gap else (level.map.getD row.toNat []).getD col.toNat .gap

def Tile.height : Tile → Option Nat | plain h => some h | light h => some h | gap => none
def Tile.isLight : Tile → Bool | light _ => true | _ => false
def Facing.left : Facing → Facing | north => west | west => south | south => east | east => north
def Facing.right : Facing → Facing | north => east | east => south | south => west | west => north
def Facing.ahead : Facing → Place → Place
  | north, (row, col) => (row - 1, col)
  | south, (row, col) => (row + 1, col)
  | west, (row, col) => (row, col - 1)
  | east, (row, col) => (row, col + 1)

/-- Whether a command takes the robot from one height to the next. Nothing takes it onto a gap. -/
def Command.moves : Command → Option Nat → Option Nat → Bool
  | forward, some here, some there => there = here
  | jump, some here, some there => there = here + 1 ∨ there < here
  | _, _, _ => false

/-- One command. A move that is blocked does nothing, and nor does a toggle on a plain tile. -/
def Level.obey (level : Level) (robot : Robot) : Command → Robot
  | .left => { robot with facing := robot.facing.left }
  | .right => { robot with facing := robot.facing.right }
  | .toggle =>
    if (level.tile robot.place).isLight
    then { robot with lit := fun place => if place = robot.place then not (robot.lit place) else robot.lit place }
    else robot
  | move =>  -- forward or jump
    let ahead := robot.facing.ahead robot.place
    if move.moves (level.tile robot.place).height (level.tile ahead).height
    then { robot with place := ahead } else robot

/-- One step: the next block runs, or a procedure returns. -/
def Level.step (level : Level) (program : Program) : Robot × Stack → Robot × Stack
  | (robot, (.command command :: rest) :: callers) => (level.obey robot command, rest :: callers)
  | (robot, (.call procedure :: rest) :: callers) => (robot, program procedure :: rest :: callers)
  | (robot, [] :: callers) => (robot, callers)  -- a procedure has ended, and its caller goes on
  | (robot, []) => (robot, [])                  -- main has ended, and nothing more happens

/-- The robot at the start, with every light off. -/
def Level.robot (level : Level) : Robot := { place := level.start, facing := level.facing, lit := fun _ => false }

/-- The robot after `step` has been repeated so many times, from the top of main. -/
def Level.after (level : Level) (program : Program) (steps : Nat) : Robot :=
  let (robot, _) := Nat.repeat (level.step program) steps (level.robot, [program .main]); robot

def Level.AllLit (level : Level) (robot : Robot) : Prop := ∀ place, (level.tile place).isLight → robot.lit place

/-- A program wins if all lights are on after some number of steps, however large. -/
def Level.Wins (level : Level) (program : Program) : Prop := ∃ steps, level.AllLit (level.after program steps)

/-- A program fits if no procedure overfills its slots, all its blocks are offered, and none of them calls main. -/
def Level.Fits (level : Level) (program : Program) : Prop :=
  ∀ procedure, (program procedure).length ≤ level.slots procedure ∧
    ∀ block ∈ program procedure, block ∈ level.offered ∧ block ≠ .call .main

/-- Every command and every call is one block. -/
def blocks (program : Program) : Nat := (program .main).length + (program .p1).length + (program .p2).length

/-- A lower bound: every program that fits and wins has at least n blocks. -/
def Level.NeedsAtLeast (level : Level) (n : Nat) : Prop :=
  ∀ program, level.Fits program ∧ level.Wins program → n ≤ blocks program

/-- The fewest blocks are n: some program of n blocks fits and wins, and no smaller one does. -/
def Level.Fewest (level : Level) (n : Nat) : Prop :=
  (∃ program, level.Fits program ∧ level.Wins program ∧ blocks program = n) ∧ level.NeedsAtLeast n

def Level.Unsolvable (level : Level) : Prop := ∀ program, level.Fits program → Not (level.Wins program)

/-- The fewest blocks of the levels in a list add up to `total`. -/
def FewestInAll : List Level → Nat → Prop
  | [], total => total = 0
  | level :: others, total => ∃ n rest, level.Fewest n ∧ FewestInAll others rest ∧ total = n + rest
