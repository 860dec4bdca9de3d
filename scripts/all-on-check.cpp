// Finds the fewest presses that turn off an all-on N x N Lights Out board, for odd N:  all-on-check N
//
// The solutions are one solution plus the kernel. Split the cells into four classes by parity of row and column; each
// class sees only about half of the kernel's dimensions. One Walsh-Hadamard transform lists a class's lightest
// projections. A second, over the kernel elements that vanish on the class, completes a projection: it weighs every
// solution that has it. Each list is completed in rising order, so a solution not yet weighed has, in every class, at
// least that list's next weight. Once the four next weights add up to the best found, nothing lighter is left.
// The square's symmetries map solutions to solutions of equal weight, so one completion serves all eight images.
#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>
#include <cstdint>
#include <iostream>
#include <queue>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

using Board = std::vector<std::uint8_t>;  // row by row
using Boards = std::vector<Board>;
using Cells = std::vector<int>;
using Choice = std::pair<int, std::uint64_t>;  // a weight, and which generators to add to reach it

constexpr int maxSide = 181;  // a sum of one sign per cell must fit in 16 bits
constexpr std::size_t maxNullity = 64, listLength = 1 << 18;
constexpr int laneBits = 5, lanes = 1 << laneBits, maxRowBits = 12;  // a block of 256 KiB stays in cache
struct alignas(64) Row { std::int16_t lane[lanes]; };
static Row operator+(const Row& a, const Row& b) {
    Row result{};
    for (int l = 0; l < lanes; ++l) result.lane[l] = a.lane[l] + b.lane[l];
    return result;
}
static Row operator-(const Row& a, const Row& b) {
    Row result{};
    for (int l = 0; l < lanes; ++l) result.lane[l] = a.lane[l] - b.lane[l];
    return result;
}

static void require(bool holds, const std::string& complaint) { if (!holds) throw std::runtime_error(complaint); }
static int parity(std::uint64_t bits) { return std::bitset<64>(bits).count() & 1; }
static void add(Board& to, const Board& from) { for (std::size_t i = 0; i < to.size(); ++i) to[i] ^= from[i]; }

static Board combine(Board base, const Boards& generators, std::uint64_t chosen) {
    for (std::size_t g = 0; g < generators.size(); ++g) if (chosen >> g & 1) add(base, generators[g]);
    return base;
}

static int toggled(const Board& presses, int n, int cell) {
    const int row = cell / n, column = cell % n;
    return presses[cell] ^ (row > 0 && presses[cell - n]) ^ (row + 1 < n && presses[cell + n]) ^
           (column > 0 && presses[cell - 1]) ^ (column + 1 < n && presses[cell + 1]);
}

// The top row forces all the others. An extra row below the board takes the lights that are left on.
static Board chase(Board presses, int n, int light) {
    presses.resize(n * n + n);
    for (int cell = 0; cell < n * n; ++cell) presses[cell + n] = toggled(presses, n, cell) ^ light;
    return presses;
}

// Changes the basis in place so that it vanishes on the cells, and returns the part that cannot: those boards are
// independent on the cells. The base is reduced along the way, and stays in the same coset.
static Boards extractVisible(Boards& basis, const Cells& cells, Board& base) {
    Boards visible;
    for (int cell : cells) {
        const auto pivot = std::find_if(basis.begin(), basis.end(), [cell](const Board& b) { return b[cell]; });
        if (pivot == basis.end()) continue;
        visible.push_back(*pivot);
        basis.erase(pivot);
        for (Board& other : basis) if (other[cell]) add(other, visible.back());
        if (base[cell]) add(base, visible.back());
    }
    return visible;
}

// Two levels a pass, to halve the memory traffic; the count is a power of four.
static void walshHadamard(Row* rows, std::size_t count) {
    const std::size_t quarter = count / 4;
    if (quarter > 1) for (int part = 0; part < 4; ++part) walshHadamard(rows + part * quarter, quarter);
    for (Row* row = rows; row < rows + quarter; ++row) {
        const Row a = row[0], b = row[quarter], c = row[2 * quarter], d = row[3 * quarter];
        row[0] = (a + b) + (c + d), row[quarter] = (a - b) + (c - d);
        row[2 * quarter] = (a + b) - (c + d), row[3 * quarter] = (a - b) - (c - d);
    }
}

// The `keep` lightest of base + span(generators), weighed on the cells, in rising order. With +1 for an unpressed cell
// and -1 for a pressed one, the transform gives cells - 2 * weight. A choice's bits, from the top: block, row, lane.
static std::vector<Choice> lightest(const Board& base, const Boards& generators, const Cells& cells, std::size_t keep) {
    const int dimension = generators.size(), cellCount = cells.size();
    require(dimension <= 40, "a transform of dimension " + std::to_string(dimension) + " is out of reach");
    const int rowBits = std::clamp(dimension - laneBits, 0, maxRowBits) / 2 * 2;
    const std::uint64_t choices = 1ULL << dimension;
    std::vector<std::uint64_t> flippedBy(cellCount);
    for (int i = 0; i < cellCount; ++i)
        for (int g = 0; g < dimension; ++g) flippedBy[i] |= std::uint64_t{generators[g][cells[i]]} << g;
    Row signs[2][lanes];  // the lane bits come ready transformed, so every later step works on whole rows
    for (int mask = 0; mask < lanes; ++mask)
        for (int l = 0; l < lanes; ++l)
            for (int pressed : {0, 1}) signs[pressed][mask].lane[l] = parity(mask & l) == pressed ? 1 : -1;
    std::vector<Row> rows(std::size_t{1} << rowBits);
    const std::size_t stretch = std::min<std::size_t>(rows.size(), 16);
    std::priority_queue<Choice> heap;
    int sumToBeat = -cellCount - 1;
    for (std::uint64_t block = 0; block < choices; block += rows.size() * lanes) {
        std::fill(rows.begin(), rows.end(), Row{});
        for (int i = 0; i < cellCount; ++i) {
            Row& row = rows[flippedBy[i] / lanes & (rows.size() - 1)];
            row = row + signs[base[cells[i]] ^ parity(flippedBy[i] & block)][flippedBy[i] % lanes];
        }
        walshHadamard(rows.data(), rows.size());
        for (std::size_t first = 0; first < rows.size(); first += stretch) {  // a vectorised peak skips most stretches
            std::int16_t peak = INT16_MIN;
            for (std::size_t r = first; r < first + stretch; ++r) for (auto s : rows[r].lane) peak = std::max(peak, s);
            for (std::size_t i = first * lanes; peak > sumToBeat && i < (first + stretch) * lanes && i < choices; ++i) {
                const int sum = rows[i / lanes].lane[i % lanes];
                if (sum <= sumToBeat) continue;
                heap.emplace((cellCount - sum) / 2, block + i);
                if (heap.size() > keep) heap.pop();
                if (heap.size() == keep) sumToBeat = cellCount - 2 * heap.top().first;
            }
        }
    }
    std::vector<Choice> rising(heap.size());
    for (; !heap.empty(); heap.pop()) rising[heap.size() - 1] = heap.top();
    return rising;
}

// The least of a projection's eight images. Unpressed cells are marked too, so that the image also tells the class.
static Board canonical(const Board& presses, const Cells& cells, int n) {
    Boards images(8, Board(n * n));
    for (int cell : cells)
        for (int symmetry = 0; symmetry < 8; ++symmetry) {
            const int row = symmetry & 1 ? n - 1 - cell / n : cell / n;
            const int column = symmetry & 2 ? n - 1 - cell % n : cell % n;
            images[symmetry][symmetry & 4 ? column * n + row : row * n + column] = 1 + presses[cell];
        }
    return *std::min_element(images.begin(), images.end());
}

struct CellClass {
    Cells cells;
    Boards visible, vanishing;
    std::vector<Choice> list;
    std::size_t next = 0;

    // The least work per unit of weight gained towards the shortfall. It only steers: any order is exhaustive.
    double price(int shortfall) const {
        double least = 2 * listLength;
        for (std::size_t i = next + 1; i < list.size() && i - next < least * shortfall; ++i)
            if (const int gain = std::min(list[i].first - list[next].first, shortfall))
                least = std::min(least, double(i - next) / gain);
        return std::ldexp(least, vanishing.size());
    }
};

static void solve(int n) {
    Cells allCells, extraRow;
    std::array<CellClass, 4> classes;
    for (int cell = 0; cell < n * n; ++cell) {
        allCells.push_back(cell);
        classes[cell / n % 2 * 2 + cell % n % 2].cells.push_back(cell);
    }
    Boards kernel;
    for (int column = 0; column < n; ++column) {
        Board top(n);
        top[column] = 1;
        kernel.push_back(chase(top, n, 0));
        extraRow.push_back(n * n + column);
    }
    Board solution = chase({}, n, 1);
    extractVisible(kernel, extraRow, solution);
    require(kernel.size() <= maxNullity, "the nullity is " + std::to_string(kernel.size()) + "; the limit is 64");
    for (CellClass& c : classes) {
        c.vanishing = kernel;
        c.visible = extractVisible(c.vanishing, c.cells, solution);
    }
    for (CellClass& c : classes) c.list = lightest(solution, c.visible, c.cells, listLength);

    Board best;
    int minimum = n * n + 1;
    std::set<Board> completed;
    for (;;) {
        int shortfall = minimum;
        for (const CellClass& c : classes) shortfall -= c.list[c.next].first;
        if (shortfall <= 0) break;
        CellClass& c = *std::min_element(classes.begin(), classes.end(), [=](const CellClass& a, const CellClass& b) {
            return a.price(shortfall) < b.price(shortfall);
        });
        const Board start = combine(solution, c.visible, c.list[c.next].second);
        if (completed.insert(canonical(start, c.cells, n)).second) {
            const auto [weight, chosen] = lightest(start, c.vanishing, allCells, 1).front();
            if (weight < minimum) minimum = weight, best = combine(start, c.vanishing, chosen);
        }
        if (++c.next == 1ULL << c.visible.size()) break;  // every projection of a class: every solution is weighed
        require(c.next < c.list.size(), "a list of projections ran out before the minimum was proved");
    }
    require(std::count(best.begin(), best.begin() + n * n, 1) == minimum, "the best solution has the wrong weight");
    for (int cell : allCells) require(toggled(best, n, cell), "the best solution leaves a light on");
    std::cout << "n=" << n << " nullity=" << kernel.size() << " minimum=" << minimum
              << " completions=" << completed.size() << '\n';
}

int main(int argc, char** argv) try {
    const std::string side = argc == 2 ? argv[1] : "";
    const bool number = !side.empty() && side.size() <= 3 && side.find_first_not_of("0123456789") == side.npos;
    const int n = number ? std::stoi(side) : 0;
    require(n % 2 == 1 && n <= maxSide, "expected one argument, an odd N from 1 to " + std::to_string(maxSide));
    solve(n);
} catch (const std::exception& error) {
    std::cerr << "all-on-check: " << error.what() << '\n';
    return 1;
}
