#include "goobj/pc_table.h"

#include <gtest/gtest.h>

#include <vector>

namespace nine::goobj {
namespace {

std::vector<uint8_t> table(int unit_shift, std::initializer_list<std::pair<uint32_t, int32_t> > values,
                           uint32_t size) {
  Bytes out;
  PcTableWriter writer(out, unit_shift, 0);
  for (const auto& [pc, value] : values) writer.set(pc, value);
  writer.finish(size);
  return {out.begin(), out.end()};
}

TEST(PcTable, CountsFromMinusOneInUnitsOfAnInstruction) {
  EXPECT_EQ(table(2, {{8, 16}, {20, 0}}, 24), (std::vector<uint8_t>{2, 2, 32, 3, 31, 1, 0}));
}

TEST(PcTable, KeepsOnlyTheLastValueAtAnOffset) { EXPECT_EQ(table(0, {{4, 7}, {4, 0}}, 9), table(0, {}, 9)); }

}  // namespace
}  // namespace nine::goobj
