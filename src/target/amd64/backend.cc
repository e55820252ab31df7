// Nine statements in ten are settled as they are read. The others pass through three stages once
// their function is known: the Expander makes each single instructions, the StackTracker gives
// those their stack offsets, and the Emitter selects and encodes them. Layout then sizes the branches.

#include "target/amd64/backend.h"

#include <algorithm>
#include <array>

#include "isa/amd64/encode.h"
#include "target/amd64/emitter.h"
#include "target/amd64/expander.h"
#include "target/amd64/frame.h"
#include "target/amd64/got_register.h"
#include "target/amd64/layout.h"
#include "target/amd64/mnemonics.h"
#include "target/amd64/prologue.h"
#include "target/amd64/registers.h"
#include "target/amd64/select.h"
#include "target/amd64/stack_tracker.h"
#include "target/amd64/vocabulary.h"
#include "target/amd64/windows_unwind.h"
#include "target/jump_threading.h"
#include "target/statement_guard.h"
#include "target/truncation.h"

namespace nine::amd64 {
namespace {

// What some stage must look at, whatever the kinds of the operands. Arithmetic on AX's byte may leave a gap.
enum class Needs : uint8_t { Encoding, AllStagesOnAx, AllStages };

constexpr auto kNeeds = [] {
  using namespace op;
  std::array<Needs, kCount> needs{};
  std::fill_n(needs.begin(), std::to_underlying(Mnemonic::FirstOfTarget), Needs::AllStages);
  for (const Mnemonic mnemonic :
       {ADJSP, PUSHQ, PUSHW, PUSHFQ, PUSHFW, POPQ, POPW, POPFQ, POPFW, CMPPD, CMPPS, CMPSD, CMPSS})
    needs[std::to_underlying(mnemonic)] = Needs::AllStages;
  for (const Mnemonic mnemonic : {ADCB, ADDB, ANDB, CMPB, ORB, SBBB, SUBB, TESTB, XORB})
    needs[std::to_underlying(mnemonic)] = Needs::AllStagesOnAx;
  return needs;
}();

bool needs_only_encoding(const Statement& statement) {
  if (const Needs needs = kNeeds[std::to_underlying(statement.mnemonic)]; needs != Needs::Encoding) {
    if (needs == Needs::AllStages || statement.count != 2 || statement[0].is(kAX) || statement[1].is(kAX))
      return false;
  }
  return std::ranges::none_of(statement.operands(), [](const Operand& operand) {
    if (operand.kind == OperandKind::Register) return operand.reg == kSP || operand.reg == kTLS;
    return operand.kind > OperandKind::Memory || operand.anchor != Anchor::None || operand.reg == kTLS ||
           operand.index == kTLS;
  });
}

bool is_branch_to_bare_label(const Statement& statement) {
  return statement.count == 1 && statement[0].kind == OperandKind::Label && statement[0].value == 0 &&
         statement[0].linkage == Linkage::Abi0 && statement.suffix == 0 &&
         statement.mnemonic >= Mnemonic::FirstOfTarget && is_plain_branch(statement.mnemonic);
}

class Amd64Backend final : public Backend {
 public:
  explicit Amd64Backend(const TargetContext& context)
      : context_{context, TlsModel(context.platform.system, context.options.is_shared)} {
    // Plan 9's thread-local base is defined in assembly, where the linker's rules on names would hide it.
    if (context.platform.system == System::Plan9)
      context.symbols[context.symbols.find("_privates")].is_linkname = true;
  }

  bool settle(const Statement& statement, Bytes& out) override {
    // The check of R15 has to see every instruction.
    if (context_.options.links_dynamically) return false;
    if (!needs_only_encoding(statement)) return is_branch_to_bare_label(statement);
    if (const size_t width = raw_width(statement.mnemonic); width != 0) {
      if (statement.count != 1 || statement[0].kind != OperandKind::Integer || statement.suffix != 0)
        return false;
      check_fits(statement[0], static_cast<int>(8 * width), statement, context_.diagnostics);
      put_low_bytes(out, static_cast<uint64_t>(statement[0].value), width);
      return true;
    }
    Lowered lowered;
    select(statement, context_, lowered);
    out.commit(encode(lowered.inst, out.room(kEncodeRoom)).length);
    return true;
  }

  void assemble(const Function& function, Code& code) override {
    if (context_.options.links_dynamically && !function.has_errors) check_got_register(function, context_);
    thread_jumps(function);
    const Frame frame = plan_frame(function, context_.names, code.facts);

    layout_.reset();
    Emitter emitter(context_, code, layout_);
    StackTracker stack(context_, frame, code, emitter);
    Expander expander(context_, stack);
    Prologue prologue(context_, function.text(), frame, code, expander, stack);
    if (function.has_errors) stack.distrust_depth();

    code.marks[0] = 0;
    emitter.emit(function.text());
    prologue.add_entry();
    for (const Statement& statement : function.implied) emitter.emit(statement);
    StatementGuard guard(context_.diagnostics);
    auto branch = function.settled_branches.begin();
    for (size_t index = 1; index < function.statements.size(); ++index) {
      const Statement& statement = function.statements[index];
      const bool is_settled = statement.mnemonic == Mnemonic::Settled;
      if (is_settled) emitter.emit(statement);
      code.marks[index] = code.next_step();
      if (is_settled) {
        code.add_settled(function.settled, function.run_length(index), statement.place.origin);
        for (; branch != function.settled_branches.end() && branch->self.statement == index; ++branch)
          emitter.place_branch(*branch);
      } else if (statement.mnemonic != Mnemonic::End &&
                 !guard.run(statement.place, [&] { expander.add(statement); })) {
        stack.distrust_depth();
      }
    }
    if (guard.has_failed() || function.has_errors) return;
    prologue.add_stack_growth();
    layout_.finish(code, context_.diagnostics);

    if (context_.platform.system == System::Windows && frame.saves_bp) {
      code.facts.unwind_info =
          describe_prologue_to_windows(context_, function.text(), code, prologue.push_step());
    }
  }

 private:
  Context context_;
  Layout layout_;
};

std::unique_ptr<Backend> make_backend(const TargetContext& context) {
  return std::make_unique<Amd64Backend>(context);
}

constinit const Amd64Vocabulary kVocabulary;

}  // namespace

constexpr Target kTarget = {
    .name = "amd64",
    .vocabulary = kVocabulary,
    .instruction_shift = 0,
    .make_backend = make_backend,
    .sample =
        "TEXT ·f(SB), 32, $4096-8\n MOVQ $1, AX\n MOVSD $1.5, X0\n CALL runtime·panicdivide(SB)\n RET\n",
};

}  // namespace nine::amd64
