#include "target/amd64/select.h"

#include "target/amd64/address.h"
#include "target/amd64/checks.h"
#include "target/amd64/classify.h"
#include "target/amd64/mismatch.h"
#include "target/amd64/suffix.h"

namespace nine::amd64 {
namespace {

// The rarer kinds of operand, which are no register, integer or memory.
OperandClass lower_other(const Statement& statement, const Operand& operand, const Context& context,
                         Lowered& lowered) {
  switch (operand.kind) {
    case OperandKind::Address:
      if (context.is_absolute(operand)) {
        lowered.immediate = {operand.value, context.symbols.find(operand), goobj::RelocationKind::Address,
                             true};
        return OperandClass::U32;
      }
      [[fallthrough]];
    case OperandKind::Indirect: lower_address(statement, operand, context, lowered); break;
    case OperandKind::Callee:
      lowered.immediate = {operand.value, context.symbols.find(operand), goobj::RelocationKind::Call, true};
      break;
    default: break;
  }
  return classify(operand);
}

// Looks at the first few positions of each rule, without a branch for each.
template <size_t kPositions>
const Rule* find_rule_by(const Statement& statement, const Classes& classes, const Release& release) {
  const ClassSet* accepted = kTables.accepted.data();
  std::array<ClassSet, kPositions> wanted{};
  for (size_t i = 0; i < kPositions; ++i) wanted[i] = set_of(classes[i]);
  for (const Rule& rule : rules_for(statement.mnemonic, statement.count)) {
    ClassSet missing = 0;
#pragma GCC unroll 5
    for (size_t i = 0; i < kPositions; ++i) missing |= ~accepted[rule.patterns[i]] & wanted[i];
    if (missing != 0) continue;
    if (statement.suffix != 0 && form_of(rule.form).scheme != Scheme::Evex) continue;
    if (rule.note == Rule::kUnlessMovesAreShortened && release.shortens_small_moves) continue;
    return &rule;
  }
  return nullptr;
}

}  // namespace

Classes classify_operands(const Statement& statement) {
  Classes classes{};
  for (size_t i = 0; i < std::min<size_t>(statement.count, kMaxOperands); ++i)
    classes[i] = classify(statement[i]);
  return classes;
}

const Rule* find_rule(const Statement& statement, const Classes& classes, const Release& release) {
  if (statement.count <= 2) return find_rule_by<2>(statement, classes, release);
  return statement.count == 3 ? find_rule_by<3>(statement, classes, release)
                              : find_rule_by<kMaxOperands>(statement, classes, release);
}

void select(const Statement& statement, const Context& context, Lowered& lowered) {
  if (statement.count > kMaxOperands) throw explain_mismatch(statement, context);
  // A valid statement has at most one address and one immediate, so those need no rule to be placed.
  Inst& inst = lowered.inst;
  Classes classes{};
  std::array<uint8_t, kMaxOperands> numbers{};
  const Operand* immediate = nullptr;
  ClassSet present = 0;
  for (size_t i = 0; i < statement.count; ++i) {
    const Operand& operand = statement[i];
    if (operand.kind == OperandKind::Register) {
      classes[i] = classify_register(operand.reg);
      numbers[i] = number_of(operand.reg);
    } else if (operand.kind == OperandKind::Memory) {
      classes[i] = classify_memory(operand);
      lower_address(statement, operand, context, lowered);
    } else if (operand.kind == OperandKind::Integer) {
      classes[i] = classify_integer(operand.value);
      inst.immediate = operand.value;
      immediate = &operand;
    } else {
      classes[i] = lower_other(statement, operand, context, lowered);
      numbers[i] = number_of(operand.reg);
    }
    present |= set_of(classes[i]);
  }

  const Rule* rule = find_rule(statement, classes, *context.platform.release);
  if (rule == nullptr) throw explain_mismatch(statement, context);
  lowered.rule = rule;
  inst.form = rule->form;
#pragma GCC unroll 5
  for (size_t i = 0; i < kMaxOperands; ++i) inst[rule->fields[i]] = numbers[i];
  if (rule->rm_is_reg) inst[Field::Rm] = inst[Field::Reg];
  inst.embedded = embedded_of(statement.suffix);
  inst.zeroes = zeroes(statement.suffix);

  if (immediate != nullptr && !fits_signed(immediate->value, 8))
    check_immediate(statement, *immediate, context, lowered);
  if (statement.suffix != 0) check_suffixes(statement, context, lowered);
  if (rule->takes_bytes != 0) resolve_byte_registers(statement, context, lowered);
  if ((present & range_of(OperandClass::IndexX0To15, OperandClass::IndexZmm)) != 0)
    check_gather(statement, lowered);
  if (rule->note >= Rule::kFirstPitfall) report_pitfall(statement, context, *rule);
}

Access access_to(const Statement& statement, size_t position) {
  for (const Rule& rule : rules_for(statement.mnemonic, statement.count)) {
    if (accepts(rule, position, classify(statement[position]))) {
      return {(rule.reads >> position & 1) != 0, (rule.writes >> position & 1) != 0};
    }
  }
  return {};
}

}  // namespace nine::amd64
