#!/usr/bin/env bash
# Builds docs/paper/paper.tex in DIR, from files that lightlab writes there, and checks the PDF.
# It needs pdflatex with booktabs, graphicx, lmodern and the Cyrillic fonts, and poppler's tools.
set -euo pipefail

usage="usage: $0 LIGHTLAB DIR"
lightlab=$(realpath "${1:?$usage}")
root=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "${2:?$usage}"
cd "$2"

for run in claims code-hour code-hour-21-passes code-hour-census rank-rectangles; do
  mkdir -p "$run"
  cp "$root/results/$run/table.csv" "$run"
done
cp "$root"/docs/paper/{paper.tex,names.toml} .
"$lightlab" --quiet report . --width 80mm --no-title >/dev/null
"$lightlab" --quiet export "$root/results/rank-squares" --where 'nullity>=8' --where 'rows<=100' --format latex >singular.tex
"$lightlab" --quiet plot "$root/results/all-on-rectangles" --x cols --y clicks --color rows --where 'rows<=4' \
  --x-label Columns --y-label Clicks --color-label Rows --width 80mm --no-title --no-notes --out clicks.pdf
printf 'kind = "bot-optimum"\npack = "names.toml"\n' >names-spec.toml
"$lightlab" --quiet run names-spec.toml --out names >/dev/null
"$lightlab" --quiet report names >/dev/null

# The second run fills in the references.
for _ in 1 2; do
  pdflatex -interaction=nonstopmode -halt-on-error paper.tex >/dev/null || { tail -n 30 paper.log && exit 1; }
done

fail() {
  echo "$1" >&2
  exit 1
}
! grep -E 'Overfull|undefined|multiply|too large|Missing character|PDF inclusion' paper.log || fail "LaTeX has complaints"
grep -q 'begin{table}' tables/headline.tex || fail "the headline takes both columns"
for figure in figures/paper-figure-{1..11}.pdf clicks.pdf; do
  pdffonts "$figure" | grep -Eq 'DejaVuSans.* yes +yes +yes' || fail "$figure has no embedded text"
  [[ $(pdfimages -list "$figure" | wc -l) -eq 2 ]] || fail "$figure has a bitmap"
done
text=$(pdftotext paper.pdf -)
for words in 'Stage 2' 'Pass 22' 'takes 11 blocks' 'U+5149'; do
  grep -qF "$words" <<<"$text" || fail "the paper lacks '$words'"
done

# A paper that loads the Cyrillic encoding gets its letters, wherever that encoding stands in the list.
"$lightlab" --quiet export names --format latex --column blocks >names.tex 2>/dev/null
for encodings in T2A T2A,T1 T1,T2A X2,T2A,T1; do
  printf '\\documentclass{article}\\usepackage[%s]{fontenc}\\usepackage{booktabs}
    \\begin{document}\\input{names}\\end{document}' "$encodings" >cyrillic.tex
  pdflatex -interaction=nonstopmode -halt-on-error cyrillic.tex >/dev/null 2>&1 || fail "no build under $encodings"
  text=$(pdftotext cyrillic.pdf -)
  [[ $text == *U+5149* && $text != *U+0416* ]] || fail "a Cyrillic letter is missing under $encodings"
done
echo "built $PWD/paper.pdf"
