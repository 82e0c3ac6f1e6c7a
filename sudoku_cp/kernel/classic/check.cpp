#include "routines.hpp"

bool is_solution(const Cells& puzzle, const Cells& solution) {
    uint8_t wrong = 0;
    for (int cell = 0; cell < 81; ++cell)
        wrong |= (uint8_t(solution[cell] - 1) > 8) |
                 ((puzzle[cell] != 0) & (puzzle[cell] != solution[cell]));
    if (wrong) return false;

    // A digit's bit, three times over: for the first, second and third column of a box.
    static constexpr auto kBits = [] {
        std::array<std::array<uint32_t, 10>, 3> bits = {};
        for (int place = 0; place < 3; ++place)
            for (int digit = 1; digit <= 9; ++digit)
                bits[place][digit] = 1u << (9 * place + digit - 1);
        return bits;
    }();
    const auto folded = [](uint32_t three) { return (three | three >> 9 | three >> 18) & 0x1ff; };
    uint32_t in_every_house = 0x1ff, stacks[3] = {};
    for (int top = 0; top < 9; top += 3) {
        uint32_t boxes[3] = {};
        for (int row = top; row < top + 3; ++row) {
            uint32_t in_row = 0;
            for (int box = 0; box < 3; ++box) {
                const uint8_t* at = &solution[9 * row + 3 * box];
                const uint32_t three = kBits[0][at[0]] | kBits[1][at[1]] | kBits[2][at[2]];
                in_row |= three, boxes[box] |= three;
            }
            in_every_house &= folded(in_row);
        }
        for (int box = 0; box < 3; ++box)
            in_every_house &= folded(boxes[box]), stacks[box] |= boxes[box];
    }
    const uint32_t in_every_column = stacks[0] & stacks[1] & stacks[2];
    return in_every_house == 0x1ff && in_every_column == (1u << 27) - 1;
}
