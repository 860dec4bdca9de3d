-- Written by `lightlab bot lean`. Checksum: 5491ef45a7ecc749
-- The proof of `Results` in Levels.lean. `lake build` checks it.
import Levels
import Lightbot
open Lightbot
set_option maxRecDepth 100000

theorem optimum_1_1 : level_1_1.Fewest 3 :=
  Level.fewest (program [F, F, X] [] []) (steps := 3)
    (replay := by decide +kernel) (search := by native_decide)

theorem optimum_1_2 : level_1_2.Fewest 9 :=
  Level.fewest (program [F, F, L, F, F, L, F, F, X] [] []) (steps := 9)
    (replay := by decide +kernel) (search := by native_decide)

theorem optimum_1_3 : level_1_3.Fewest 6 :=
  Level.fewest (program [J, R, J, R, J, X] [] []) (steps := 6)
    (replay := by decide +kernel) (search := by native_decide)

theorem optimum_1_4 : level_1_4.Fewest 8 :=
  Level.fewest (program [F, F, L, J, J, J, J, X] [] []) (steps := 8)
    (replay := by decide +kernel) (search := by native_decide)

theorem optimum_1_5 : level_1_5.Fewest 11 :=
  Level.fewest (program [X, J, F, L, F, X, J, L, F, F, X] [] []) (steps := 11)
    (replay := by decide +kernel) (search := by native_decide)

theorem optimum_1_6 : level_1_6.Fewest 12 :=
  Level.fewest (program [J, L, F, J, X, L, F, F, R, J, F, X] [] []) (steps := 12)
    (replay := by decide +kernel) (search := by native_decide)

theorem optimum_1_7 : level_1_7.Fewest 12 :=
  Level.fewest (program [F, L, J, X, J, X, L, J, X, L, J, X] [] []) (steps := 12)
    (replay := by decide +kernel) (search := by native_decide)

theorem optimum_1_8 : level_1_8.Fewest 12 :=
  Level.fewest (program [J, J, J, L, J, X, L, L, J, X, F, X] [] []) (steps := 12)
    (replay := by decide +kernel) (search := by native_decide)

theorem optimum_2_1 : level_2_1.Fewest 7 :=
  Level.fewest (program [P1] [F, F, F, X, R, P1] []) (steps := 17)
    (replay := by decide +kernel) (search := by native_decide)

theorem optimum_2_2 : level_2_2.Fewest 7 :=
  Level.fewest (program [P1] [F, L, F, X, R, P1] []) (steps := 23)
    (replay := by decide +kernel) (search := by native_decide)

theorem optimum_2_3 : level_2_3.Fewest 10 :=
  Level.fewest (program [L, P1] [F, F, F, X, J, R, J, P1] []) (steps := 46)
    (replay := by decide +kernel) (search := by native_decide)

theorem optimum_2_4 : level_2_4.Fewest 14 :=
  Level.fewest (program [P1, P1, R, P1, R, P2] [F, X, F, X] [P1, P1, L, P2]) (steps := 60)
    (replay := by decide +kernel) (search := by native_decide)

theorem optimum_2_5 : level_2_5.Fewest 10 :=
  Level.fewest (program [P1] [X, J, L, L, P2, P2, P1] [F, R]) (steps := 223)
    (replay := by decide +kernel) (search := by native_decide)

theorem optimum_2_6 : level_2_6.Fewest 10 :=
  Level.fewest (program [P1] [J, P2, P2, R, P1] [L, J, X, F]) (steps := 336)
    (replay := by decide +kernel) (search := by native_decide)

theorem optimum_3_1 : level_3_1.Fewest 4 :=
  Level.fewest (program [P1] [F, X, P1] []) (steps := 18)
    (replay := by decide +kernel) (search := by native_decide)

theorem optimum_3_2 : level_3_2.Fewest 4 :=
  Level.fewest (program [P1] [J, X, P1] []) (steps := 18)
    (replay := by decide +kernel) (search := by native_decide)

theorem optimum_3_3 : level_3_3.Fewest 8 :=
  Level.fewest (program [P1] [F, J, J, X, L, J, P1] []) (steps := 138)
    (replay := by decide +kernel) (search := by native_decide)

theorem optimum_3_4 : level_3_4.Fewest 7 :=
  Level.fewest (program [P1] [X, F, L, F, R, P1] []) (steps := 26)
    (replay := by decide +kernel) (search := by native_decide)

theorem optimum_3_5 : level_3_5.Fewest 10 :=
  Level.fewest (program [P1] [R, P2, X, P2, P2, P1] [F, X, J]) (steps := 106)
    (replay := by decide +kernel) (search := by native_decide)

theorem optimum_3_6 : level_3_6.Fewest 9 :=
  Level.fewest (program [P1] [L, P2, P2, P2, P1] [F, J, X]) (steps := 232)
    (replay := by decide +kernel) (search := by native_decide)

theorem total : FewestInAll levels 173 :=
  optimum_1_1.plus <| optimum_1_2.plus <| optimum_1_3.plus <| optimum_1_4.plus <| optimum_1_5.plus <|
  optimum_1_6.plus <| optimum_1_7.plus <| optimum_1_8.plus <| optimum_2_1.plus <| optimum_2_2.plus <|
  optimum_2_3.plus <| optimum_2_4.plus <| optimum_2_5.plus <| optimum_2_6.plus <| optimum_3_1.plus <|
  optimum_3_2.plus <| optimum_3_3.plus <| optimum_3_4.plus <| optimum_3_5.plus <| optimum_3_6.plus <| .nil

theorem results : Results :=
  .intro optimum_1_1 <| .intro optimum_1_2 <| .intro optimum_1_3 <| .intro optimum_1_4 <| .intro optimum_1_5 <|
  .intro optimum_1_6 <| .intro optimum_1_7 <| .intro optimum_1_8 <| .intro optimum_2_1 <| .intro optimum_2_2 <|
  .intro optimum_2_3 <| .intro optimum_2_4 <| .intro optimum_2_5 <| .intro optimum_2_6 <| .intro optimum_3_1 <|
  .intro optimum_3_2 <| .intro optimum_3_3 <| .intro optimum_3_4 <| .intro optimum_3_5 <| .intro optimum_3_6 <| total

#print axioms Level.search_sound
#print axioms results
