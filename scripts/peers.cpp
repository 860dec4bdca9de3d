// The NTL, M4RI and FLINT sides of the benchmarks. Prints the seconds, then one answer a line.
// Usage: peers squares|nullity|rectangles|elimination|modulo-3 SIDE [STRIDE], or peers matrix-modulo-3 ROWS FILE
#include <NTL/GF2X.h>
#include <flint/nmod_mat.h>
#include <m4ri/m4ri.h>

#include <chrono>
#include <cstdio>
#include <fstream>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace {

using NTL::GF2X;
using Clock = std::chrono::steady_clock;

// A(y) + x B(y), with y = x^2 + x: the reduction to a quarter of the degree that lightlab uses.
struct OverY {
    GF2X a, b;
    OverY squared() const {
        GF2X odd = sqr(b);
        return {sqr(a) + (odd << 1), odd};
    }
    OverY times_x() const { return {b << 1, a + b}; }
    OverY operator+(const OverY &term) const { return {a + term.a, b + term.b}; }
};

// F_k and F_(k+1), by doubling.
std::pair<OverY, OverY> fibonacci(long k) {
    if (k == 0) return {OverY{}, OverY{GF2X(NTL::INIT_MONO, 0), GF2X()}};
    const auto half = fibonacci(k / 2);
    const OverY low = half.first.squared(), high = half.second.squared();
    if (k % 2 == 0) return {low.times_x(), low + high};
    return {low + high, high.times_x()};
}

// One GCD for each odd part of side + 1, and the doubling rule for the rest.
long square_nullity(long side, std::map<long, long> &known) {
    if (side % 2 == 1) return 2 * square_nullity(side / 2, known) + ((side + 1) % 3 == 0 ? 2 : 0);
    const auto [entry, is_new] = known.try_emplace(side, 0);
    if (is_new) {
        const auto pair = fibonacci(side / 2);
        const OverY root = pair.first + pair.second;
        entry->second = 4 * deg(GCD(root.a, root.b));
    }
    return entry->second;
}

// Sutner's formula, for every stride-th row and column. Only the GCDs are timed.
std::vector<long> rectangles(long side, long stride, Clock::time_point &started) {
    std::vector<GF2X> at_x(side + 2), at_x_plus_1(side + 2);
    at_x[1] = 1;
    at_x_plus_1[1] = 1;
    for (long k = 2; k < side + 2; k++) {
        at_x[k] = (at_x[k - 1] << 1) + at_x[k - 2];
        at_x_plus_1[k] = (at_x_plus_1[k - 1] << 1) + at_x_plus_1[k - 1] + at_x_plus_1[k - 2];
    }
    std::vector<long> answers;
    started = Clock::now();
    for (long rows = 1; rows <= side; rows += stride)
        for (long cols = 1; cols <= side; cols += stride)
            answers.push_back(deg(GCD(at_x[rows + 1], at_x_plus_1[cols + 1])));
    return answers;
}

// The places of the ones in a square's toggle matrix.
using Ones = std::vector<std::pair<int, int>>;

Ones grid_ones(int side) {
    Ones ones;
    for (int cell = 0; cell < side * side; cell++) {
        const int col = cell % side;
        for (int other : {cell, cell - side, cell + side, col > 0 ? cell - 1 : -1, col + 1 < side ? cell + 1 : -1})
            if (other >= 0 && other < side * side) ones.emplace_back(cell, other);
    }
    return ones;
}

// The same from a file with a line of 0 and 1 for each row.
Ones file_ones(const char *name) {
    Ones ones;
    std::ifstream file(name);
    std::string line;
    for (int row = 0; std::getline(file, line); row++)
        for (size_t col = line.find('1'); col != std::string::npos; col = line.find('1', col + 1)) ones.emplace_back(row, col);
    return ones;
}

// Only the elimination is timed.
long nullity_modulo_3(int cells, const Ones &ones, Clock::time_point &started) {
    nmod_mat_t matrix;
    nmod_mat_init(matrix, cells, cells, 3);
    for (const auto &[row, col] : ones) nmod_mat_entry(matrix, row, col) = 1;
    started = Clock::now();
    const long rank = nmod_mat_rank(matrix);
    nmod_mat_clear(matrix);
    return cells - rank;
}

long dense_nullity(int side) {
    const int cells = side * side;
    mzd_t *matrix = mzd_init(cells, cells);
    for (const auto &[row, col] : grid_ones(side)) mzd_write_bit(matrix, row, col, 1);
    const long rank = mzd_echelonize(matrix, 0);
    mzd_free(matrix);
    return cells - rank;
}

}  // namespace

int main(int count, char **arguments) {
    if (count < 3) return 2;
    const std::string work = arguments[1];
    const int side = std::stoi(arguments[2]);
    std::map<long, long> known;
    std::vector<long> answers;
    auto started = Clock::now();
    if (work == "squares") {
        for (long each = 1; each <= side; each++) answers.push_back(square_nullity(each, known));
    } else if (work == "nullity") {
        answers = {square_nullity(side, known)};
    } else if (work == "rectangles") {
        answers = rectangles(side, count > 3 ? std::stol(arguments[3]) : 1, started);
    } else if (work == "elimination") {
        answers = {dense_nullity(side)};
    } else if (work == "modulo-3") {
        answers = {nullity_modulo_3(side * side, grid_ones(side), started)};
    } else if (work == "matrix-modulo-3" && count > 3) {
        answers = {nullity_modulo_3(side, file_ones(arguments[3]), started)};
    } else {
        return 2;
    }
    std::printf("%.9f\n", std::chrono::duration<double>(Clock::now() - started).count());
    for (long answer : answers) std::printf("%ld\n", answer);
}
