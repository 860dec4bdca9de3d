#!/usr/bin/env python3
"""Prints the rank of each graph in a graph6 file, by elimination on integers. The graphs have up to 62 vertices.

It is the plain side of a benchmark, and a second opinion for scripts/check-graphs.sh.
"""

import sys


def rank(vertices: int, data: str) -> int:
    bits = 0
    for character in data:
        bits = bits << 6 | ord(character) - 63
    rows, place = [1 << vertex for vertex in range(vertices)], 6 * len(data)
    for column in range(1, vertices):
        for row in range(column):
            place -= 1
            if bits >> place & 1:
                rows[row] |= 1 << column
                rows[column] |= 1 << row
    pivots: dict[int, int] = {}
    for row in rows:
        while row and (lead := row.bit_length()) in pivots:
            row ^= pivots[lead]
        if row:
            pivots[lead] = row
    return len(pivots)


def main() -> None:
    write = sys.stdout.write
    write("graph,graph6,vertices,rank,nullity\n")
    with open(sys.argv[1]) as lines:
        for number, line in enumerate(lines, 1):
            vertices = ord(line[0]) - 63
            found = rank(vertices, line[1:-1])
            write(f"{number},{line[:-1]},{vertices},{found},{vertices - found}\n")


if __name__ == "__main__":
    main()
