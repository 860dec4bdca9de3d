-- Written by `lightlab bot lean`. Checksum: 4054bf641df61010
-- Levels of the pack code-hour. The first row of a map is the north one.
import Lightbot.Rules
open Lightbot
set_option maxRecDepth 100000
open Tile Facing Command Procedure Block

-- Level 1-1
def level_1_1 : Level where
  map := [
    [plain 0, plain 0, light 0]]
  start := (0, 0)
  facing := east
  slots | main => 3 | p1 => 0 | p2 => 0
  offered := [command forward, command toggle]

-- Level 1-2
def level_1_2 : Level where
  map := [
    [light 0, plain 0, plain 0],
    [    gap,     gap, plain 0],
    [plain 0, plain 0, plain 0]]
  start := (2, 0)
  facing := east
  slots | main => 12 | p1 => 0 | p2 => 0
  offered := [command forward, command left, command right, command toggle]

-- Level 1-3
def level_1_3 : Level where
  map := [
    [plain 0, plain 1],
    [light 3, plain 2]]
  start := (0, 0)
  facing := east
  slots | main => 12 | p1 => 0 | p2 => 0
  offered := [command forward, command jump, command left, command right, command toggle]

-- Level 1-4
def level_1_4 : Level where
  map := [
    [plain 2, plain 2, light 2],
    [plain 1, plain 1, plain 1],
    [plain 0, plain 0, plain 0],
    [plain 1, plain 1, plain 1],
    [plain 0, plain 0, plain 0]]
  start := (4, 0)
  facing := east
  slots | main => 12 | p1 => 0 | p2 => 0
  offered := [command forward, command jump, command left, command right, command toggle]

-- Level 1-5
def level_1_5 : Level where
  map := [
    [light 0, plain 0, plain 0],
    [plain 0, plain 0, light 1],
    [light 2, plain 1, plain 1]]
  start := (2, 0)
  facing := east
  slots | main => 12 | p1 => 0 | p2 => 0
  offered := [command forward, command jump, command left, command right, command toggle]

-- Level 1-6
def level_1_6 : Level where
  map := [
    [light 3, plain 0, plain 0],
    [plain 3, plain 0, plain 0],
    [plain 2, plain 2, light 2],
    [plain 0, plain 0, plain 1],
    [plain 0, plain 0, plain 1]]
  start := (4, 1)
  facing := east
  slots | main => 12 | p1 => 0 | p2 => 0
  offered := [command forward, command jump, command left, command right, command toggle]

-- Level 1-7
def level_1_7 : Level where
  map := [
    [light 1, light 0],
    [light 2, light 1],
    [plain 0, plain 0]]
  start := (2, 0)
  facing := east
  slots | main => 12 | p1 => 0 | p2 => 0
  offered := [command forward, command jump, command left, command right, command toggle]

-- Level 1-8
def level_1_8 : Level where
  map := [
    [plain 0, plain 0, plain 0, light 2],
    [plain 0, plain 1, plain 2, light 1],
    [plain 0, plain 0, plain 2, light 1]]
  start := (1, 0)
  facing := east
  slots | main => 12 | p1 => 0 | p2 => 0
  offered := [command forward, command jump, command left, command right, command toggle]

-- Level 2-1
def level_2_1 : Level where
  map := [
    [plain 0, plain 0, plain 0, light 0],
    [    gap,     gap,     gap, plain 0],
    [    gap,     gap,     gap, plain 0],
    [light 0, plain 0, plain 0, light 0]]
  start := (0, 0)
  facing := east
  slots | main => 12 | p1 => 8 | p2 => 0
  offered := [command forward, command jump, command left, command right, command toggle, call p1]

-- Level 2-2
def level_2_2 : Level where
  map := [
    [    gap,     gap,     gap,     gap, light 0],
    [    gap,     gap,     gap, plain 0, plain 0],
    [    gap,     gap, plain 0, plain 0,     gap],
    [    gap, plain 0, plain 0,     gap,     gap],
    [plain 0, plain 0,     gap,     gap,     gap]]
  start := (4, 0)
  facing := east
  slots | main => 12 | p1 => 8 | p2 => 0
  offered := [command forward, command jump, command left, command right, command toggle, call p1]

-- Level 2-3
def level_2_3 : Level where
  map := [
    [plain 2, plain 2, plain 2, light 2],
    [light 1, plain 1, plain 1, plain 1],
    [plain 0, plain 0, plain 0, light 0]]
  start := (2, 0)
  facing := east
  slots | main => 12 | p1 => 8 | p2 => 0
  offered := [command forward, command jump, command left, command right, command toggle, call p1]

-- Level 2-4
def level_2_4 : Level where
  map := [
    [plain 0, light 0, light 0, light 0, light 0],
    [    gap,     gap,     gap,     gap, plain 0],
    [light 0, light 0, light 0, light 0, plain 0],
    [plain 0,     gap,     gap,     gap,     gap],
    [plain 0, light 0, light 0, light 0, light 0]]
  start := (0, 0)
  facing := east
  slots | main => 12 | p1 => 8 | p2 => 8
  offered := [command forward, command jump, command left, command right, command toggle, call p1, call p2]

-- Level 2-5
def level_2_5 : Level where
  map := [
    [plain 0, plain 0, light 0, light 1, light 2, light 3],
    [plain 0, plain 0, plain 0, plain 0, plain 0, plain 0],
    [plain 0, light 0, light 1, light 2, light 3, plain 0],
    [plain 0, plain 0, plain 0, plain 0, plain 0, plain 0],
    [light 0, light 1, light 2, light 3, plain 0, plain 0]]
  start := (4, 0)
  facing := east
  slots | main => 12 | p1 => 8 | p2 => 8
  offered := [command forward, command jump, command left, command right, command toggle, call p1, call p2]

-- Level 2-6
def level_2_6 : Level where
  map := [
    [light 1, light 1, plain 0, light 1, light 1],
    [light 1, light 1, plain 0, light 1, light 1],
    [plain 0, plain 0, plain 0, plain 0, plain 0],
    [light 1, light 1, plain 0, light 1, light 1],
    [light 1, light 1, plain 0, light 1, light 1]]
  start := (4, 0)
  facing := east
  slots | main => 12 | p1 => 8 | p2 => 8
  offered := [command forward, command jump, command left, command right, command toggle, call p1, call p2]

-- Level 3-1
def level_3_1 : Level where
  map := [
    [plain 0, plain 0, plain 0, plain 0, plain 0, plain 0, plain 0],
    [plain 1, light 1, light 1, light 1, light 1, light 1, light 1],
    [plain 0, plain 0, plain 0, plain 0, plain 0, plain 0, plain 0]]
  start := (1, 0)
  facing := east
  slots | main => 1 | p1 => 3 | p2 => 0
  offered := [command forward, command jump, command left, command right, command toggle, call p1]

-- Level 3-2
def level_3_2 : Level where
  map := [
    [plain 0, plain 0, plain 0, plain 0, plain 0, plain 0, plain 0],
    [plain 0, light 1, light 2, light 3, light 2, light 1, light 2],
    [plain 0, plain 0, plain 0, plain 0, plain 0, plain 0, plain 0]]
  start := (1, 0)
  facing := east
  slots | main => 1 | p1 => 3 | p2 => 0
  offered := [command forward, command jump, command left, command right, command toggle, call p1]

-- Level 3-3
def level_3_3 : Level where
  map := [
    [light 2, plain 2, light 1, plain 2, light 2],
    [plain 2, plain 0, plain 0, plain 0, plain 2],
    [light 1, plain 0, plain 0, plain 0, light 1],
    [plain 2, plain 0, plain 0, plain 0, plain 2],
    [light 2, plain 2, light 1, plain 2, light 2]]
  start := (4, 3)
  facing := east
  slots | main => 1 | p1 => 8 | p2 => 0
  offered := [command forward, command jump, command left, command right, command toggle, call p1]

-- Level 3-4
def level_3_4 : Level where
  map := [
    [    gap,     gap,     gap,     gap, light 0],
    [    gap,     gap,     gap, light 0, plain 0],
    [    gap,     gap, light 0, plain 0,     gap],
    [    gap, light 0, plain 0,     gap,     gap],
    [light 0, plain 0,     gap,     gap,     gap]]
  start := (4, 0)
  facing := east
  slots | main => 1 | p1 => 8 | p2 => 0
  offered := [command forward, command jump, command left, command right, command toggle, call p1]

-- Level 3-5
def level_3_5 : Level where
  map := [
    [light 2, light 1, light 1, light 1, light 2],
    [light 1, plain 0, plain 0, plain 0, light 1],
    [light 1, plain 0, plain 0, plain 0, light 1],
    [light 1, plain 0, plain 0, plain 0, light 1],
    [light 2, light 1, light 1, light 1, light 2]]
  start := (4, 0)
  facing := east
  slots | main => 1 | p1 => 8 | p2 => 8
  offered := [command forward, command jump, command left, command right, command toggle, call p1, call p2]

-- Level 3-6
def level_3_6 : Level where
  map := [
    [light 0, plain 1, plain 0, plain 1, light 0],
    [plain 1, light 1, plain 0, light 1, plain 1],
    [plain 0, plain 0, plain 1, plain 0, plain 0],
    [plain 1, light 1, plain 0, light 1, plain 1],
    [light 0, plain 1, plain 0, plain 1, light 0]]
  start := (4, 0)
  facing := east
  slots | main => 1 | p1 => 8 | p2 => 8
  offered := [command forward, command jump, command left, command right, command toggle, call p1, call p2]

def levels : List Level := [
  level_1_1, level_1_2, level_1_3, level_1_4, level_1_5, level_1_6, level_1_7, level_1_8, level_2_1, level_2_2,
  level_2_3, level_2_4, level_2_5, level_2_6, level_3_1, level_3_2, level_3_3, level_3_4, level_3_5, level_3_6]

-- What is proved: Optima.lean ends in `theorem results : Results`.
def Results : Prop :=
  level_1_1.Fewest 3 ∧ level_1_2.Fewest 9 ∧ level_1_3.Fewest 6 ∧ level_1_4.Fewest 8 ∧ level_1_5.Fewest 11 ∧
  level_1_6.Fewest 12 ∧ level_1_7.Fewest 12 ∧ level_1_8.Fewest 12 ∧ level_2_1.Fewest 7 ∧ level_2_2.Fewest 7 ∧
  level_2_3.Fewest 10 ∧ level_2_4.Fewest 14 ∧ level_2_5.Fewest 10 ∧ level_2_6.Fewest 10 ∧ level_3_1.Fewest 4 ∧
  level_3_2.Fewest 4 ∧ level_3_3.Fewest 8 ∧ level_3_4.Fewest 7 ∧ level_3_5.Fewest 10 ∧ level_3_6.Fewest 9 ∧
  FewestInAll levels 173
