// The NTL and M4RI sides of the benchmarks. Prints the seconds, then one answer a line.
// Usage: peers squares|nullity|rectangles|elimination SIDE [STRIDE]
#include <NTL/GF2X.h>
#include <m4ri/m4ri.h>

#include <chrono>
#include <cstdio>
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

long dense_nullity(int side) {
    const int cells = side * side;
    mzd_t *matrix = mzd_init(cells, cells);
    for (int cell = 0; cell < cells; cell++) {
        const int col = cell % side;
        for (int other : {cell, cell - side, cell + side, col > 0 ? cell - 1 : -1, col + 1 < side ? cell + 1 : -1})
            if (other >= 0 && other < cells) mzd_write_bit(matrix, cell, other, 1);
    }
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
    } else {
        return 2;
    }
    std::printf("%.9f\n", std::chrono::duration<double>(Clock::now() - started).count());
    for (long answer : answers) std::printf("%ld\n", answer);
}
