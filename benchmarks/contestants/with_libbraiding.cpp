// The left normal form by libbraiding: inf, and then the permutation of each factor.

#include <braiding.h>

#include <ctime>
#include <iostream>
#include <iterator>
#include <sstream>

int main() {
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream numbers(line);
        int strands;
        numbers >> strands;
        const std::list<int> word(std::istream_iterator<int>(numbers), {});

        const std::clock_t start = std::clock();
        const CBraid::ArtinBraid form = Braiding::WordToBraid(word, strands);
        std::cout << double(std::clock() - start) / CLOCKS_PER_SEC << ' ' << form.LeftDelta;
        for (const CBraid::ArtinFactor &factor : form.FactorList)
            for (int strand = 1; strand <= strands; ++strand) std::cout << ' ' << factor[strand];
        std::cout << '\n';
    }
}
